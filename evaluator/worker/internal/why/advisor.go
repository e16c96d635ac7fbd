package why

import (
	"context"
	"io/fs"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"github.com/hclplay/hclplay/evaluator/internal/explain"
	"github.com/hclplay/hclplay/evaluator/internal/explain/fix"
	"github.com/hclplay/hclplay/evaluator/internal/scenario"
	"github.com/hclplay/hclplay/evaluator/worker/internal/editor"
	"github.com/hclplay/hclplay/evaluator/worker/internal/panel"
	"github.com/hclplay/hclplay/evaluator/worker/internal/show"
)

// An Advisor does the work that waits for a pause in the typing, since it runs the scenario again.
type Advisor struct {
	assets fs.FS
	prover *fix.Prover
}

// NewAdvisor returns an advisor with caches of its own.
func NewAdvisor(assets fs.FS) *Advisor {
	return &Advisor{assets, fix.NewProver(assets)}
}

// Advice is what more there is to say of a cycle.
type Advice struct {
	Hints []editor.Problem
	// Explained is by the key of a problem or a hint.
	Explained map[string]Explanation
}

// An Explanation is where a problem comes from, and what mends it.
type Explanation struct {
	Because []Step `json:"because"`
	// Simulated is true if only the playground has the problem, because of a value that it made up.
	Simulated bool  `json:"simulated"`
	Fixes     []Fix `json:"fixes"`
}

// A Fix is an edit that has been tried.
type Fix struct {
	Title   string     `json:"title"`
	Outcome string     `json:"outcome"`
	Plan    string     `json:"plan"`
	Diff    []show.Row `json:"diff"`
	// Cycles are what takes the cycle's place.
	Cycles []scenario.Cycle `json:"-"`
}

const (
	// mostExplained bounds the errors that are explained.
	mostExplained = 5
	mostHints     = 20
	mostDiffRows  = 200
	planWidth     = 20_000
)

// Advise explains the problems of a scenario's cycle, and finds what is legal in it but surprising.
func (a *Advisor) Advise(ctx context.Context, s scenario.Scenario, index int, c *show.Cycle) Advice {
	advice := Advice{[]editor.Problem{}, map[string]Explanation{}}
	ctx = soon(ctx)
	for _, d := range c.Errors() {
		key := editor.Key(d)
		if _, done := advice.Explained[key]; !done && len(advice.Explained) < mostExplained {
			x := explain.New(ctx, c.Result, index)
			cause := x.Because(d)
			advice.Explained[key] = Explanation{Steps(c, cause.Steps), cause.Simulated(), fixes(s, index, a.prover.For(ctx, x, s, d))}
		}
	}
	if !c.Parsed {
		return advice
	}
	found := a.prover.Advice(ctx, explain.New(ctx, c.Result, index), s)
	for _, hint := range found[:min(len(found), mostHints)] {
		key := editor.Key(&hcl.Diagnostic{Summary: hint.Summary, Subject: &hint.Range})
		advice.Hints = append(advice.Hints, editor.Problem{
			Key: key, Severity: show.Hint, Summary: hint.Summary, Detail: hint.Detail, Place: c.Place(hint.Range),
		})
		advice.Explained[key] = Explanation{Because: Steps(c, hint.Because), Fixes: fixes(s, index, hint.Fixes)}
	}
	if ctx.Err() != nil {
		advice.Hints = append(advice.Hints, editor.Problem{Severity: show.Hint, Summary: "The search for fixes and hints was cut short",
			Detail: "It ran out of time. The command hclplay run --explain has no such limit."})
	}
	return advice
}

func fixes(s scenario.Scenario, index int, proven []fix.Fix) []Fix {
	list := make([]Fix, len(proven))
	for i, f := range proven {
		cycles := fix.Apply(s, index, f).Cycles[index : index+len(f.Cycles)+1]
		diff := panel.Changes([]scenario.Cycle{s.Cycles[index], cycles[len(f.Cycles)]}, 1, show.Window{Count: mostDiffRows}).Rows
		for _, inserted := range slices.Backward(f.Cycles) {
			diff = slices.Insert(diff, 0, show.Row{Spans: show.Say("+ a cycle before this one: "+command(inserted), show.Plain), Look: show.Added})
		}
		list[i] = Fix{f.Title, f.Outcome, show.Cut(f.PlanText, planWidth), diff, cycles}
	}
	return list
}

func command(c scenario.Cycle) string {
	text := string(c.Action)
	for _, target := range c.Target {
		text += " -target=" + target
	}
	return text
}
