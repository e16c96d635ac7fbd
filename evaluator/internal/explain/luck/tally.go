package luck

import (
	"cmp"
	"crypto/sha256"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/hclplay/hclplay/evaluator/internal/run"
)

// A Kind is a kind of thing that may differ between runs.
type Kind string

// The kinds.
const (
	KindErrors    Kind = "errors"    // a cycle's errors and warnings
	KindInstances Kind = "instances" // the keys of a resource or a module call
	KindAction    Kind = "action"    // what the plan does to an instance or an output
	KindValue     Kind = "value"
)

var gravestFirst = []Kind{KindErrors, KindInstances, KindAction, KindValue}

// A Finding is one thing that was not the same in every run that had it.
type Finding struct {
	Kind Kind `json:"kind"`
	// Address is empty for errors. That of a console line is "> " and the line.
	Address string `json:"address"`
	// Range is the declaration's, where there is one.
	Range *run.Range `json:"range"`
	// Cycle is an index, from 0. Later cycles in which a value is still the same are not listed.
	Cycle int `json:"cycle"`
	// Runs counts the runs that had it, and Distinct its outcomes in them.
	Runs     int `json:"runs"`
	Distinct int `json:"distinct"`
	// Outcomes has the most frequent few. It is empty if the value is Sensitive, or ephemeral, in any part.
	Outcomes  []Outcome `json:"outcomes"`
	Sensitive bool      `json:"sensitive"`
}

// An Outcome is one way that something turned out.
type Outcome struct {
	// Text is on one line, and cut short if it is long.
	Text  string `json:"text"`
	Count int    `json:"count"`
	// Seed is the first that gave it; the scenario gives it again with that seed.
	Seed int64 `json:"seed"`
}

const (
	mostFindings = 200
	mostOutcomes = 6
	mostRunes    = 160
)

type subject struct {
	kind    Kind
	address string
	cycle   int
}

// facts holds a tally for everything that any run had.
type facts struct {
	bySubject map[subject]*tally
	inOrder   []*tally
}

func newFacts() *facts { return &facts{bySubject: map[subject]*tally{}} }

func (f *facts) tally(s subject, at hcl.Range) *tally {
	t := f.bySubject[s]
	if t == nil {
		t = &tally{subject: s, at: at}
		f.bySubject[s], f.inOrder = t, append(f.inOrder, t)
	}
	return t
}

type digest = [sha256.Size]byte

// A tally counts the outcomes of one subject.
type tally struct {
	subject
	at     hcl.Range
	hidden bool

	outcomes []Outcome
	// digests stands for the whole text of each outcome, and history has the outcome of each run.
	digests []digest
	history []uint16
	// fresh counts the later runs that brought a new string. Most values never vary, so the strings of
	// the first outcome stay in first until there is a second, and only then is met made.
	first []string
	met   map[string]bool
	fresh int
}

func (t *tally) count(text string, seed int64) {
	sum := sha256.Sum256([]byte(text))
	i := slices.Index(t.digests, sum)
	if i < 0 {
		i, t.digests = len(t.digests), append(t.digests, sum)
		t.outcomes = append(t.outcomes, Outcome{Text: brief(text), Seed: seed})
	}
	t.outcomes[i].Count++
	t.history = append(t.history, uint16(i))
}

// meet takes the strings of the outcome that was just counted.
func (t *tally) meet(texts []string) {
	if len(t.outcomes) == 1 {
		t.first = texts
		return
	}
	if t.met == nil {
		t.met = map[string]bool{}
		for _, text := range t.first {
			t.met[text] = true
		}
	}
	before := len(t.met)
	for _, text := range texts {
		t.met[text] = true
	}
	if len(t.met) > before && len(t.history) <= DefaultRuns {
		t.fresh++
	}
}

// generated tells an id, which is new text most of the time, from a choice among given things. In a
// handful of runs the two look alike, and after many an IP address comes round again.
func (t *tally) generated() bool {
	return t.kind == KindValue && len(t.history) >= 5 && t.fresh*3 >= (min(len(t.history), DefaultRuns)-1)*2
}

// brief puts a value as the console prints it on one line.
func brief(text string) string {
	var b strings.Builder
	for line := range strings.Lines(text) {
		if b.Len() > 4*mostRunes {
			break
		}
		b.WriteString(strings.TrimSpace(line) + "\n")
	}
	joined := []rune(joinLines.Replace(strings.TrimSpace(b.String())))
	if len(joined) > mostRunes {
		return string(joined[:mostRunes]) + "…"
	}
	return string(joined)
}

var joinLines = strings.NewReplacer(",\n]", "]", "[\n", "[", "\n", " ")

// repeats reports whether a value is what it was in the cycle before, in every run.
func (f *facts) repeats(t *tally) bool {
	before := f.bySubject[subject{t.kind, t.address, t.cycle - 1}]
	return t.kind == KindValue && before != nil && slices.Equal(before.digests, t.digests) && slices.Equal(before.history, t.history)
}

func (f *facts) findings() (interesting, generated []Finding, omitted int) {
	varied := slices.DeleteFunc(slices.Clone(f.inOrder), func(t *tally) bool { return len(t.outcomes) < 2 || f.repeats(t) })
	slices.SortStableFunc(varied, func(a, b *tally) int {
		return cmp.Or(slices.Index(gravestFirst, a.kind)-slices.Index(gravestFirst, b.kind), a.cycle-b.cycle)
	})
	interesting, generated = []Finding{}, []Finding{}
	for _, t := range varied {
		list := &interesting
		if t.generated() {
			list = &generated
		}
		if len(*list) < mostFindings {
			*list = append(*list, t.finding())
		} else {
			omitted++
		}
	}
	return interesting, generated, omitted
}

func (t *tally) finding() Finding {
	f := Finding{
		Kind: t.kind, Address: t.address, Cycle: t.cycle, Runs: len(t.history), Distinct: len(t.outcomes),
		Outcomes: []Outcome{}, Sensitive: t.hidden,
	}
	if t.at.Filename != "" {
		f.Range = run.ReportRange(t.at)
	}
	if !t.hidden {
		frequent := slices.SortedStableFunc(slices.Values(t.outcomes), func(a, b Outcome) int { return b.Count - a.Count })
		f.Outcomes = frequent[:min(len(frequent), mostOutcomes)]
	}
	return f
}
