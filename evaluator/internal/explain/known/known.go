// Package known is a catalogue of common errors, and finds them in text pasted from the real tools.
package known

import (
	"embed"
	"io/fs"
	"slices"
	"strings"
	"sync"
)

// An Entry explains one cause of an error.
type Entry struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	// Summary is the one that Failing has in the newest Terraform.
	Summary string `json:"summary"`
	// Explanation is one paragraph, with code between backticks.
	Explanation string `json:"explanation"`
	// Failing and Mended are scenarios in their text form.
	Failing string `json:"failing"`
	Mended  string `json:"mended"`

	// Summaries adds those of other releases.
	Summaries []string `json:"summaries"`
	// One of the Clues is in the real tool's detail text when the error has this cause. An entry with none
	// stands for the causes that have no entry of their own.
	Clues []string `json:"clues,omitempty"`
}

// catalogue holds the entries. docs/errors.md gives their format.
//
//go:embed catalogue/*.txt
var catalogue embed.FS

var entries = sync.OnceValue(func() (all []Entry) {
	names, _ := fs.Glob(catalogue, "catalogue/*.txt")
	for _, name := range names {
		text, _ := catalogue.ReadFile(name) // embedded, so it cannot fail
		for _, section := range strings.Split("\n"+string(text), "\n=== ")[1:] {
			all = append(all, readEntry(section))
		}
	}
	return all
})

// Entries returns the whole catalogue.
func Entries() []Entry { return slices.Clone(entries()) }

func readEntry(text string) (e Entry) {
	head, text, _ := strings.Cut(text, "\n\n")
	explanation, text, _ := strings.Cut(text, "\n--- failing\n")
	failing, mended, _ := strings.Cut(text, "\n--- mended\n")
	e.Explanation = strings.Join(strings.Fields(explanation), " ")
	e.Failing, e.Mended = strings.TrimSpace(failing)+"\n", strings.TrimSpace(mended)+"\n"
	lines := strings.Split(head, "\n")
	e.ID, e.Title, _ = strings.Cut(lines[0], ": ")
	for _, line := range lines[1:] {
		if summary, ok := strings.CutPrefix(line, "summary: "); ok {
			e.Summaries = append(e.Summaries, summary)
			e.Summary = e.Summaries[0]
		} else {
			e.Clues = append(e.Clues, strings.ToLower(strings.TrimPrefix(line, "clue: ")))
		}
	}
	return e
}

// lookUp returns the entries for an error, and whether they are more than guesses.
func lookUp(summary, detail string) (found []Entry, sure bool) {
	detail = strings.ToLower(detail)
	shared, general := []Entry{}, []Entry{}
	for _, e := range entries() {
		switch {
		case !slices.ContainsFunc(e.Summaries, func(s string) bool { return hasSummary(summary, s) }):
			continue
		case len(e.Clues) == 0:
			general = append(general, e)
		case slices.ContainsFunc(e.Clues, func(clue string) bool { return strings.Contains(detail, clue) }):
			return []Entry{e}, true
		}
		shared = append(shared, e)
	}
	if len(general) > 0 && (detail != "" || len(shared) == 1) {
		return general, true
	}
	return shared, false
}

// hasSummary allows for the names that follow a summary such as "Cycle".
func hasSummary(pasted, summary string) bool {
	name, _, _ := strings.Cut(pasted, ":")
	return strings.EqualFold(strings.TrimSuffix(name, "."), summary)
}
