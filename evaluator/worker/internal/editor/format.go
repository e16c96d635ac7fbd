package editor

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclwrite"

	"github.com/hclplay/hclplay/evaluator/internal/budget"
	"github.com/hclplay/hclplay/evaluator/internal/engine"
	"github.com/hclplay/hclplay/evaluator/internal/scenario"
	"github.com/hclplay/hclplay/evaluator/internal/syntax"
	"github.com/hclplay/hclplay/evaluator/worker/internal/show"
)

// An Edit replaces part of a text. Its offsets are the editor's, in the text before any edit.
type Edit struct {
	From   int    `json:"from"`
	To     int    `json:"to"`
	Insert string `json:"insert"`
}

// IsHCL reports whether a file is in HCL's native syntax, by its name.
func IsHCL(file string) bool {
	return slices.Contains([]string{".tf", ".tofu", ".tfvars", ".hcl"}, path.Ext(file))
}

// Format returns the edits that lay a file out as fmt does. They are small, so that the cursor stays put.
func Format(file, text string) ([]Edit, error) {
	if !IsHCL(file) {
		return nil, fmt.Errorf("Format lays out .tf, .tofu, .tfvars and .hcl files, and %s is none of those", file)
	}
	if diags := parse(file, text); diags.HasErrors() {
		return nil, fmt.Errorf("%s cannot be formatted until it parses: %s on line %d", file, diags[0].Summary, diags[0].Subject.Start.Line)
	}
	before, after := strings.SplitAfter(text, "\n"), strings.SplitAfter(string(hclwrite.Format([]byte(text))), "\n")
	if len(before) != len(after) {
		return []Edit{{0, show.Units(text), strings.Join(after, "")}}, nil
	}
	edits, offset := []Edit{}, 0
	for i, line := range before {
		if line != after[i] {
			edits = append(edits, narrowed(line, after[i], offset))
		}
		offset += show.Units(line)
	}
	return edits, nil
}

// parse also checks the nesting, which hclwrite does not.
func parse(file, text string) hcl.Diagnostics {
	parser := syntax.Parser{Engine: engine.All[0], Meter: budget.NewMeter()}
	if path.Base(file) != scenario.ScratchFile {
		_, diags := parser.Body(text, file)
		return diags
	}
	for _, item := range syntax.ScratchItems(text) {
		if _, diags := parser.Expression(item.Expression, file, item.Start); diags.HasErrors() {
			return diags
		}
	}
	return nil
}

// narrowed returns the edit from one line to another, without what they start and end with alike.
func narrowed(line, formatted string, offset int) Edit {
	old, text := []rune(line), []rune(formatted)
	for len(old) > 0 && len(text) > 0 && old[len(old)-1] == text[len(text)-1] {
		old, text = old[:len(old)-1], text[:len(text)-1]
	}
	same := 0
	for same < min(len(old), len(text)) && old[same] == text[same] {
		same++
	}
	return Edit{offset + show.Units(string(old[:same])), offset + show.Units(string(old)), string(text[same:])}
}
