// Package report puts a result in its public form, with explanations where they are asked for.
package report

import (
	"context"

	"github.com/hashicorp/hcl/v2"

	"github.com/hclplay/hclplay/evaluator/internal/explain"
	"github.com/hclplay/hclplay/evaluator/internal/explain/fix"
	"github.com/hclplay/hclplay/evaluator/internal/explain/settle"
	"github.com/hclplay/hclplay/evaluator/internal/plan"
	"github.com/hclplay/hclplay/evaluator/internal/run"
	"github.com/hclplay/hclplay/evaluator/internal/scenario"
)

// Bounds on what is explained in one cycle, since each fix is proven by a run.
const (
	mostFixed   = 20
	mostReasons = 100
)

// Of returns the public form of a scenario's result. Console lines that ask why are always answered;
// the rest is explained only if there is a prover.
func Of(ctx context.Context, result *run.Result, s scenario.Scenario, prover *fix.Prover) *run.Report {
	report := result.Report()
	for i, c := range result.Cycles {
		out := &report.Cycles[i]
		for j, line := range c.Given.Console {
			if explain.IsWhy(line) {
				answer, _ := explain.New(ctx, result, i).Why(line)
				out.Console[j] = answer.Report(line)
			}
		}
		if prover != nil {
			x := explain.New(ctx, result, i)
			explainCycle(ctx, out, x, s, prover)
			for _, fault := range x.Faults {
				out.Hints = append(out.Hints, run.Diagnostic{Severity: "hint", Summary: "The playground failed", Detail: fault})
			}
		}
	}
	return report
}

func explainCycle(ctx context.Context, out *run.CycleReport, x *explain.Explainer, s scenario.Scenario, prover *fix.Prover) {
	for i, d := range x.Cycle.Diagnostics[:min(len(x.Cycle.Diagnostics), mostReasons)] {
		if out.Diagnostics[i].Because = steps(x.Because(d).Steps); i < mostFixed {
			out.Diagnostics[i].Fixes = fixes(prover.For(ctx, x, s, d))
		}
	}
	for _, advice := range prover.Advice(ctx, x, s) {
		out.Hints = append(out.Hints, run.Diagnostic{
			Severity: "hint", Summary: advice.Summary, Detail: advice.Detail, Range: place(advice.Range),
			Because: steps(advice.Because), Fixes: fixes(advice.Fixes),
		})
	}
	if x.Cycle.Plan == nil || x.Cycle.Plan.Destroy {
		return
	}
	for _, change := range x.Cycle.Plan.Changes {
		if a := change.Action; a != plan.NoOp && a != plan.Create && a != plan.Open && len(out.Reasons) < mostReasons {
			out.Reasons = append(out.Reasons, run.Reason{Address: change.Addr.String(), Because: steps(x.Change(change))})
		}
	}
	if x.Cycle.Applied != nil {
		if settling, err := prover.Settling(ctx, s, x.Index); err == nil && settling.Verdict != settle.NotChecked {
			out.Settling = &run.Settling{Verdict: string(settling.Verdict), Summary: settling.Summary}
		}
	}
}

func place(r hcl.Range) *run.Range {
	if r.Filename == "" {
		return nil
	}
	return run.ReportRange(r)
}

func steps(chain []explain.Step) (out []run.Step) {
	for _, step := range chain {
		out = append(out, run.Step{Text: step.Text, Range: place(step.Range)})
	}
	return out
}

func fixes(proven []fix.Fix) (out []run.Fix) {
	for _, f := range proven {
		edits := make([]run.Edit, len(f.Edits))
		for i, e := range f.Edits {
			edits[i] = run.Edit{Range: *run.ReportRange(e.Range), Text: e.Text}
		}
		out = append(out, run.Fix{Title: f.Title, Edits: edits, Cycles: f.Cycles, Outcome: f.Outcome})
	}
	return out
}
