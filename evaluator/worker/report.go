package worker

import (
	"context"
	"slices"

	"github.com/hclplay/hclplay/evaluator/internal/explain"
	public "github.com/hclplay/hclplay/evaluator/internal/explain/report"
	"github.com/hclplay/hclplay/evaluator/internal/run"
	"github.com/hclplay/hclplay/evaluator/internal/scenario"
)

// run answers with the public Result of a scenario in either form, attached.
func (w *Worker) run(text string) (reply, error) {
	s, err := scenario.Parse([]byte(text))
	if err != nil {
		return reply{}, err
	}
	result, needs, err := w.runOnce(s)
	if result == nil {
		return reply{Value: update{Needs: needs}}, err
	}
	return reply{Value: update{}, attachment: encode(public.Of(context.Background(), result, s, nil))}, nil
}

// A report says how the attachment divides into the public results of cycles. A size of 0 is for a cycle
// whose result the page has.
type report struct {
	Version int   `json:"version"`
	Sizes   []int `json:"sizes"`
}

func (s *session) report() reply {
	r, attachment := report{scenario.Version, []int{}}, []byte{}
	if !s.hasRun() {
		return reply{Value: r}
	}
	before := s.reported
	s.reported = nil
	for i, c := range s.latest.cycles {
		start := len(attachment)
		if i >= len(before) || before[i] != c.Cycle {
			attachment = appendCycle(attachment, s.latest.publicCycle(i))
		}
		r.Sizes, s.reported = append(r.Sizes, len(attachment)-start), append(s.reported, c.Cycle)
	}
	return reply{Value: r, attachment: attachment}
}

func (o *outcome) publicCycle(index int) run.CycleReport {
	c := o.cycles[index]
	if slices.ContainsFunc(c.Given.Console, explain.IsWhy) {
		return public.Of(context.Background(), c.Result, o.scenario, nil).Cycles[index]
	}
	return c.Report()
}

// appendCycle copies the plan and the state in as they are. encoding/json would scan them again, which for a
// large plan takes nearly as long as making it.
func appendCycle(out []byte, c run.CycleReport) []byte {
	rest := encode(struct {
		run.CycleReport
		Plan  any `json:"plan,omitempty"`
		State any `json:"state,omitempty"`
	}{CycleReport: c})
	return slices.Concat(out, rest[:len(rest)-1], []byte(`,"plan":`), c.Plan, []byte(`,"state":`), c.State, []byte("}"))
}
