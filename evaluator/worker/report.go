package worker

import (
	"context"

	"github.com/hclplay/hclplay/evaluator/internal/run"
	"github.com/hclplay/hclplay/evaluator/internal/scenario"
)

// run answers with the public Result of a scenario in either form, attached.
func (w *Worker) run(text string) (reply, error) {
	s, err := scenario.Parse([]byte(text))
	if err != nil {
		return reply{}, err
	}
	if needs := w.assets.missing(s); len(needs) > 0 {
		return reply{Value: update{Needs: needs}}, nil
	}
	result, err := run.NewRunner(w.assets).Run(context.Background(), s)
	if err != nil {
		return reply{}, err
	}
	return reply{Value: update{}, attachment: encode(result.Report())}, nil
}

// A report says how the attachment divides into the public results of cycles. A size of 0 is for a cycle
// whose result the page has.
type report struct {
	Version int   `json:"version"`
	Sizes   []int `json:"sizes"`
}

func (s *session) report() reply {
	r, attachment := report{scenario.Version, []int{}}, []byte{}
	if s.latest == nil || s.latest.refusal != nil {
		return reply{Value: r}
	}
	before := s.reported
	s.reported = nil
	for i, c := range s.latest.cycles {
		start := len(attachment)
		if i >= len(before) || before[i] != c.Cycle {
			attachment = append(attachment, encode(c.Report())...)
		}
		r.Sizes, s.reported = append(r.Sizes, len(attachment)-start), append(s.reported, c.Cycle)
	}
	return reply{Value: r, attachment: attachment}
}
