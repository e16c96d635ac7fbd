package plan

import (
	"maps"
	"slices"

	"github.com/hclplay/hclplay/evaluator/internal/addr"
	"github.com/hclplay/hclplay/evaluator/internal/diag"
	"github.com/hclplay/hclplay/evaluator/internal/engine"
	"github.com/hclplay/hclplay/evaluator/internal/state"
	"github.com/hclplay/hclplay/evaluator/internal/value"
)

// applier is what only an applying walk has.
type applier struct {
	// undestroyed holds the static addresses of blocks with an object that could not be destroyed.
	undestroyed map[string]bool
	// destroyed is true while outputs are evaluated after a destroy; see engine.OutputsAfterDestroy.
	destroyed bool
	// targeted is nil unless there are targets.
	targeted, createFirst *reach
}

// apply carries out a plan in the order that the real graph imposes: first what is destroyed before
// anything is made, then the walk, and last what create_before_destroy keeps until its successor exists.
func (c *cycle) apply(planned *Walk, p *Plan) *Walk {
	w := c.newWalk(applying, planned)
	w.state, w.root().planned, w.undestroyed = planned.state.Clone(), planned.root(), map[string]bool{}
	w.createFirst = w.findCreateFirst()
	w.retarget(p)
	var first, last []*state.Object
	for _, change := range p.Changes {
		object := w.state.Objects[(&state.Object{Addr: change.Addr, Deposed: change.Deposed}).ID()]
		switch {
		case w.targeted != nil && w.dropsChange(change):
		case change.Action == Read && change.Reason != ReadForCheck && object != nil:
			delete(w.state.Objects, object.ID()) // the old answer is gone even if the apply never gets to the new one
		case change.Action == Forget:
			delete(w.state.Objects, object.ID())
		case change.Action == Delete && !p.Destroy && (object.CreateBeforeDestroy || object.Deposed != ""):
			last = append(last, object)
		case change.Action == Delete || change.Action == DeleteThenCreate:
			first = append(first, object)
		}
	}
	for _, change := range p.Outputs {
		if change.Action == Delete {
			delete(w.state.Outputs, change.Name)
		}
	}
	w.destroy(first)
	if p.Destroy {
		if w.destroyed = w.engine.Has(engine.OutputsAfterDestroy) && !p.Targeted; w.destroyed {
			w.visitAll()
		}
		w.scopes, w.root().planned = planned.scopes, nil
	} else {
		w.visitAll()
		w.storeOutputs()
		w.eachCell(KindResource, func(_ *node, _ *scope, made *cell) {
			for _, in := range made.instances {
				if in.deposed != nil {
					last = append(last, in.deposed)
				}
			}
		})
		w.destroy(slices.DeleteFunc(last, w.stillNeeded))
	}
	if !maps.Equal(w.state.Objects, c.State.Objects) || !maps.EqualFunc(w.state.Outputs, c.State.Outputs, sameOutput) {
		w.state.Serial++
	}
	return w
}

func sameOutput(a, b state.Output) bool {
	return a.Sensitive == b.Sensitive && a.Value.RawEquals(b.Value)
}

// stillNeeded reports whether a change that was to come before an object's end did not succeed:
// that of its own block, or of one that depends on it.
func (w *Walk) stillNeeded(object *state.Object) bool {
	block := object.Addr.Static()
	needed := false
	w.previous.eachCell(KindResource, func(n *node, s *scope, made *cell) {
		if !w.troubled[n.id] && w.scopeAt(s.addr) != nil {
			return
		}
		for _, in := range made.instances {
			if in.change == nil || in.change.Action == NoOp || w.succeeded(n, s.addr, in.key) {
				continue
			}
			old := w.prior.state.Objects[in.change.Addr.String()]
			own := w.resourceAt(object.Addr)
			needed = needed || in.change.Addr.Compare(object.Addr) == 0 || (own != nil && n.upstream.has(own)) ||
				(old != nil && slices.Contains(old.Dependencies, block))
		}
	})
	return needed
}

func (w *Walk) succeeded(n *node, module addr.Module, key addr.Key) bool {
	s := w.scopeAt(module)
	return s != nil && slices.ContainsFunc(s.cells[n.slot].instances, func(in *instance) bool { return in.key == key && !in.failed })
}

// destroy ends objects, each before those that it depends on. One that fails keeps those alive.
func (w *Walk) destroy(objects []*state.Object) {
	// Dependencies are stored in full, so an object has more of them than any that it depends on.
	slices.SortStableFunc(objects, func(a, b *state.Object) int { return len(b.Dependencies) - len(a.Dependencies) })
	kept := map[string]bool{}
	for _, object := range objects {
		if block := object.Addr.Static(); kept[block] || !w.destroyObject(object) {
			w.undestroyed[block] = true
			for _, dependency := range object.Dependencies {
				kept[dependency] = true
			}
		}
	}
}

func (w *Walk) destroyObject(object *state.Object) bool {
	if _, problems := w.destroyProvisioners(object); !w.diags.Add(problems...) {
		return false
	}
	if object.Type.Delete != nil {
		e := &evaluation{Walk: w}
		e.attempt(diag.Nowhere, func() {
			call := w.providerCall(object.Addr, w.previous.storedProviderConfig(object))
			e.reportFor(object, object.Type.Delete(call, value.Bare(object.Value)))
		})
		if !w.diags.Add(e.List...) {
			return false
		}
	}
	delete(w.state.Objects, object.ID())
	return true
}

// waitsOn reports whether a node cannot be applied in a scope, now that a dependency has failed somewhere.
// A reference with a key written out waits for that instance alone (see
// apply-failure-keeps-the-rest.txtar).
func (w *Walk) waitsOn(n *node, s *scope, dep *node) bool {
	if n.kind == KindScratch || dep.kind != KindResource {
		return n.kind != KindScratch
	}
	scopes := w.scopes[dep.module]
	if n.kind == KindResource && dep.module == n.module && w.engine.Has(engine.ModulesFailApart) {
		scopes = []*scope{s}
	}
	keys := n.keysInto(dep)
	return slices.ContainsFunc(scopes, func(holder *scope) bool {
		return holder.cells[dep.slot].status != Evaluated && (len(keys) == 0 || slices.ContainsFunc(keys, func(key addr.Key) bool {
			return key.Kind == addr.NoKey || !holder.applied(dep, key)
		}))
	})
}

// applied reports whether the apply had something to do for an instance, and did it.
func (s *scope) applied(n *node, key addr.Key) bool {
	return s.planned != nil &&
		slices.ContainsFunc(s.planned.cells[n.slot].instances, func(in *instance) bool { return in.key == key && isApplied(n, in) }) &&
		slices.ContainsFunc(s.cells[n.slot].instances, func(in *instance) bool { return in.key == key && !in.failed })
}
