// Package intake reads the files that a user drops on the page.
package intake

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/hclplay/hclplay/evaluator/internal/scenario"
)

// A File is the name and the size of one of the files in an attachment.
type File struct {
	Name string `json:"name"`
	Size int    `json:"size"`
}

const (
	stateFile = "terraform.tfstate"
	// anchor stands beside files that are not a whole configuration. With it, scenario.ParseFS neither asks
	// for a .tf file nor takes their top folder off.
	anchor = "hclplay-anchor.tf"
)

// Sift returns the names of the files that are worth reading: not providers, say, nor .git.
func Sift(files []File) ([]string, error) {
	folder := spy{fstest.MapFS{anchor: {}}, map[string]bool{}}
	for _, f := range files {
		if !fs.ValidPath(f.Name) {
			return nil, fmt.Errorf("%q is not the name of a file inside the folder", f.Name)
		}
		folder.MapFS[f.Name] = &fstest.MapFile{}
	}
	_, err := scenario.ParseFS(folder)
	delete(folder.opened, anchor)
	return slices.AppendSeq([]string{}, maps.Keys(folder.opened)), err
}

// A spy notes which files are opened.
type spy struct {
	fstest.MapFS
	opened map[string]bool
}

func (s spy) Open(name string) (fs.File, error) {
	s.opened[name] = true
	return s.MapFS.Open(name)
}

// A Drop is what some files amount to.
type Drop struct {
	Scenario scenario.Scenario `json:"scenario"`
	// Partial is true if the scenario's one cycle and its state are to be added to the one that is open.
	Partial bool `json:"partial"`
}

// Read makes a scenario of some files. They are partial if the user says so, or if none is a configuration.
func Read(files []File, contents []byte, partial bool) (Drop, error) {
	folder := fstest.MapFS{}
	for _, f := range files {
		if f.Size < 0 || f.Size > len(contents) {
			return Drop{}, errors.New("the files are shorter than their list says")
		}
		name, data := f.Name, contents[:f.Size]
		if len(files) == 1 && !partial && isScenario(name, data) {
			s, err := scenario.Parse(data)
			return Drop{Scenario: s}, err
		}
		if isState(name, data) {
			name = stateFile
		}
		if folder[name] != nil {
			return Drop{}, fmt.Errorf("%s is a second state, and a scenario starts from one", f.Name)
		}
		folder[name], contents = &fstest.MapFile{Data: data}, contents[f.Size:]
	}
	if len(folder) == 0 {
		return Drop{}, errors.New("there are no files to read")
	}
	if partial = partial || !slices.ContainsFunc(files, mayStandAlone); partial {
		folder[anchor] = &fstest.MapFile{}
	}
	s, err := scenario.ParseFS(folder)
	if err != nil {
		return Drop{}, err
	}
	delete(s.Cycles[0].Files, anchor)
	return Drop{s, partial}, nil
}

// mayStandAlone is true of a configuration file, and of anything in a folder.
func mayStandAlone(f File) bool {
	return scenario.IsConfiguration(f.Name) || strings.Contains(f.Name, "/")
}

func isScenario(name string, data []byte) bool {
	return path.Ext(name) == ".txtar" || isPlainJSON(name) && !isState(name, data) && mentions(data, "cycles")
}

// isState goes by a file's name or its keys, so that a broken state is refused as a state.
func isState(name string, data []byte) bool {
	return !strings.Contains(name, "/") && (path.Ext(name) == ".tfstate" ||
		isPlainJSON(name) && (mentions(data, "format_version") || mentions(data, "lineage")))
}

func isPlainJSON(name string) bool {
	return path.Ext(name) == ".json" && !scenario.IsSource(name)
}

// mentions looks for a key, also in the UTF-16 that PowerShell writes.
func mentions(data []byte, key string) bool {
	return bytes.Contains(bytes.ReplaceAll(data, []byte{0}, nil), []byte(`"`+key+`"`))
}
