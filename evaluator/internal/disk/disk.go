// Package disk is the simulated disk that the file functions and the local provider share.
package disk

import (
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
)

const (
	// Mount is the folder that holds a scenario's files.
	Mount = "/playground"
	// Home is what ~ stands for.
	Home = "/home/user"
)

// The errors of a disk, besides fs.ErrNotExist.
var (
	ErrIsDir  = errors.New("is a directory")
	ErrNotDir = errors.New("not a directory")
)

// A Disk holds files by absolute path. A folder exists while it holds a file.
type Disk struct {
	cwd   string
	files map[string]string
	uses  int
}

// New returns an empty disk whose working directory is the scenario's folder root.
func New(root string) *Disk {
	return &Disk{cwd: path.Join(Mount, root), files: map[string]string{}}
}

// Clone returns a copy that changes on its own.
func (d *Disk) Clone() *Disk { return &Disk{cwd: d.cwd, files: maps.Clone(d.files)} }

// Uses counts the reads and writes so far. Work that changes it is never cached.
func (d *Disk) Uses() int { return d.uses }

// Abs resolves a path against the working directory.
func (d *Disk) Abs(name string) string {
	if path.IsAbs(name) {
		return path.Clean(name)
	}
	return path.Join(d.cwd, name)
}

// Read returns a file's bytes.
func (d *Disk) Read(name string) (string, error) {
	d.uses++
	if content, ok := d.files[d.Abs(name)]; ok {
		return content, nil
	}
	if d.IsDir(name) {
		return "", ErrIsDir
	}
	return "", fs.ErrNotExist
}

// Write creates or replaces a file, and the folders above it.
func (d *Disk) Write(name, content string) error {
	if d.IsDir(name) {
		return ErrIsDir
	}
	for dir := path.Dir(d.Abs(name)); dir != "/"; dir = path.Dir(dir) {
		if _, isFile := d.files[dir]; isFile {
			return ErrNotDir
		}
	}
	d.files[d.Abs(name)] = content
	return nil
}

// Remove deletes a file if it exists.
func (d *Disk) Remove(name string) {
	d.uses++
	delete(d.files, d.Abs(name))
}

// Lay replaces one cycle's files with the next one's. Names are relative to Mount.
func (d *Disk) Lay(previous, next map[string]string) {
	for name := range previous {
		delete(d.files, path.Join(Mount, name))
	}
	for name, content := range next {
		d.files[path.Join(Mount, name)] = content
	}
}

// IsDir reports whether a path is a folder.
func (d *Disk) IsDir(name string) bool {
	return strings.HasPrefix(d.cwd+"/", d.prefix(name)) || len(d.List(name)) > 0
}

// List returns every file below a folder, at any depth, relative to it and sorted.
func (d *Disk) List(dir string) []string {
	d.uses++
	var names []string
	prefix := d.prefix(dir)
	for name := range d.files {
		if rest, ok := strings.CutPrefix(name, prefix); ok {
			names = append(names, rest)
		}
	}
	slices.Sort(names)
	return names
}

func (d *Disk) prefix(dir string) string { return strings.TrimSuffix(d.Abs(dir), "/") + "/" }
