package why

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/hclplay/hclplay/evaluator/internal/explain/known"
	"github.com/hclplay/hclplay/evaluator/internal/explain/pasted"
	"github.com/hclplay/hclplay/evaluator/worker/internal/show"
)

// Pasted is one thing to say of a file that holds the real tool's output, rather than code.
type Pasted struct {
	Title string `json:"title"`
	// Text has its code between backticks.
	Text    string     `json:"text"`
	Details []show.Row `json:"details,omitempty"`
	// Failing and Mended are scenarios that show an error, and its cure.
	Failing string `json:"failing,omitempty"`
	Mended  string `json:"mended,omitempty"`
}

const mostPasted = 20

// ReadPasted returns nil for any other text.
func ReadPasted(text string) []Pasted {
	switch known.Classify(text) {
	case known.Error:
		sections := pastedErrors(text)
		if len(sections) > mostPasted {
			rest := Pasted{Title: "There are more errors", Text: fmt.Sprintf("Only the first %d are shown. Paste the rest by themselves.", mostPasted)}
			sections = append(sections[:mostPasted], rest)
		}
		return sections
	case known.Plan:
		return []Pasted{pastedPlan(text)}
	default:
		return nil
	}
}

func pastedErrors(text string) (sections []Pasted) {
	seen := map[string]bool{}
	for _, match := range known.Recognise(text) {
		if len(match.Entries) == 0 && !seen[match.Summary] {
			seen[match.Summary] = true
			sections = append(sections, Pasted{Title: "Error: " + match.Summary,
				Text: "There is no ready explanation of this error. Paste the code that raises it, to see where it comes from."})
		}
		for _, entry := range match.Entries {
			lead := "Error: " + match.Summary + ". "
			if !match.Sure {
				lead += "One possible cause: "
			}
			if !seen[entry.ID] {
				seen[entry.ID] = true
				sections = append(sections, Pasted{lead + entry.Title, entry.Explanation, nil, entry.Failing, entry.Mended})
			}
		}
	}
	return sections
}

func pastedPlan(text string) Pasted {
	const title = "This is a plan's diff"
	resources, err := pasted.Diff(text)
	if err != nil {
		return Pasted{Title: title, Text: "It cannot be read: " + err.Error()}
	}
	if len(resources) == 0 {
		return Pasted{Title: title, Text: "No JSON changes in it, so there is no noise to set apart. Paste the code, to see why it plans this."}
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
	return Pasted{Title: title, Details: out, Text: "Here is what changes in its JSON, apart from the noise. That is a guess: " +
		"it goes by what clouds usually do to a document, and not by the provider's own rules."}
}
