// Package why puts the explanations of package explain into the page's terms.
package why

import (
	"github.com/hclplay/hclplay/evaluator/internal/explain"
	"github.com/hclplay/hclplay/evaluator/worker/internal/show"
)

// A Step is one sentence of a chain.
type Step struct {
	Text  string      `json:"text"`
	Place *show.Place `json:"place,omitempty"`
	// Simulated is true if the value there is the playground's own invention.
	Simulated bool `json:"simulated,omitempty"`
}

// Steps converts a chain. It never returns nil.
func Steps(c *show.Cycle, chain []explain.Step) []Step {
	steps := make([]Step, len(chain))
	for i, s := range chain {
		steps[i] = Step{s.Text, c.Place(s.Range), s.Simulated}
	}
	return steps
}

// Address says why the plan does what it does to an instance, or else why a value of the root module is what it is.
func Address(c *show.Cycle, address string) []Step {
	if !c.Parsed || address == "" {
		return []Step{}
	}
	x := c.Explainer()
	for _, change := range c.Changes() {
		if change.Addr.String() == address {
			return Steps(c, x.Change(change))
		}
	}
	answer, chain := x.Why("why(" + address + ")")
	if len(chain) == 0 && answer.Diagnostics.HasErrors() {
		return []Step{{Text: answer.Diagnostics[0].Summary + ": " + answer.Diagnostics[0].Detail}}
	}
	return Steps(c, chain)
}
