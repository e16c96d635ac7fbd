package show

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"github.com/hashicorp/hcl/v2"

	"github.com/hclplay/hclplay/evaluator/internal/addr"
	"github.com/hclplay/hclplay/evaluator/internal/engine"
	"github.com/hclplay/hclplay/evaluator/internal/explain"
	"github.com/hclplay/hclplay/evaluator/internal/plan"
	"github.com/hclplay/hclplay/evaluator/internal/run"
)

// A Cycle is a cycle's results, and the engine that gave them.
type Cycle struct {
	*run.Cycle
	Engine *engine.Engine

	// Result is the run that it is part of, at index.
	Result *run.Result
	index  int
	named  map[*plan.Walk][]plan.Named
	placer placer
}

// Cycles returns the cycles of a result.
func Cycles(r *run.Result) []*Cycle {
	cycles := make([]*Cycle, len(r.Cycles))
	for i, c := range r.Cycles {
		cycles[i] = &Cycle{Cycle: c, Engine: r.Engine, Result: r, index: i, named: map[*plan.Walk][]plan.Named{}}
	}
	return cycles
}

// Explainer returns a new explainer of the cycle, with a budget of its own.
func (c *Cycle) Explainer() *explain.Explainer {
	return explain.New(context.Background(), c.Result, c.index)
}

// Declarations returns what one of the cycle's walks declared, module by module and in the order of the source.
func (c *Cycle) Declarations(w *plan.Walk) []plan.Named {
	if w == nil {
		return nil
	}
	if c.named[w] == nil {
		c.named[w] = w.Named()
		slices.SortStableFunc(c.named[w], func(a, b plan.Named) int {
			return cmp.Or(a.Module.Compare(b.Module), cmp.Compare(a.Range.Filename, b.Range.Filename),
				cmp.Compare(a.Range.Start.Byte, b.Range.Start.Byte))
		})
	}
	return c.named[w]
}

// HasValue reports whether a declaration has a value to show.
func HasValue(n plan.Named) bool { return n.Status == plan.Evaluated }

// Node returns a declaration's value and address. An expression with no name goes by its text.
func (c *Cycle) Node(n plan.Named) Node {
	name, label := n.Name, n.Name
	if name == "" {
		name = OneLine(Source(c.Given.Files[n.Range.Filename], n.Range))
		label = Cut(name, 28)
	}
	return Node{ID: n.Module.Prefix() + name, Label: label, Value: n.Value, ByKey: n.Keyed == addr.StringKey}
}

// Place returns where a range is among the cycle's files, or nil.
func (c *Cycle) Place(r hcl.Range) *Place { return c.placer.place(c.Given.Files, r) }

// Changes returns the plan's changes, if there is a plan.
func (c *Cycle) Changes() []*plan.Change {
	if c.Plan == nil {
		return nil
	}
	return c.Plan.Changes
}

// Errors returns the cycle's diagnostics without its warnings.
func (c *Cycle) Errors() hcl.Diagnostics {
	return slices.DeleteFunc(slices.Clone(c.Diagnostics), func(d *hcl.Diagnostic) bool { return d.Severity != hcl.DiagError })
}

// Outcome sums the cycle up, in symbols and in words.
func (c *Cycle) Outcome() (symbols, words Spans) {
	tally := Tally{}
	for _, change := range c.Changes() {
		tally[VerbOf(change)]++
	}
	symbols = tally.Symbols()
	switch errors := len(c.Errors()); {
	case errors == 1:
		symbols = Say("1 error", Error)
	case errors > 1:
		symbols = Say(strconv.Itoa(errors)+" errors", Error)
	case symbols != nil:
		return symbols, tally.Words()
	case c.Plan != nil && slices.ContainsFunc(c.Plan.Outputs, func(o *plan.OutputChange) bool { return o.Action != plan.NoOp }):
		return Say("outputs", Update), Say("only outputs change", Update)
	default:
		symbols = Say("no changes", Quiet)
	}
	return symbols, symbols
}

// Excuse says why a declaration has no value.
func Excuse(status plan.Status) Spans {
	switch status {
	case plan.Failed:
		return Say("has an error", Error)
	case plan.Skipped:
		return Say("left out by -target", Quiet)
	default:
		return Say("not evaluated: it depends on an error", Quiet)
	}
}
