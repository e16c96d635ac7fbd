package panel

import (
	"maps"
	"slices"

	"github.com/hclplay/hclplay/evaluator/internal/state"
	"github.com/hclplay/hclplay/evaluator/internal/value"
	"github.com/hclplay/hclplay/evaluator/worker/internal/show"
)

// State lists the objects and outputs that the cycle leaves.
func State(c *show.Cycle, w show.Window, folds map[string]bool) *Rows {
	s := c.State
	t := tree{show.NewList[show.Row](w, "The state is empty. Apply stores what the plan creates."), folds, len(s.Objects)}
	for _, o := range s.Sorted() {
		t.root(objectNode(o), func(row *show.Row) {
			if o.Tainted {
				row.Spans = slices.Insert(row.Spans, 1, show.Span{Text: " tainted", Look: show.Error})
			}
			if o.Type != nil {
				row.Level = string(o.Type.Level)
			}
		})
	}
	for _, name := range slices.Sorted(maps.Keys(s.Outputs)) {
		t.root(outputNode(name, s.Outputs[name]), nil)
	}
	return t.Rows
}

func objectNode(o *state.Object) show.Node {
	id := o.ID()
	return show.Node{ID: id, Label: id, Value: o.Value}
}

func outputNode(name string, o state.Output) show.Node {
	n := show.Node{ID: "output." + name, Label: "output." + name, Value: o.Value}
	if o.Sensitive {
		n.Value = n.Value.Mark(value.Sensitive)
	}
	return n
}
