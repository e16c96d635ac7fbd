package panel

import (
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/plan"
	"github.com/hclplay/hclplay/evaluator/internal/state"
	"github.com/hclplay/hclplay/evaluator/internal/value"
	"github.com/hclplay/hclplay/evaluator/worker/internal/show"
)

// Followed is one value in every cycle.
type Followed struct {
	Address string `json:"address"`
	// Nearby offers the addresses one step out and one step in.
	Nearby []Neighbour `json:"nearby"`
	Stages []Stage     `json:"stages"`
}

// A Neighbour is another address to follow.
type Neighbour struct {
	Label   string `json:"label"`
	Address string `json:"address"`
}

// A Stage is a value at the moments of one cycle. It has none at a moment when it does not exist.
type Stage struct {
	Before  show.Spans `json:"before,omitempty"`
	Planned show.Spans `json:"planned,omitempty"`
	Applied show.Spans `json:"applied,omitempty"`
	// Items are a list's elements at the end of the cycle.
	Items []Item `json:"items,omitempty"`
}

// An Item is an element of a list.
type Item struct {
	Spans show.Spans `json:"spans"`
	// Was is its position before the cycle, or -1 if it is new.
	Was int `json:"was"`
}

const (
	mostItems      = 60
	mostNeighbours = 12
	stageWidth     = 160
)

// Follow traces an address, or else an expression, through the cycles. With neither it follows the first shuffle.
func Follow(cycles []*show.Cycle, address string) *Followed {
	if address = strings.TrimSpace(address); address == "" {
		if address = firstShuffle(cycles); address == "" {
			return nil
		}
	}
	f := &Followed{Address: address, Nearby: []Neighbour{}}
	// applied is the value as the last apply left it.
	var applied, known []show.Node
	for _, c := range cycles {
		before := inState(c.Prior, address)
		if before == nil {
			before = applied
		}
		planned := inWalk(c, c.Planned, address)
		last, stage := planned, Stage{Before: preview(before), Planned: preview(planned)}
		if c.Applied != nil {
			if last = inState(c.State, address); last == nil && !c.Plan.Destroy {
				last = inWalk(c, c.Applied, address)
			}
			applied, stage.Applied = last, preview(last)
		}
		stage.Items = positions(before, last)
		f.Stages = append(f.Stages, stage)
		if last != nil && (known == nil || last[len(last)-1].HasChildren()) {
			known = last
		}
	}
	f.offer(known)
	return f
}

func firstShuffle(cycles []*show.Cycle) string {
	for _, c := range cycles {
		for _, change := range c.Changes() {
			if change.Addr.Resource.Type == "random_shuffle" {
				return change.Addr.String() + ".result"
			}
		}
	}
	return ""
}

// inState and inWalk return the nodes on the way down to an address, or nil.
func inState(s *state.State, address string) []show.Node {
	for _, o := range s.Objects {
		if o.Deposed == "" && strings.Contains(address, o.Addr.Resource.Name) {
			if path := objectNode(o).Find(address); path != nil {
				return path
			}
		}
	}
	for name, o := range s.Outputs {
		if path := outputNode(name, o).Find(address); path != nil {
			return path
		}
	}
	return nil
}

func inWalk(c *show.Cycle, w *plan.Walk, address string) []show.Node {
	// Backwards, so that what is inside a module comes before the module's call.
	for _, n := range slices.Backward(c.Declarations(w)) {
		if show.HasValue(n) {
			if path := c.Node(n).Find(address); path != nil {
				return path
			}
		}
	}
	// The console sees only the cycle's last walk.
	if w != nil && w == c.Last() {
		if answer := c.Console(address); !answer.Diagnostics.HasErrors() {
			return []show.Node{{ID: address, Value: answer.Value}}
		}
	}
	return nil
}

func preview(path []show.Node) show.Spans {
	if path == nil {
		return nil
	}
	return show.Preview(path[len(path)-1].Value, stageWidth)
}

func (f *Followed) offer(path []show.Node) {
	if len(path) > 1 {
		f.Nearby = append(f.Nearby, Neighbour{"↑ up", path[len(path)-2].ID})
	}
	if path == nil || listAt(path) != nil {
		return
	}
	for child := range path[len(path)-1].Children() {
		if len(f.Nearby) < mostNeighbours && !child.Value.IsNull() {
			f.Nearby = append(f.Nearby, Neighbour{child.Label, child.ID})
		}
	}
}

// listAt returns the elements at the end of a path, if it ends in a short list that may be shown whole.
func listAt(path []show.Node) []cty.Value {
	if path == nil {
		return nil
	}
	n := path[len(path)-1]
	ty := n.Value.Type()
	if !n.HasChildren() || (!ty.IsListType() && !ty.IsTupleType()) || n.Value.LengthInt() > mostItems || value.Marked(n.Value) {
		return nil
	}
	elements := n.Value.AsValueSlice()
	if slices.ContainsFunc(elements, func(v cty.Value) bool { return !v.Type().IsPrimitiveType() || !v.IsKnown() }) {
		return nil
	}
	return elements
}

// positions finds where each element of a list was before. Equal elements are paired in order.
func positions(before, after []show.Node) []Item {
	var items []Item
	old := listAt(before)
	for _, element := range listAt(after) {
		was := slices.IndexFunc(old, element.RawEquals)
		if was >= 0 {
			old[was] = cty.DynamicVal
		}
		items = append(items, Item{show.Preview(element, gistWidth), was})
	}
	return items
}
