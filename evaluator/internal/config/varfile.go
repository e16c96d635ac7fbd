package config

import (
	"path"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/hclplay/hclplay/evaluator/internal/diag"
)

// A VarFile is a .tfvars file. Its ranges are in the file.
type VarFile struct {
	Arguments   []*hcl.Attribute
	Parsed      bool
	Diagnostics hcl.Diagnostics
}

// VarFile reads a file of variable values.
func (l *Loader) VarFile(name, text string) *VarFile {
	key := pieceKey{file: name, text: text}
	f := l.varFiles.get(key)
	if f == nil {
		f = l.parseVarFile(name, text)
	}
	l.varFiles.put(key, f)
	return f
}

func (l *Loader) parseVarFile(name, text string) *VarFile {
	body, diags := l.parse(text, name, strings.HasSuffix(name, ".json"))
	if diags.HasErrors() {
		return &VarFile{Diagnostics: diags}
	}
	if native, ok := body.(*hclsyntax.Body); ok && len(native.Blocks) > 0 && native.Blocks[0].Type == "variable" {
		return &VarFile{Parsed: true, Diagnostics: hcl.Diagnostics{diag.Error(native.Blocks[0].TypeRange,
			"Variable declaration in .tfvars file", "A .tfvars file holds name = value lines. Variables are declared in .tf files.")}}
	}
	attrs, diags := body.JustAttributes()
	return &VarFile{InOrder(attrs), true, diags}
}

// AutoVarFiles returns the files that are read with no flag, each of which beats those before it.
func AutoVarFiles(names []string, root string) []string {
	var usual, auto []string
	for _, name := range names {
		switch stem := strings.TrimSuffix(path.Base(name), ".json"); {
		case path.Dir(name) != path.Clean(root):
		case stem == "terraform.tfvars":
			usual = append(usual, name)
		case strings.HasSuffix(stem, ".auto.tfvars"):
			auto = append(auto, name)
		}
	}
	return append(usual, auto...)
}
