package why

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hclplay/hclplay/evaluator/internal/addr"
	"github.com/hclplay/hclplay/evaluator/internal/explain"
	"github.com/hclplay/hclplay/evaluator/internal/explain/noise"
	"github.com/hclplay/hclplay/evaluator/internal/explain/settle"
	"github.com/hclplay/hclplay/evaluator/internal/plan"
	"github.com/hclplay/hclplay/evaluator/internal/provider/normal"
	"github.com/hclplay/hclplay/evaluator/internal/scenario"
	"github.com/hclplay/hclplay/evaluator/worker/internal/show"
)

// Settling says whether the plan after an apply is empty.
type Settling struct {
	// Cycle is the index of the apply.
	Cycle   int        `json:"cycle"`
	Verdict show.Span  `json:"verdict"`
	Summary string     `json:"summary"`
	Details []show.Row `json:"details"`
}

var verdicts = map[settle.Verdict]show.Span{
	settle.Settles:  {Text: "settles", Look: show.Create},
	settle.Unproven: {Text: "is not proven to settle", Look: show.Quiet},
	settle.Later:    {Text: "settles only later", Look: show.Warning},
	settle.Never:    {Text: "changes on every plan", Look: show.Error},
	settle.Fails:    {Text: "fails when it is run again", Look: show.Error},
}

const (
	mostUnsettled = 5
	mostFindings  = 30
)

// Settle checks the last apply up to the selected cycle. It returns nil if there is none, or it manages nothing.
func (a *Advisor) Settle(ctx context.Context, s scenario.Scenario, cycles []*show.Cycle, selected int) *Settling {
	index := selected
	for index >= 0 && cycles[index].Applied == nil {
		index--
	}
	managed := func(c *plan.Change) bool { return c.Addr.Resource.Mode == addr.Managed }
	if index < 0 || cycles[index].Plan.Destroy || !slices.ContainsFunc(cycles[index].Changes(), managed) {
		return nil
	}
	r, err := a.prover.Settling(soon(ctx), s, index)
	if err != nil {
		return &Settling{index, show.Span{Text: "was not checked for settling", Look: show.Quiet}, "The check did not finish: " + err.Error() + ".", []show.Row{}}
	}
	if r.Verdict == settle.NotChecked {
		return nil
	}
	var out lines
	for _, change := range r.Changes[:min(len(r.Changes), mostUnsettled)] {
		verb := show.VerbOf(change.Change)
		out.add(0, show.Say(verb.String()+" ", verb.Look).Add(change.Addr.String(), show.Name))
		for _, attribute := range change.Attributes {
			out.attribute(attribute, explain.New(ctx, r.Result, r.Next).Attribute(change.Change, attribute.Path))
		}
	}
	out.more(0, len(r.Changes)-mostUnsettled)
	if len(r.Outputs) > 0 {
		out.add(0, show.Say("Outputs that change: "+strings.Join(r.Outputs, ", "), show.Plain))
	}
	for _, fight := range r.Fights {
		out.add(0, show.Say(fight.Text, show.Warning))
	}
	for _, d := range r.Errors[:min(len(r.Errors), mostUnsettled)] {
		out.add(0, show.Say(d.Summary+". ", show.Error).Add(show.Cut(d.Detail, 400), show.Plain))
	}
	out.more(0, len(r.Errors)-mostUnsettled)
	return &Settling{index, verdicts[r.Verdict], r.Summary, append([]show.Row{}, out...)}
}

// lines are rows of prose.
type lines []show.Row

func (l *lines) add(depth int, spans show.Spans) {
	*l = append(*l, show.Row{Spans: spans, Depth: depth})
}

// more counts the rows that were left out, if any were.
func (l *lines) more(depth, count int) {
	if count > 0 {
		l.add(depth, show.Say("… "+strconv.Itoa(count)+" more", show.Quiet))
	}
}

func (l *lines) attribute(a settle.Attribute, chain []explain.Step) {
	for _, step := range chain {
		l.add(1, show.Say(step.Text, show.Plain))
	}
	for _, d := range a.Altered {
		text := fmt.Sprintf("%s: the cloud stores %s as %s", d.Path, show.Cut(d.From, cellWidth), show.Cut(d.To, cellWidth))
		l.add(1, matters(noise.Real, text))
	}
	var findings []noise.Finding
	for _, d := range a.Real {
		if !slices.ContainsFunc(a.Altered, func(altered normal.Difference) bool { return altered.Path == d.Path }) {
			findings = append(findings, noise.Finding{Kind: noise.Real, Path: d.Path, From: d.From, To: d.To})
		}
	}
	l.findings(slices.Concat(findings, a.Noise))
}

var kindWords = map[noise.Kind]string{
	noise.Real: "matters", noise.Unseen: "cannot be seen", noise.Reordered: "noise: another order",
	noise.Null: "noise: a null", noise.Empty: "noise: empty", noise.Default: "noise: a default",
	noise.Spelling: "noise: another spelling", noise.Spacing: "noise: spacing",
}

func matters(kind noise.Kind, text string) show.Spans {
	return show.Say(kindWords[kind]+"  ", show.Error).Add(text, show.Name)
}

// findings lists differences within a JSON document, and makes those that matter stand out.
func (l *lines) findings(all []noise.Finding) {
	for _, f := range all[:min(len(all), mostFindings)] {
		text := cmp.Or(f.Path, "the document")
		if f.From != "" || f.To != "" {
			text += ": " + show.Cut(cmp.Or(f.From, "nothing"), cellWidth) + " → " + show.Cut(cmp.Or(f.To, "nothing"), cellWidth)
		}
		if f.Kind.IsNoise() {
			l.add(1, show.Say(kindWords[f.Kind]+"  "+text, show.Quiet))
		} else {
			l.add(1, matters(f.Kind, text))
		}
	}
	l.more(1, len(all)-mostFindings)
}
