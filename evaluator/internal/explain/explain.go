// Package explain says why: where a value, an error or a change comes from.
//
// Nothing here runs until it is asked for. A walk keeps only each expression's context; an explanation
// evaluates expressions again, traced, and follows one part of one value from each to the next.
package explain

import (
	"context"
	"fmt"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/addr"
	"github.com/hclplay/hclplay/evaluator/internal/expr"
	"github.com/hclplay/hclplay/evaluator/internal/plan"
	"github.com/hclplay/hclplay/evaluator/internal/run"
)

// An Explainer answers questions about one cycle of a result. It shares the Runner's meter, so it must
// not be used during a run.
type Explainer struct {
	Result *run.Result
	Index  int
	Cycle  *run.Cycle
	// Faults holds what went wrong in explaining, which is never the fault of the configuration.
	Faults []string

	traces map[traceKey]*expr.Trace
	// line is the console line that is being answered.
	line string
	// These index the cycle, once something has asked for them.
	failures   map[failure]fault
	casualties map[string][]casualty
	held       map[string]map[string][]addr.Key
}

type traceKey struct {
	expr hcl.Expression
	ctx  *hcl.EvalContext
}

// New returns an explainer for a cycle, with a budget of its own.
func New(ctx context.Context, result *run.Result, index int) *Explainer {
	x := &Explainer{Result: result, Index: index, Cycle: result.Cycles[index], traces: map[traceKey]*expr.Trace{}, held: map[string]map[string][]addr.Key{}}
	if x.Cycle.Parsed {
		x.Cycle.Planned.NewBudget(ctx)
	}
	return x
}

// Survive is deferred by whatever answers a question, so that a fault in it costs only that answer.
func (x *Explainer) Survive() {
	if fault := recover(); fault != nil {
		x.Faults = append(x.Faults, fmt.Sprintf("hclplay failed while explaining this cycle: %v", fault))
	}
}

// A Step is one sentence of a why-chain.
type Step struct {
	Text string
	// Range is in a file. It is the zero range where there is nothing to point at.
	Range hcl.Range
	// Place is the declaration that the step is about, or that holds its expression.
	Place plan.Place
	// Trace is the expression that the step is about, if it is about one; Path is the part that matters.
	Trace *expr.Trace
	Path  cty.Path
	// Simulated is true if the value there is our own invention, which the real tool would not share.
	Simulated bool
}

// Placed reports whether the step has a Place.
func (s Step) Placed() bool { return s.Place != plan.Place{} }

// A Site is one evaluation of one expression of a declaration.
type Site struct {
	Place  plan.Place
	Record expr.Record
}

// Trace returns a site's trace, or nil if it cannot be had within the budget.
func (x *Explainer) Trace(s Site) *expr.Trace {
	key := traceKey{s.Record.Expr, s.Record.Context}
	t, done := x.traces[key]
	if !done {
		t = s.Place.Trace(s.Record)
		x.traces[key] = t
	}
	return t
}

// Locate puts a range that is relative to its block in its file.
func (x *Explainer) Locate(r hcl.Range) hcl.Range { return x.Cycle.Config.Locate(r) }

// siteOf returns the evaluation of one of a place's expressions for an instance, or for any if that is empty.
// Where an apply did not evaluate it again, it is the plan's.
func siteOf(p plan.Place, instance, name string) (Site, bool) {
	for _, place := range []plan.Place{p, p.Planned()} {
		for _, r := range place.Records() {
			if r.Site == name && (instance == "" || r.Instance == instance) {
				return Site{place, r}, true
			}
		}
	}
	return Site{}, false
}

// LastApplied returns the latest cycle before this one that was applied, or nil.
func (x *Explainer) LastApplied() (int, *run.Cycle) {
	for i := x.Index - 1; i >= 0; i-- {
		if c := x.Result.Cycles[i]; c.Applied != nil {
			return i, c
		}
	}
	return 0, nil
}
