package plan

import (
	"slices"

	"github.com/hclplay/hclplay/evaluator/internal/engine"
	"github.com/hclplay/hclplay/evaluator/internal/scenario"
)

// findOverlooked returns, by id, the nodes that the real tool drops from this phase's graph.
func (w *Walk) findOverlooked() []bool {
	var kept func(*node) bool
	switch {
	case w.phase == applying && w.engine.Has(engine.PrunedApply):
		kept = w.matters
	case w.phase == planning && w.Cycle.Action == scenario.Destroy && len(w.State.Objects)+len(w.State.Outputs) == 0:
		// With nothing to refresh, no ordinary plan comes before the destroy.
		kept = func(n *node) bool { return n.kind == KindVariable && n.module.parent == nil }
	default:
		overlooked := make([]bool, len(w.graph.nodes))
		for _, n := range w.graph.nodes {
			overlooked[n.id] = n.kind == KindProvider && !w.usesProvider(n)
		}
		return overlooked
	}
	overlooked := slices.Repeat([]bool{true}, len(w.graph.nodes))
	for _, n := range slices.Backward(w.graph.order) {
		if overlooked[n.id] = overlooked[n.id] && !kept(n); !overlooked[n.id] {
			for _, dep := range n.deps {
				overlooked[dep.id] = overlooked[dep.id] && n.kind == kindResult && dep.kind != KindOutput && dep.call != n.call
			}
		}
	}
	return overlooked
}

// matters reports whether an apply needs a node for its own sake (see local-unused-still-fails.txtar).
func (w *Walk) matters(n *node) bool {
	if n.kind != KindResource {
		return n.kind == KindCheck || (n.kind == KindOutput && n.module.parent == nil)
	}
	return slices.ContainsFunc(w.previous.scopes[n.module], func(s *scope) bool {
		return slices.ContainsFunc(s.cells[n.slot].instances, func(in *instance) bool { return isApplied(n, in) })
	})
}

// isApplied reports whether an apply has anything to do for a planned instance.
func isApplied(n *node, in *instance) bool {
	return in.change != nil && (in.change.Action != NoOp || len(n.resource.Preconditions)+len(n.resource.Postconditions) > 0)
}

func (w *Walk) usesProvider(block *node) bool {
	if slices.ContainsFunc(w.graph.resources, func(n *node) bool { return n.configured == block }) {
		return true
	}
	for _, object := range w.State.Objects {
		if sourceOf(object) == block.source {
			return true
		}
	}
	return false
}
