package worker

import (
	"bytes"
	"io/fs"
	"path"
	"slices"
	"time"

	"github.com/hclplay/hclplay/evaluator/internal/run"
	"github.com/hclplay/hclplay/evaluator/internal/scenario"
)

// assets are the files that the host has fetched, by name.
type assets map[string][]byte

// missing returns the assets that a scenario needs and the host has yet to supply.
func (a assets) missing(s scenario.Scenario) []string {
	return slices.DeleteFunc(run.Needs(s), func(name string) bool {
		_, supplied := a[name]
		return supplied
	})
}

func (a assets) Open(name string) (fs.File, error) {
	data, ok := a[name]
	if !ok {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	return asset{bytes.NewReader(data), path.Base(name)}, nil
}

// An asset is an open file, and its own fs.FileInfo.
type asset struct {
	*bytes.Reader
	name string
}

func (a asset) Stat() (fs.FileInfo, error) { return a, nil }
func (a asset) Name() string               { return a.name }
func (asset) Close() error                 { return nil }
func (asset) Mode() fs.FileMode            { return 0o444 }
func (asset) ModTime() time.Time           { return time.Time{} }
func (asset) IsDir() bool                  { return false }
func (asset) Sys() any                     { return nil }
