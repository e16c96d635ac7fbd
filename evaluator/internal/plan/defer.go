package plan

import (
	"slices"

	"github.com/hclplay/hclplay/evaluator/internal/addr"
	"github.com/hclplay/hclplay/evaluator/internal/engine"
	"github.com/hclplay/hclplay/evaluator/internal/state"
)

// awaitsChanges reports whether a resource that a data source must wait for has a change in the plan.
//
// It waits for what depends_on names, in its own block or in the calls above it, and for the managed
// resources that it refers to directly; a reference through a local value does not count. With
// conditions it waits for everything that it depends on.
func (w *Walk) awaitsChanges(n *node, s *scope) bool {
	var awaited resourceSet
	// behind holds the nodes of which it waits for all that they depend on.
	var behind []*node
	if n.resource.HasConditions() {
		behind = append(behind, n.deps...)
	}
	for i, l := range n.links {
		ordering := n.code.uses[i].ordering
		switch {
		case l.target == nil || l.target == n:
		case l.target.kind == KindResource && (ordering || !w.engine.Has(engine.RefreshFirst) && l.target.resource.Addr.Mode == addr.Managed):
			awaited.add(l.target)
		case ordering:
			behind = append(behind, l.nodes()...)
		}
	}
	for m := n.module; m.call != nil; m = m.parent {
		for i, l := range m.call.links {
			if m.call.code.uses[i].ordering && l.target != nil {
				behind = append(behind, l.nodes()...)
			}
		}
	}
	for _, other := range behind {
		if awaited.addAll(other.upstream); other.kind == KindResource {
			awaited.add(other)
		}
	}
	if w.phase != refreshing && w.endsStrays(behind) {
		return true
	}
	for _, other := range w.graph.members(awaited) {
		if other.resource.Addr.Mode == n.resource.Addr.Mode {
			continue // a read that waits does not hold up another
		}
		scopes := w.scopes[other.module]
		if other.module == n.module {
			scopes = []*scope{s}
		} else if w.phase != refreshing && w.losesModuleInstance(other) {
			return true
		}
		for _, holder := range scopes {
			if w.phase == refreshing || w.hasChanges(other, holder) {
				return w.phase != refreshing || len(n.resource.DependsOn) > 0
			}
		}
	}
	return false
}

func (l link) nodes() []*node {
	if l.output != nil {
		return []*node{l.target, l.output}
	}
	return []*node{l.target}
}

// endsStrays reports whether some nodes wait for a module that has a managed object with no block (see data-waits-for-a-modules-orphan.txtar).
func (w *Walk) endsStrays(open []*node) bool {
	seen := map[*node]bool{}
	for len(w.prior.strays) > 0 && len(open) > 0 {
		n := open[len(open)-1]
		if open = open[:len(open)-1]; seen[n] {
			continue
		}
		seen[n], open = true, append(open, n.deps...)
		if n.kind == kindResult && slices.ContainsFunc(w.prior.strays[n.child], func(object *state.Object) bool { return object.Addr.Resource.Mode == addr.Managed }) {
			return true
		}
	}
	return false
}

// losesModuleInstance reports whether a managed resource has objects in an instance of its module that has gone.
func (w *Walk) losesModuleInstance(n *node) bool {
	lost := len(w.prior.byNode[n])
	for _, s := range w.scopes[n.module] {
		lost -= len(w.prior.byBlock[s.prefix+n.label])
	}
	return lost > 0 && n.resource.Addr.Mode == addr.Managed
}

func (w *Walk) hasChanges(n *node, s *scope) bool {
	made := s.cells[n.slot]
	if made == nil || made.status != Evaluated {
		return false
	}
	kept := 0
	for _, in := range made.instances {
		if in.change != nil && in.change.Action != NoOp && in.change.Action != Open {
			return true
		}
		if w.prior.state.Objects[s.prefix+n.label+in.key.String()] != nil {
			kept++
		}
	}
	return n.resource.Addr.Mode == addr.Managed && kept < len(w.prior.byBlock[s.prefix+n.label])
}
