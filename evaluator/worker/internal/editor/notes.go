// Package editor computes what the page's editor shows and offers.
package editor

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/plan"
	"github.com/hclplay/hclplay/evaluator/internal/value"
	"github.com/hclplay/hclplay/evaluator/worker/internal/show"
)

// A Note is what stands beside one line.
type Note struct {
	Line  int        `json:"line"`
	Spans show.Spans `json:"spans"`
}

const noteWidth = 90

// Notes returns, for some lines of a file: each argument's value, each resource's actions, and each problem.
func Notes(c *show.Cycle, file string, lines show.Window) []Note {
	byLine := map[int]show.Spans{}
	if walk := c.Last(); walk != nil {
		noteArguments(byLine, walk.Arguments(file), c.Given.Files[file], lines)
		noteDeclarations(byLine, c, file, lines)
	}
	for _, d := range slices.Backward(c.Diagnostics) {
		if at := d.Subject; at != nil && at.Filename == file && lines.Has(at.Start.Line) {
			if d.Severity == hcl.DiagError || byLine[at.Start.Line] == nil {
				byLine[at.Start.Line] = show.Say(d.Summary, show.SeverityLook(d))
			}
		}
	}
	notes := []Note{}
	for _, line := range slices.Sorted(maps.Keys(byLine)) {
		notes = append(notes, Note{line, byLine[line]})
	}
	return notes
}

// lastLine is where a value stands: after its expression, as an answer follows its question.
func lastLine(r hcl.Range) int {
	if r.End.Column == 1 && r.End.Line > r.Start.Line {
		return r.End.Line - 1
	}
	return r.End.Line
}

func noteArguments(byLine map[int]show.Spans, arguments []plan.Argument, text string, lines show.Window) {
	instances := map[int][]plan.Argument{}
	for _, a := range arguments {
		line := lastLine(a.Range)
		if others := instances[line]; lines.Has(line) && (others == nil || others[0].Range == a.Range) {
			instances[line] = append(others, a)
		}
	}
	for line, all := range instances {
		if spans := acrossInstances(all); !restates(spans, show.Source(text, all[0].Range)) {
			byLine[line] = spans
		}
	}
}

// acrossInstances shows one value if all the instances have it, and otherwise as many as fit.
func acrossInstances(all []plan.Argument) show.Spans {
	alike := func(a, b cty.Value) bool {
		return a.HasMark(value.Sensitive) && b.HasMark(value.Sensitive) || value.Same(a, b)
	}
	if !slices.ContainsFunc(all[1:], func(a plan.Argument) bool { return !alike(a.Value, all[0].Value) }) {
		return show.Preview(all[0].Value, noteWidth)
	}
	var spans show.Spans
	for i, a := range all {
		if i > 0 {
			spans = spans.Add(" │ ", show.Quiet)
		}
		if len(spans.String()) > noteWidth {
			return spans.Add("… "+strconv.Itoa(len(all)-i)+" more", show.Quiet)
		}
		spans = append(spans, show.Preview(a.Value, noteWidth/2)...)
	}
	return spans
}

var layout = strings.NewReplacer(" ", "", "\t", "", "\r", "", "\n", "", ",", "")

// restates reports whether a value only repeats its source, as that of a literal does.
func restates(value show.Spans, source string) bool {
	return len(source) < 10*noteWidth && layout.Replace(value.String()) == layout.Replace(source)
}

func noteDeclarations(byLine map[int]show.Spans, c *show.Cycle, file string, lines show.Window) {
	variables := map[int][]plan.Argument{}
	resources := map[string]int{}
	for _, n := range c.Declarations(c.Last()) {
		switch line := n.Range.Start.Line; {
		case n.Range.Filename != file || !show.HasValue(n):
		case n.Kind == plan.KindScratch && lines.Has(lastLine(n.Range)):
			byLine[lastLine(n.Range)] = show.Preview(n.Value, noteWidth)
		case n.Kind == plan.KindVariable && lines.Has(line):
			variables[line] = append(variables[line], plan.Argument{Value: n.Value})
		case n.Kind == plan.KindResource && lines.Has(line):
			resources[n.Module.Static().Prefix()+n.Name] = line
		}
	}
	for line, all := range variables {
		byLine[line] = acrossInstances(all)
	}
	if len(resources) == 0 {
		return
	}
	tallies := map[int]show.Tally{}
	for _, change := range c.Changes() {
		if line, ok := resources[change.Addr.Static()]; ok {
			if tallies[line] == nil {
				tallies[line] = show.Tally{}
			}
			tallies[line][show.VerbOf(change)]++
		}
	}
	for line, tally := range tallies {
		if verbs := tally.Verbs(); verbs != nil {
			byLine[line] = verbs
		}
	}
}
