package scenario

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/hclplay/hclplay/evaluator/internal/budget"
)

const stateFile = "terraform.tfstate"

// ParseFS reads a folder, or a zip of one, as a scenario of one plan cycle. It takes subfolders, data
// files and terraform.tfstate, and leaves out what tools keep there: .git, providers, backups.
// Source files are read as Clean has it; data files stay as they are, byte for byte.
func ParseFS(folder fs.FS) (Scenario, error) {
	r := folderReader{files: map[string][]byte{}}
	if err := r.walk(folder, "."); err != nil {
		return Scenario{}, err
	}
	r.dropTopFolder()
	s := Scenario{Cycles: []Cycle{{Files: map[string]string{}}}}
	hasSource := false
	for _, name := range sortedNames(r.files) {
		data := r.files[name]
		var err error
		switch {
		case name == stateFile:
			s.State, err = readState(data)
		case IsSource(name):
			hasSource = true
			s.Cycles[0].Files[name], err = Clean(data)
		case utf8.Valid(data):
			s.Cycles[0].Files[name] = string(data)
		case s.Binary == nil:
			s.Binary = map[string][]byte{name: data}
		default:
			s.Binary[name] = data
		}
		if err != nil {
			return Scenario{}, fmt.Errorf("%s: %w", name, err)
		}
	}
	if !hasSource {
		return Scenario{}, errors.New("the folder has no .tf files")
	}
	return s.settled()
}

// readState returns nothing for an empty file, as a backend leaves one.
func readState(data []byte) ([]byte, error) {
	text, err := Clean(data)
	if err != nil || strings.TrimSpace(text) == "" {
		return nil, err
	}
	if fault, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text), &struct{}{})); ok {
		return nil, fmt.Errorf("%s: the state is not valid JSON: %w", place(text, int(fault.Offset)-1), fault)
	}
	return []byte(text), nil
}

// IsSource reports whether a file is code, by its name. Any other is data, and is kept byte for byte.
func IsSource(name string) bool {
	base := path.Base(name)
	return IsConfiguration(base) || IsVarFile(base) ||
		base == ScratchFile || base == "cloud.hcl" || strings.HasSuffix(base, ".tfmock.hcl")
}

// IsConfiguration reports whether a name is that of a .tf or a .tofu file, in either syntax.
func IsConfiguration(name string) bool { return extension(name) == ".tf" || extension(name) == ".tofu" }

// IsVarFile reports whether a name is that of a .tfvars file, in either syntax.
func IsVarFile(name string) bool { return extension(name) == ".tfvars" }

func extension(name string) string { return path.Ext(strings.TrimSuffix(name, ".json")) }

var toolFolders = []string{
	".git", ".hg", ".svn", ".terragrunt-cache", "terraform.tfstate.d", "__MACOSX", "node_modules",
}

// isClutter reports whether an entry of a folder is left out. Of what init installs, the modules
// stay, since remote module calls resolve to them.
func isClutter(dir, base string) bool {
	if path.Base(dir) == ".terraform" {
		return base != "modules"
	}
	if strings.HasSuffix("/"+path.Dir(dir), "/.terraform/modules") && (base == "examples" || base == "test" || base == "tests") {
		return true
	}
	return slices.Contains(toolFolders, base) || base == ".DS_Store" || strings.HasPrefix(base, "._") ||
		strings.HasPrefix(base, ".#") || strings.HasPrefix(base, stateFile+".") ||
		strings.HasPrefix(base, "terraform-provider-") && !IsSource(base)
}

type folderReader struct {
	files map[string][]byte
	size  int
}

func (r *folderReader) walk(folder fs.FS, dir string) error {
	entries, err := fs.ReadDir(folder, dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		base := entry.Name()
		// A zip made on Windows lists an entry under its whole path, with backslashes.
		if _, err := fs.Stat(folder, path.Join(dir, base)); err != nil {
			base = path.Base(slashed(base))
		}
		if isClutter(dir, base) {
			continue
		}
		name := path.Join(dir, base)
		// Stat follows a link to a file, as the real tool does. A link to a folder could be a loop.
		info, err := fs.Stat(folder, name)
		switch {
		case err != nil && !IsSource(name):
			continue
		case err != nil:
		case entry.IsDir():
			err = r.walk(folder, name)
		case info.Mode().IsRegular():
			err = r.read(folder, name)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *folderReader) read(folder fs.FS, name string) error {
	if len(r.files) > budget.Files {
		return fmt.Errorf("the folder has more than the limit of %d files", budget.Files)
	}
	file, err := folder.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	// The size that an archive declares is not to be trusted.
	data, err := io.ReadAll(io.LimitReader(file, int64(budget.SourceBytes-r.size+1)))
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	if r.size += len(data); r.size > budget.SourceBytes {
		return errTooLarge(name)
	}
	r.files[name] = data
	return nil
}

// dropTopFolder removes the folders that hold every file, such as the one that a zip is made from.
func (r *folderReader) dropTopFolder() {
	names := sortedNames(r.files)
	if len(names) == 0 {
		return
	}
	top := path.Dir(names[0])
	for top != "." && !strings.HasPrefix(names[len(names)-1], top+"/") {
		top = path.Dir(top)
	}
	inside := make(map[string][]byte, len(names))
	for _, name := range names {
		inside[strings.TrimPrefix(name, top+"/")] = r.files[name]
	}
	r.files = inside
}
