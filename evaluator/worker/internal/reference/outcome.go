package reference

import (
	"slices"
	"strings"

	"github.com/hclplay/hclplay/evaluator/internal/run"
	"github.com/hclplay/hclplay/evaluator/worker/internal/panel"
	"github.com/hclplay/hclplay/evaluator/worker/internal/show"
)

// An Outcome is what a terminal would show of an example's last cycle.
type Outcome struct {
	// Errors holds their summaries. Lines is those errors, or else the value of scratch.hcl, or else the plan.
	Errors []string     `json:"errors"`
	Lines  []show.Spans `json:"lines"`
}

const mostPlanLines = 200

// OutcomeOf returns the outcome of an example.
func OutcomeOf(result *run.Result) Outcome {
	c := show.Cycles(result)[len(result.Cycles)-1]
	report, out := c.Report(), Outcome{Errors: []string{}}
	var text show.Spans
	for _, d := range report.Diagnostics {
		if d.Severity == "error" && !slices.Contains(out.Errors, d.Summary) {
			heading, rest, _ := strings.Cut(strings.Trim(d.Text(), "\n"), "\n")
			if len(c.Config.Scratch) > 0 {
				rest = d.Detail // the expression stands just above
			}
			if text != nil {
				heading = "\n\n" + heading
			}
			out.Errors, text = append(out.Errors, d.Summary), text.Add(heading, show.Error).Add("\n"+rest, show.Plain)
		}
	}
	switch {
	case text != nil:
		out.Lines = text.Lines()
	case len(report.Scratch) > 0:
		out.Lines = show.Colour(report.Scratch[0].Text).Lines()
	default:
		for _, row := range panel.Plan(c, show.Window{Count: mostPlanLines}).Rows {
			out.Lines = append(out.Lines, row.Spans)
		}
	}
	return out
}
