package why

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/hclplay/hclplay/evaluator/internal/explain/pasted"
	"github.com/hclplay/hclplay/evaluator/worker/internal/show"
)

// Pasted is what can be said of a file that holds the real tool's output, rather than code.
type Pasted struct {
	Title   string     `json:"title"`
	Text    string     `json:"text"`
	Details []show.Row `json:"details"`
}

// ReadPasted returns nil for any other text.
func ReadPasted(text string) *Pasted {
	resources, err := pasted.Diff(text)
	if err != nil {
		return &Pasted{"This plan's diff cannot be read", err.Error(), []show.Row{}}
	}
	if len(resources) == 0 {
		return nil
	}
	var out lines
	for _, r := range resources {
		for _, a := range r.Attributes {
			heading := show.Say(cmp.Or(r.Address, "…")+"."+a.Name, show.Name).Add(fmt.Sprintf("  line %d", a.Line), show.Quiet)
			if a.Forces {
				heading = heading.Add("  forces replacement", show.Destroy)
			}
			out.add(0, heading)
			if a.Problem != "" {
				out.add(1, show.Say(a.Problem, show.Warning))
			} else if len(a.Real) == 0 {
				out.add(1, show.Say("All of it looks like noise.", show.Plain))
			}
			out.findings(slices.Concat(a.Real, a.Noise))
		}
		for _, line := range r.AlsoForcedBy {
			out.add(0, show.Say(fmt.Sprintf("Line %d also forces the replacement.", line), show.Warning))
		}
	}
	return &Pasted{"This is a plan's diff", "Here is what changes in its JSON, apart from the noise. That is a guess: " +
		"it goes by what clouds usually do to a document, and not by the provider's own rules.", out}
}
