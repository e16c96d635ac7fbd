package plan

import (
	"slices"

	"github.com/hclplay/hclplay/evaluator/internal/addr"
	"github.com/hclplay/hclplay/evaluator/internal/diag"
	"github.com/hclplay/hclplay/evaluator/internal/engine"
	"github.com/hclplay/hclplay/evaluator/internal/scenario"
)

// A reach is what some nodes depend on in the real graph of an apply. That graph has a node for each
// instance with something to do, and a reference with a key written out leads to that instance alone.
type reach struct {
	whole []bool
	keys  map[*node][]addr.Key
}

func (r *reach) touches(n *node) bool { return r.whole[n.id] || len(r.keys[n]) > 0 }

func (r *reach) has(n *node, key addr.Key) bool {
	return r.whole[n.id] || slices.Contains(r.keys[n], key)
}

// reachOf returns the nodes that start picks, with all that they depend on.
func (w *Walk) reachOf(start func(*node) bool) *reach {
	r := &reach{make([]bool, len(w.graph.nodes)), map[*node][]addr.Key{}}
	for _, n := range slices.Backward(w.graph.order) {
		if r.whole[n.id] = r.whole[n.id] || start(n); !r.touches(n) {
			continue
		}
		for _, dep := range n.deps {
			keys := n.keysInto(dep)
			if len(keys) > 0 && !slices.ContainsFunc(keys, func(key addr.Key) bool { return !w.hasWork(dep, key) }) {
				r.keys[dep] = append(r.keys[dep], keys...)
			} else {
				r.whole[dep.id] = true
			}
		}
	}
	return r
}

// keysInto returns the key of each of a node's references to a resource.
func (n *node) keysInto(dep *node) (keys []addr.Key) {
	for i, l := range n.links {
		if l.target == dep && dep.kind == KindResource {
			keys = append(keys, n.code.uses[i].Key)
		}
	}
	return keys
}

// hasWork reports whether the apply has something to do for the instance with a key, in any instance of its module.
func (w *Walk) hasWork(n *node, key addr.Key) bool {
	return key.Kind != addr.NoKey && slices.ContainsFunc(w.previous.scopes[n.module], func(s *scope) bool {
		return slices.ContainsFunc(s.cells[n.slot].instances, func(in *instance) bool { return in.key == key && isApplied(n, in) })
	})
}

// findCreateFirst returns what is stored with create_before_destroy when it is applied: what a block with
// that setting depends on, unless the apply has pruned that block (see lifecycle-create-first-not-stored.txtar).
func (w *Walk) findCreateFirst() *reach {
	return w.reachOf(func(n *node) bool {
		return n.kind == KindResource && n.resource.CreateBeforeDestroy && (w.matters(n) || !w.engine.Has(engine.PrunedApply))
	})
}

// retarget finds what a targeted apply keeps of its plan. The real
// tools pick by target a second time, and what they then leave out is planned but not done (see
// target-with-nothing-to-do.txtar and target-one-key-of-a-dependency.txtar).
func (w *Walk) retarget(p *Plan) {
	if len(w.targets) == 0 || w.Cycle.Action == scenario.Destroy {
		return
	}
	kept := w.unpruned()
	w.targeted = w.reachOf(func(n *node) bool {
		return n.kind == KindResource && w.targets.name(n) && (kept[n.id] || !w.engine.Has(engine.PrunedApply))
	})
	for _, change := range p.Changes {
		if change.Action != NoOp && w.dropsChange(change) {
			w.diags.Add(diag.Warning(w.resourceAt(change.Addr).decl.Range, "A planned change is not applied",
				"%s is in the plan for the sake of a target, but %s leaves it out of the apply. Make it a target too.", change.Addr, w.engine))
		}
	}
}

// drops reports whether a targeted apply leaves out an instance that is in its plan.
func (w *Walk) drops(n *node, key addr.Key) bool {
	return w.targeted != nil && !n.excluded && !w.targets.name(n) && !w.targeted.has(n, key)
}

func (w *Walk) dropsChange(c *Change) bool {
	n := w.resourceAt(c.Addr)
	return n != nil && w.drops(n, c.Addr.Key) && (c.Action != Delete || !w.targeted.touches(n))
}
