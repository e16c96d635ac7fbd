package panel

import (
	"cmp"
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/addr"
	"github.com/hclplay/hclplay/evaluator/internal/plan"
	"github.com/hclplay/hclplay/evaluator/internal/value"
	"github.com/hclplay/hclplay/evaluator/worker/internal/show"
)

// A LifeRow is what each cycle does to one address.
type LifeRow struct {
	Address string `json:"address"`
	// Follow is the part of the instance that tells its story best.
	Follow string `json:"follow"`
	// Cells has a nil for each cycle in which nothing has the address.
	Cells []*LifeCell `json:"cells"`
}

// A LifeCell is one action, and the value at the heart of it.
type LifeCell struct {
	Look   show.Look  `json:"look"`
	Action string     `json:"action"`
	Detail show.Spans `json:"detail"`
}

const gistWidth = 24

// A life holds, by cycle, the change to an address, or else the change that moves an instance away from it.
type life struct {
	addr    addr.Instance
	changes []*plan.Change
}

// Lifeline has a row for each instance and a column for each cycle.
func Lifeline(cycles []*show.Cycle, w show.Window) *show.List[LifeRow] {
	rows := show.NewList[LifeRow](w, "Each resource instance gets a row here, with what every cycle does to it.")
	for _, l := range lives(cycles) {
		rows.Add(func() LifeRow {
			row := LifeRow{l.addr.String(), l.focus(), make([]*LifeCell, len(cycles))}
			for i, c := range cycles {
				row.Cells[i] = l.cell(l.changes[i], c)
			}
			return row
		})
	}
	return rows
}

func lives(cycles []*show.Cycle) []*life {
	byAddress := map[string]*life{}
	of := func(a addr.Instance) *life {
		key := a.String()
		if byAddress[key] == nil {
			byAddress[key] = &life{a, make([]*plan.Change, len(cycles))}
		}
		return byAddress[key]
	}
	for i, c := range cycles {
		for _, change := range c.Changes() {
			if l := of(change.Addr); change.Deposed == "" || l.changes[i] == nil {
				l.changes[i] = change
			}
			if change.Moved() {
				l := of(*change.MovedFrom)
				l.changes[i] = cmp.Or(l.changes[i], change)
			}
		}
	}
	return slices.SortedFunc(maps.Values(byAddress), func(a, b *life) int { return a.addr.Compare(b.addr) })
}

func (l *life) cell(change *plan.Change, c *show.Cycle) *LifeCell {
	switch {
	case change == nil && c.Plan == nil && c.Prior.Objects[l.addr.String()] != nil:
		return &LifeCell{show.Quiet, "no plan", show.Spans{}}
	case change == nil:
		return nil
	case change.Addr.Compare(l.addr) != 0:
		return &LifeCell{show.Moved.Look, show.Moved.String(), show.Say("to "+relative(change.Addr, l.addr), show.Plain)}
	}
	verb := show.VerbOf(change)
	cell := &LifeCell{verb.Look, verb.String(), gist(change)}
	if change.Moved() {
		cell.Detail = show.Say("from "+relative(*change.MovedFrom, l.addr), show.Plain)
	}
	if c.Applied != nil && c.Diagnostics.HasErrors() && change.Action != plan.NoOp {
		switch now := c.State.Objects[l.addr.String()]; {
		case now != nil && now.Tainted:
			cell.Detail = show.Say("failed: tainted", show.Error)
		case now == c.Prior.Objects[l.addr.String()]:
			cell.Detail = show.Say("not applied", show.Error)
		}
	}
	return cell
}

// relative writes an address as briefly as it can be, beside another.
func relative(a, beside addr.Instance) string {
	if a.Block() == beside.Block() && a.Key.Kind != addr.NoKey {
		return a.Key.String()
	}
	return a.String()
}

// gist shows the argument that says most about a change: from what to what, if it changes.
func gist(c *plan.Change) show.Spans {
	name := telling(c)
	switch {
	case name == "":
		return show.Spans{}
	case c.After.IsNull():
		return show.Preview(c.Before.GetAttr(name), gistWidth)
	case c.Before.IsNull() || c.Before.GetAttr(name).RawEquals(c.After.GetAttr(name)):
		return show.Preview(c.After.GetAttr(name), gistWidth)
	}
	before, after := firstDifference(show.Node{Value: c.Before.GetAttr(name)}, show.Node{Value: c.After.GetAttr(name)})
	if before.Type() == cty.NilType {
		return append(show.Say("+ ", show.Create), show.Preview(after, gistWidth)...)
	}
	return append(show.Preview(before, gistWidth).Add(" → ", show.Quiet), show.Preview(after, gistWidth)...)
}

// firstDifference narrows two values down to the first part that differs. For a new part, before is cty.NilVal.
func firstDifference(before, after show.Node) (cty.Value, cty.Value) {
	if before.HasChildren() {
		old := map[string]show.Node{}
		for child := range before.Children() {
			old[child.ID] = child
		}
		for child := range after.Children() {
			if was, ok := old[child.ID]; !ok {
				return cty.NilVal, child.Value
			} else if !was.Value.RawEquals(child.Value) {
				return firstDifference(was, child)
			}
		}
	}
	return before.Value, after.Value
}

// telling returns the name of an attribute that the configuration sets: one that changes if there is one,
// and for choice one that is required, or is known.
func telling(c *plan.Change) string {
	object := c.After
	if object.IsNull() {
		object = c.Before
	}
	if c.Type == nil || c.Type.Schema == nil || object.IsMarked() || object.IsNull() || !object.IsKnown() {
		return ""
	}
	best, bestScore := "", 0
	for _, name := range c.Type.Schema.Names() {
		a := c.Type.Schema.Attributes[name]
		if a == nil || (!a.Required && !a.Optional) || !object.Type().HasAttribute(name) {
			continue
		}
		v, score := object.GetAttr(name), 0
		known := value.Known(v)
		changes := !c.Before.IsNull() && c.Before.Type().HasAttribute(name) && !c.Before.GetAttr(name).RawEquals(v)
		for _, merit := range []bool{changes && (known || !a.Computed), name == "name", a.Required, !a.Computed, known} {
			if score *= 2; merit {
				score++
			}
		}
		if (changes || !v.IsNull()) && score > bestScore && (c.Before.IsNull() || c.Before.Type().HasAttribute(name)) {
			best, bestScore = name, score
		}
	}
	return best
}

// focus returns the address of what a random resource draws, or else that of the whole instance.
func (l *life) focus() string {
	for _, c := range l.changes {
		if c != nil && c.Type != nil && c.Type.Schema != nil && c.Type.Schema.Attributes["result"] != nil {
			return l.addr.String() + ".result"
		}
	}
	return l.addr.String()
}
