package plan

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/addr"
	"github.com/hclplay/hclplay/evaluator/internal/engine"
	"github.com/hclplay/hclplay/evaluator/internal/scenario"
	"github.com/hclplay/hclplay/evaluator/internal/state"
)

// findOverlooked returns, by id, the nodes that the real tool drops from this phase's graph.
func (w *Walk) findOverlooked() []bool {
	var kept func(*node) bool
	switch {
	case w.phase == applying && w.engine.Has(engine.PrunedApply):
		kept = w.matters
	case w.phase == planning && w.destroysNothing():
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

// destroysNothing is true of a destroy with an empty state, before which the real tools make no ordinary plan.
func (c *cycle) destroysNothing() bool {
	return c.Cycle.Action == scenario.Destroy && len(c.State.Objects)+len(c.State.Outputs) == 0
}

// matters reports whether an apply needs a node for its own sake (see local-unused-still-fails.txtar).
func (w *Walk) matters(n *node) bool {
	if n.kind != KindResource {
		return n.kind == KindCheck || n.isRootOutput()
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

// unpruned returns, by id, what a pruned apply still has when it comes to the targets.
func (w *Walk) unpruned() []bool {
	kept := make([]bool, len(w.graph.nodes))
	for _, n := range slices.Backward(w.graph.order) {
		kept[n.id] = kept[n.id] || w.matters(n)
		for _, dep := range n.deps {
			kept[dep.id] = kept[dep.id] || (kept[n.id] && (dep.kind != KindResource || (!n.isRootOutput() && n.kind != kindResult)))
		}
	}
	return kept
}

// findRevived returns, by id, the nodes that -target left out of the plan and that its apply evaluates
// all the same. A pruned apply first drops each unchanged resource that only root outputs read; then it
// takes every output whose remaining resources are all targeted (see target-outputs.txtar).
func (w *Walk) findRevived() []bool {
	if w.targeted == nil || !w.engine.Has(engine.PrunedApply) {
		return nil
	}
	size, kept := len(w.graph.nodes), w.unpruned()
	targeted, untargeted := make([]bool, size), make([]bool, size)
	for _, n := range w.graph.order {
		if n.kind == KindResource {
			targeted[n.id], untargeted[n.id] = !n.excluded && w.targeted.touches(n), n.excluded
		}
		for _, dep := range n.deps {
			targeted[n.id] = targeted[n.id] || (kept[dep.id] && targeted[dep.id])
			untargeted[n.id] = untargeted[n.id] || (kept[dep.id] && untargeted[dep.id])
		}
	}
	revived := make([]bool, size)
	for _, n := range slices.Backward(w.graph.order) {
		revived[n.id] = n.excluded && (revived[n.id] || (n.isRootOutput() && targeted[n.id] && !untargeted[n.id]))
		for _, dep := range n.deps {
			revived[dep.id] = revived[dep.id] || (revived[n.id] && n.kind != KindResource)
		}
	}
	return revived
}

func (n *node) isRootOutput() bool { return n.kind == KindOutput && n.module.parent == nil }

// storedCell returns a resource as the state has it, for an output that is evaluated without it.
func (w *Walk) storedCell(n *node, s *scope) *cell {
	e := &evaluation{Walk: w, node: n, scope: s, cell: &cell{status: Evaluated}}
	e.objects = map[addr.Key]*state.Object{}
	for _, object := range w.prior.byBlock[s.prefix+n.label] {
		if object.Deposed == "" {
			e.objects[object.Addr.Key] = object
		}
	}
	if n.resource.Count != nil {
		e.cell.keyed = addr.IntKey
	} else if n.resource.ForEach != nil {
		e.cell.keyed = addr.StringKey
	}
	repeats, values := e.existing(cty.DynamicVal)
	e.set(gather(e.cell.keyed, func(i int) addr.Key { return repeats[i].key }, values, cty.DynamicVal))
	return e.cell
}
