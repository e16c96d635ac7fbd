package panel

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/engine"
	"github.com/hclplay/hclplay/evaluator/internal/plan"
	"github.com/hclplay/hclplay/evaluator/internal/value"
	"github.com/hclplay/hclplay/evaluator/worker/internal/show"
)

// A Comparison is a table with a column for each engine.
type Comparison struct {
	Engines     []string      `json:"engines"`
	Rows        []ComparedRow `json:"rows"`
	Differences int           `json:"differences"`
	// Omitted counts the rows that there was no room for.
	Omitted int `json:"omitted"`
}

// A ComparedRow is one fact, or the outcome of a whole cycle.
type ComparedRow struct {
	Label   string         `json:"label"`
	Heading bool           `json:"heading"`
	Cells   []ComparedCell `json:"cells"`
}

// A ComparedCell is one engine's answer. It differs if it is not that of the scenario's own engine.
type ComparedCell struct {
	Spans   show.Spans `json:"spans"`
	Differs bool       `json:"differs"`
}

// Rows that agree get only so much room, so that those that differ always have some.
const (
	mostAgreeing = 80
	mostCompared = 240
)

// A fact is one thing that an engine says of a cycle. Facts agree if their text and their values do.
type fact struct {
	label string
	spans show.Spans
	value cty.Value
	// detail is shown and not compared, since it may name the engine.
	detail string
}

// Compare sets the runs of several engines side by side, against runs[own]. It lists all the facts of the
// selected cycle, and of the others those that differ.
func Compare(runs [][]*show.Cycle, own, selected int) Comparison {
	table := Comparison{}
	for _, cycles := range runs {
		table.Engines = append(table.Engines, engineLabel(cycles[0].Engine))
	}
	for i := range runs[own] {
		labels, facts := gather(runs, i)
		for position, label := range labels {
			row, differs := compareRow(label, facts[label], own)
			row.Heading = position == 0
			if differs {
				table.Differences++
			}
			switch {
			case row.Heading, differs && len(table.Rows) < mostCompared, i == selected && position < mostAgreeing:
				table.Rows = append(table.Rows, row)
			case differs || i == selected:
				table.Omitted++
			}
		}
	}
	return table
}

// gather returns the labels of one cycle's facts in order, and under each label every engine's fact.
func gather(runs [][]*show.Cycle, index int) (labels []string, byLabel map[string][]fact) {
	byLabel = map[string][]fact{}
	for column, cycles := range runs {
		for _, f := range factsOf(cycles[index], index) {
			if byLabel[f.label] == nil {
				labels, byLabel[f.label] = append(labels, f.label), make([]fact, len(runs))
			}
			byLabel[f.label][column] = f
		}
	}
	// Errors come right after the outcome, whichever engine has them.
	if at := slices.Index(labels, errorsLabel); at > 1 {
		labels = slices.Insert(slices.Delete(labels, at, at+1), 1, errorsLabel)
	}
	return labels, byLabel
}

func compareRow(label string, facts []fact, own int) (row ComparedRow, differs bool) {
	row.Label = show.Cut(label, 80)
	for _, f := range facts {
		cell := ComparedCell{f.spans, !f.agrees(facts[own])}
		if f.detail != "" {
			cell.Spans = append(slices.Clone(f.spans), show.Span{Text: " " + f.detail})
		}
		if f.spans == nil {
			cell.Spans = show.Say("—", show.Quiet)
		}
		row.Cells, differs = append(row.Cells, cell), differs || cell.Differs
	}
	return row, differs
}

// agrees leaves aside what is known about unknown values, which is a difference only where it changes an answer.
func (f fact) agrees(other fact) bool {
	return slices.Equal(f.spans, other.spans) && (f.value.Type() == cty.NilType || other.value.Type() == cty.NilType ||
		value.Same(value.Unrefined(f.value), value.Unrefined(other.value)))
}

const errorsLabel = "errors"

func factsOf(c *show.Cycle, index int) []fact {
	_, outcome := c.Outcome()
	facts := []fact{{label: fmt.Sprintf("Cycle %d, %s", index+1, c.Action), spans: outcome}}
	if errors := c.Errors(); len(errors) > 0 {
		spans := show.Say(errors[0].Summary, show.Error)
		if at := errors[0].Subject; at != nil {
			spans = spans.Add(" "+at.Filename+":"+strconv.Itoa(at.Start.Line), show.Quiet)
		}
		facts = append(facts, fact{label: errorsLabel, spans: spans, detail: show.Cut(errors[0].Detail, 160)})
	}
	for _, change := range c.Changes() {
		verb := show.VerbOf(change)
		facts = append(facts, fact{label: change.Addr.String(), spans: show.Say(verb.String(), verb.Look)})
	}
	for _, n := range c.Declarations(c.Last()) {
		if slices.Contains([]plan.Kind{plan.KindLocal, plan.KindOutput, plan.KindScratch}, n.Kind) && show.HasValue(n) {
			facts = append(facts, fact{label: c.Node(n).ID, spans: show.Preview(n.Value, 60), value: n.Value})
		}
	}
	for i, answer := range c.Answers {
		f := fact{label: "> " + c.Given.Console[i]}
		if answer.Diagnostics.HasErrors() {
			f.spans = show.Say(answer.Diagnostics[0].Summary, show.Error)
		} else {
			f.spans, f.value = show.Preview(answer.Value, 60), answer.Value
		}
		facts = append(facts, f)
	}
	return facts
}

// An Engine is one that the user can choose.
type Engine struct {
	Name  string `json:"name"`
	Label string `json:"label"`
}

// Engines lists them all.
func Engines() []Engine {
	all := make([]Engine, len(engine.All))
	for i, e := range engine.All {
		all[i] = Engine{e.Name, engineLabel(e)}
	}
	return all
}

// engineLabel names an engine as its users do, as in "Terraform 1.5".
func engineLabel(e *engine.Engine) string {
	return fmt.Sprintf("%s %d.%d", e.Product, e.Release[0], e.Release[1])
}
