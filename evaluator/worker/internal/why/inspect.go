package why

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/explain"
	"github.com/hclplay/hclplay/evaluator/internal/render"
	"github.com/hclplay/hclplay/evaluator/worker/internal/show"
)

// A Selection is a stretch of the selected file, in the editor's units, and which evaluation of it is meant.
type Selection struct {
	From      int    `json:"from"`
	To        int    `json:"to"`
	Instance  string `json:"instance"`
	Iteration int    `json:"iteration"`
	// Planned asks about an apply's plan, rather than about the apply.
	Planned bool `json:"planned"`
}

// An Inspection is the inside of one expression.
type Inspection struct {
	Place  *show.Place `json:"place"`
	Source string      `json:"source"`
	// Instances and Iterations are what else can be chosen.
	Instances  []string `json:"instances"`
	Instance   string   `json:"instance"`
	Iterations int      `json:"iterations"`
	Iteration  int      `json:"iteration"`

	Value show.Spans `json:"value"`
	Type  string     `json:"type"`
	// Remarks say which result a conditional took, what it converted, and what errors were dropped.
	Remarks []show.Spans `json:"remarks"`
	// Dimmed is the result that a conditional did not take.
	Dimmed   *show.Place `json:"dimmed,omitempty"`
	Table    *Table      `json:"table,omitempty"`
	Question string      `json:"question"`
	Why      []Step      `json:"why"`
}

const (
	mostInstances = 200
	mostRemarks   = 12
	valueWidth    = 4000
	cellWidth     = 70
)

var questions = map[explain.Question]string{
	explain.WhyNull: "Why null?", explain.WhyUnknown: "Why unknown?", explain.WhySensitive: "Why sensitive?",
	explain.WhyEphemeral: "Why ephemeral?", explain.WhyChanged: "Why changed?", explain.WhyThis: "Where it comes from",
}

// Inspect looks inside the smallest expression that covers a selection. It returns nil if there is none.
func Inspect(c *show.Cycle, file string, s Selection) *Inspection {
	walk, text := c.Last(), c.Given.Files[file]
	if s.Planned {
		walk = c.Planned
	}
	if walk == nil {
		return nil
	}
	in := c.Explainer().Inspect(walk, explain.Selection{
		File: file, Start: show.ByteOffset(text, s.From), End: show.ByteOffset(text, s.To),
		Instance: s.Instance, Iteration: s.Iteration,
	})
	if in == nil {
		return nil
	}
	out := &Inspection{
		Place: c.Place(in.Range), Source: show.Cut(show.OneLine(show.Source(text, in.Range)), cellWidth),
		Instances: append([]string{}, in.Instances[:min(len(in.Instances), mostInstances)]...), Instance: in.Instance,
		Iterations: len(in.Values), Iteration: in.Iteration,
		Value: show.Spans{}, Remarks: remarks(in, text), Table: tableOf(in.Table),
		Question: questions[in.Question], Why: Steps(c, in.Why),
	}
	if in.Iteration < len(in.Values) && !in.Errors.HasErrors() {
		v := in.Values[in.Iteration]
		out.Value, out.Type = show.Colour(show.Cut(render.Console(v, c.Engine), valueWidth)), show.TypeName(v.Type())
	}
	if in.Choice != nil {
		out.Dimmed = c.Place(in.Choice.Other)
	}
	return out
}

func remarks(in *explain.Inspection, text string) []show.Spans {
	list := []show.Spans{}
	addErrors := func(lead string, diags hcl.Diagnostics) {
		for _, d := range diags {
			list = append(list, show.Say(lead+d.Summary+". ", show.Error).Add(show.Cut(d.Detail, 400), show.Plain))
		}
	}
	if in.Dead {
		list = append(list, show.Say("This is in the result that was not taken, so its value and its errors are dropped.", show.Quiet))
	}
	addErrors("", in.Errors)
	if choice := in.Choice; choice != nil {
		taken := show.Cut(show.OneLine(show.Source(text, choice.Taken)), cellWidth)
		list = append(list, show.Say(fmt.Sprintf("The condition is %t, so the result is %s.", choice.Condition, taken), show.Plain))
		for _, conversion := range choice.Conversions {
			list = append(list, converted(conversion))
		}
	}
	addErrors("Swallowed: ", in.Swallowed)
	return list[:min(len(list), mostRemarks)]
}

func converted(c explain.Conversion) show.Spans {
	where := ""
	if c.Path != "" {
		where = " at " + c.Path
	}
	from, to := show.Preview(c.From, cellWidth), show.Preview(c.To, cellWidth)
	if slices.Equal(from, to) {
		from, to = show.Say(show.TypeName(c.From.Type()), show.Keyword), show.Say(show.TypeName(c.To.Type()), show.Keyword)
	}
	return slices.Concat(from, show.Say(" became ", show.Plain), to, show.Say(where+", to match the other result's type.", show.Plain))
}

// A Table has a row for each element that a for-expression or a dynamic block went over.
type Table struct {
	Heads   []string   `json:"heads"`
	Rows    []TableRow `json:"rows"`
	Omitted int        `json:"omitted"`
}

// A TableRow is one element. Its last cell says what became of it.
type TableRow struct {
	Cells []show.Spans `json:"cells"`
	Fate  explain.Fate `json:"fate"`
}

const mostTableRows = 200

var fateLooks = map[explain.Fate]show.Look{
	explain.Kept: show.Create, explain.Filtered: show.Quiet, explain.Grouped: show.Move,
	explain.Collided: show.Error, explain.Undecided: show.Unknown, explain.Faulty: show.Error,
}

func tableOf(t *explain.Table) *Table {
	if t == nil {
		return nil
	}
	rows := t.Rows[:min(len(t.Rows), mostTableRows)]
	out := &Table{Rows: make([]TableRow, len(rows)), Omitted: len(t.Rows) - len(rows)}
	// A column that no row has a value for, such as that of a missing if, is left out.
	column := func(head string, of func(explain.TableRow) cty.Value) {
		if head == "" || !slices.ContainsFunc(rows, func(r explain.TableRow) bool { return of(r).Type() != cty.NilType }) {
			return
		}
		out.Heads = append(out.Heads, head)
		for i, row := range rows {
			cell := show.Spans{}
			if v := of(row); v.Type() != cty.NilType {
				cell = show.Preview(v, cellWidth)
			}
			out.Rows[i].Cells = append(out.Rows[i].Cells, cell)
		}
	}
	column(t.KeyName, func(r explain.TableRow) cty.Value { return r.Key })
	column(t.ElementName, func(r explain.TableRow) cty.Value { return r.Element })
	column("if", func(r explain.TableRow) cty.Value { return r.Condition })
	column("→ key", func(r explain.TableRow) cty.Value { return r.NewKey })
	column("→ value", func(r explain.TableRow) cty.Value { return r.Value })
	out.Heads = append(out.Heads, "outcome")
	for i, row := range rows {
		out.Rows[i].Fate = row.Fate
		out.Rows[i].Cells = append(out.Rows[i].Cells, show.Say(cmp.Or(row.Error, string(row.Fate)), fateLooks[row.Fate]))
	}
	return out
}
