package editor

import (
	"fmt"

	"github.com/hashicorp/hcl/v2"

	"github.com/hclplay/hclplay/evaluator/worker/internal/show"
)

// A Problem is a diagnostic as the page shows it.
type Problem struct {
	// Key ties it to its explanation.
	Key      string      `json:"key"`
	Severity show.Look   `json:"severity"`
	Summary  string      `json:"summary"`
	Detail   string      `json:"detail"`
	Place    *show.Place `json:"place,omitempty"`
	// Times counts the instances that raised it, if there were several.
	Times int `json:"times,omitempty"`
}

const (
	mostProblems = 100
	detailWidth  = 2000
)

// Key is the same for a diagnostic from one keystroke to the next, while it stays where it is.
func Key(d *hcl.Diagnostic) string {
	if d.Subject == nil {
		return d.Summary + "\n" + d.Detail
	}
	return fmt.Sprintf("%s\n%s:%d:%d", d.Summary, d.Subject.Filename, d.Subject.Start.Line, d.Subject.Start.Column)
}

// Problems lists errors and then warnings, and folds together those that say the same of the same place.
func Problems(diags hcl.Diagnostics, files map[string]string) []Problem {
	type sameness struct {
		summary, detail string
		at              hcl.Range
	}
	problems, seen, omitted := []Problem{}, map[sameness]int{}, 0
	for _, severity := range []hcl.DiagnosticSeverity{hcl.DiagError, hcl.DiagWarning} {
		for _, d := range diags {
			key := sameness{summary: d.Summary, detail: d.Detail}
			if d.Subject != nil {
				key.at = *d.Subject
			}
			switch index, repeated := seen[key]; {
			case d.Severity != severity:
			case repeated:
				problems[index].Times = max(problems[index].Times, 1) + 1
			case len(problems) == mostProblems:
				omitted++
			default:
				seen[key] = len(problems)
				problems = append(problems, Problem{Key: Key(d), Severity: show.SeverityLook(d), Summary: d.Summary,
					Detail: show.Cut(d.Detail, detailWidth), Place: show.PlaceIn(files, key.at)})
			}
		}
	}
	if omitted > 0 {
		problems = append(problems, Problem{Severity: show.Warning, Summary: fmt.Sprintf("%d more problems are not shown", omitted)})
	}
	return problems
}
