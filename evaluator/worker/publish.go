package worker

import (
	"cmp"

	"github.com/hclplay/hclplay/evaluator/internal/run"
	"github.com/hclplay/hclplay/evaluator/internal/scenario"
	"github.com/hclplay/hclplay/evaluator/worker/internal/docs"
	"github.com/hclplay/hclplay/evaluator/worker/internal/share"
)

// publishing holds the parameters of the questions with which a scenario enters and leaves the page.
type publishing struct {
	Blocks         []docs.Block `json:"blocks"`
	Engine         string       `json:"engine"`
	Address        string       `json:"address"`
	Format         string       `json:"format"`
	WithoutSecrets bool         `json:"withoutSecrets"`
}

func (w *Worker) publish(q request) (any, error) {
	switch q.Op {
	case "compose":
		example, err := docs.Compose(q.Blocks)
		return example.Scenario, err
	case "check":
		return w.checkExample(q.Blocks, q.Engine)
	}
	s, err := scenario.Parse([]byte(q.Text))
	if err != nil {
		return nil, err
	}
	if q.Op == "secrets" || q.WithoutSecrets {
		var secrets share.Secrets
		if s, secrets = share.WithoutSecrets(s); q.Op == "secrets" {
			return secrets, nil
		}
	}
	if q.Op == "bundle" {
		return share.Bundle(s, q.Address)
	}
	return w.share(s, q.Format, q.Address)
}

type shared struct {
	Needs []string `json:"needs,omitempty"`
	Text  string   `json:"text"`
}

func (w *Worker) share(s scenario.Scenario, format, address string) (out shared, err error) {
	switch format {
	case "link":
		out.Text, err = share.Link(s, address)
	case "embed":
		out.Text, err = share.Embed(s, address)
	case "iframe":
		out.Text, err = share.Iframe(s, address)
	case "markdown":
		// It runs again, since the page's results may show what has been left out.
		var result *run.Result
		if result, out.Needs, err = w.runOnce(s); result != nil {
			out.Text, err = share.Markdown(s, result, address)
		}
	default:
		s.View = nil
		out.Text = s.Text()
	}
	return out, err
}

type checked struct {
	Needs []string `json:"needs,omitempty"`
	docs.Verdict
}

func (w *Worker) checkExample(blocks []docs.Block, engine string) (checked, error) {
	example, err := docs.Compose(blocks)
	if err != nil {
		return checked{}, err
	}
	example.Scenario.Engine = cmp.Or(engine, example.Scenario.Engine)
	result, needs, err := w.runOnce(example.Scenario)
	if result == nil {
		return checked{Needs: needs}, err
	}
	return checked{Verdict: example.Check(result)}, nil
}

// runOnce runs a scenario outside any session, or else names the assets without which it cannot.
func (w *Worker) runOnce(s scenario.Scenario) (*run.Result, []string, error) {
	if needs := w.assets.missing(s); len(needs) > 0 {
		return nil, needs, nil
	}
	result, err := run.NewRunner(w.assets).Run(w.task, s)
	return result, nil, err
}
