package lesson

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/addr"
	"github.com/hclplay/hclplay/evaluator/internal/provider/cloudfile"
)

// answersFile holds a run's mocks and overrides, among the files of its cycle.
const answersFile = "this-check.tfmock.hcl"

var overrides = []string{"override_resource", "override_data", "override_module"}

// An answer is a mock or an override.
type answer struct {
	*cloudfile.Answer
	block hcl.Range
}

func (a answer) isAmong(others []answer) bool {
	return slices.ContainsFunc(others, func(other answer) bool { return other.Target.Compare(a.Target) == 0 })
}

// input returns what a student is shown of it.
func (a answer) input() NamedValue {
	name, values := a.Target.String(), map[string]cty.Value{}
	if a.IsMock() {
		name = "every " + strings.TrimSuffix(name, ".")
	} else if a.Target.Resource == (addr.Resource{}) {
		name = a.Target.Module.String()
	}
	for attribute, v := range a.Values {
		values[attribute] = v.Value
	}
	return named(name, cty.ObjectVal(values))
}

// answersIn reads the mocks and overrides among some blocks.
func (e *evaluator) answersIn(blocks hclsyntax.Blocks) (all []answer, diags hcl.Diagnostics) {
	for _, b := range blocks {
		if b.Type != "mock_resource" && b.Type != "mock_data" && !slices.Contains(overrides, b.Type) {
			continue
		}
		var f cloudfile.File
		diags = append(diags, f.Read(&hclsyntax.Body{Blocks: hclsyntax.Blocks{b}}, "", e.planning)...)
		for _, a := range slices.Concat(f.Answers, f.Modules) {
			all = append(all, answer{a, b.Range()})
		}
	}
	return all, diags
}

func (r *reader) readAnswers(blocks hclsyntax.Blocks) []answer {
	all, diags := r.answersIn(blocks)
	r.Add(diags...)
	for i, a := range all {
		if r.env.Parser.Meter.Spend(i); a.isAmong(all[:i]) {
			r.Error(a.Range, "Duplicate cloud answer", "Another block has the same target. Merge the two.")
		}
	}
	return all
}

func isCloud(name string) bool { return path.Base(name) == cloudfile.Name || cloudfile.IsMock(name) }

// cloudOf returns the files that say what the cloud answers.
func cloudOf(files map[string]string) map[string]string {
	cloud := maps.Clone(files)
	maps.DeleteFunc(cloud, func(name, _ string) bool { return !isCloud(name) })
	return cloud
}

// answered returns a cycle's files with a run's answers, each in place of any that they had for its target.
func (g *Grader) answered(files map[string]string, run *runBlock) map[string]string {
	if len(run.answers) == 0 {
		return files
	}
	files = maps.Clone(files)
	for name, text := range cloudOf(files) {
		// Whatever is wrong with the file is reported when the cycle reads it.
		_ = g.attempt(run.at, func() { files[name] = g.without(text, run.answers) })
	}
	var blocks []string
	for _, a := range run.answers {
		blocks = append(blocks, g.checks.source(a.block)+"\n")
	}
	files[g.inRoot(answersFile)] = string(hclwrite.Format([]byte(strings.Join(blocks, ""))))
	return files
}

// without blanks the blocks of a cloud file that others replace. What is left stays in its place.
func (e *evaluator) without(text string, others []answer) string {
	body, diags := e.env.Parser.Body(text, cloudfile.Name)
	if diags.HasErrors() {
		return text
	}
	blanked := []byte(text)
	own, _ := e.answersIn(body.Blocks)
	for _, a := range own {
		if block := a.block.SliceBytes(blanked); a.isAmong(others) {
			for i, b := range block {
				if b != '\n' {
					block[i] = ' '
				}
			}
		}
	}
	return string(blanked)
}

// lineOfAnswer returns the line of the checks that a line of the run's answersFile came from.
func (run *runBlock) lineOfAnswer(line int) int {
	for _, a := range run.answers {
		height := a.block.End.Line - a.block.Start.Line + 1
		if line <= height {
			return a.block.Start.Line + line - 1
		}
		line -= height
	}
	return run.at.Start.Line
}
