package worker

import (
	"io/fs"
	"slices"
	"testing/fstest"

	"github.com/hclplay/hclplay/evaluator/internal/run"
	"github.com/hclplay/hclplay/evaluator/internal/scenario"
)

// assets are the files that the host has fetched. MapFS is the standard library's only file system in memory.
type assets fstest.MapFS

func (a assets) Open(name string) (fs.File, error) { return fstest.MapFS(a).Open(name) }

func (a assets) add(name string, data []byte) { a[name] = &fstest.MapFile{Data: slices.Clone(data)} }

// missing returns the assets that a scenario needs and the host has yet to supply.
func (a assets) missing(s scenario.Scenario) []string { return a.lacking(run.Needs(s)) }

func (a assets) lacking(names []string) []string {
	return slices.DeleteFunc(names, func(name string) bool { return a[name] != nil })
}
