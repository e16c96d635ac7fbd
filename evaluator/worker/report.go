package worker

import (
	"bytes"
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

// A report says how the attachment divides into the public results of cycles.
type report struct {
	Version int `json:"version"`
	// Sizes are those of each cycle's pieces. A cycle whose result the page has is in none.
	Sizes [][]int `json:"sizes"`
}

// updateAndReport saves the page a second question, if it asks for both.
func (s *session) updateAndReport(q request) (reply, error) {
	u, err := s.update(q)
	var r reply
	if q.Report && u.Frame != nil {
		r = s.report()
	}
	u.Report = r.Value
	return reply{Value: u, attachment: r.attachment}, err
}

func (s *session) report() reply {
	r := report{scenario.Version, [][]int{}}
	if !s.hasRun() {
		return reply{Value: r}
	}
	before := s.reported
	s.reported = nil
	var attached [][]byte
	for i, c := range s.latest.cycles {
		sizes := []int{}
		if i >= len(before) || before[i] != c.Cycle {
			for _, piece := range pieces(s.latest.publicCycle(i)) {
				attached, sizes = append(attached, piece), append(sizes, len(piece))
			}
		}
		r.Sizes, s.reported = append(r.Sizes, sizes), append(s.reported, c.Cycle)
	}
	return reply{Value: r, attachment: bytes.Join(attached, nil)}
}

func (o *outcome) publicCycle(index int) run.CycleReport {
	c := o.cycles[index]
	if slices.ContainsFunc(c.Given.Console, explain.IsWhy) {
		return public.Of(context.Background(), c.Result, o.scenario, nil).Cycles[index]
	}
	return c.Report()
}

// pieces returns a cycle's plan, its plan's text, its state, and the JSON of the rest. encoding/json would scan
// the first three again, which for a large plan takes nearly as long as making them.
func pieces(c run.CycleReport) [][]byte {
	rest := c
	rest.Plan, rest.PlanText, rest.State = nil, "", nil
	return [][]byte{c.Plan, []byte(c.PlanText), c.State, encode(rest)}
}
