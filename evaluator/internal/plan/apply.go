package plan

import (
	"encoding/hex"
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/addr"
	"github.com/hclplay/hclplay/evaluator/internal/diag"
	"github.com/hclplay/hclplay/evaluator/internal/provider"
	"github.com/hclplay/hclplay/evaluator/internal/state"
	"github.com/hclplay/hclplay/evaluator/internal/value"
)

// applier is what only an applying walk has.
type applier struct {
	// undestroyed holds the static addresses of blocks with an object that could not be destroyed.
	undestroyed map[string]bool
}

// apply carries out a plan in the order that the real graph imposes: first what is destroyed before
// anything is made, then the walk, and last what create_before_destroy keeps until its successor exists.
func (c *cycle) apply(planned *Walk, p *Plan) *Walk {
	w := c.newWalk(applying, planned)
	w.state, w.root().planned, w.undestroyed = planned.state.Clone(), planned.root(), map[string]bool{}
	var first, last []*state.Object
	for _, change := range p.Changes {
		object := w.state.Objects[(&state.Object{Addr: change.Addr, Deposed: change.Deposed}).ID()]
		switch {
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
// A reference with a key written out waits for that instance alone, and a resource waits only for those
// of its own module's instance (see apply-failure-keeps-the-rest.txtar).
func (w *Walk) waitsOn(n *node, s *scope, dep *node) bool {
	if n.kind == KindScratch || dep.kind != KindResource {
		return n.kind != KindScratch
	}
	scopes := w.scopes[dep.module]
	if n.kind == KindResource && dep.module == n.module {
		scopes = []*scope{s}
	}
	var keys []addr.Key
	for i, l := range n.links {
		if l.target == dep {
			keys = append(keys, n.code.uses[i].Key)
		}
	}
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

func (e *evaluation) gatherPlanned(inputs []any) []any {
	planned := e.scope.planned.cells[e.node.slot]
	e.planned = make(map[addr.Key]*instance, len(planned.instances))
	for _, in := range planned.instances {
		e.planned[in.key] = in
		if in.change != nil && in.change.ImportID != "" {
			e.objects[in.key] = e.state.Objects[in.change.Addr.String()]
		}
	}
	// What could not be destroyed holds up its own block, and the blocks that it depends on or that depend on it.
	e.deferred = e.undestroyed[e.node.address()] || slices.ContainsFunc(e.dependencies, func(block string) bool { return e.undestroyed[block] })
	return append(inputs, planned, e.deferred)
}

func (s *subject) applyManaged() {
	planned := s.planned[s.key]
	if planned == nil || planned.change == nil || planned.change.Action == NoOp {
		s.keep()
		_ = s.preconditions() && s.postconditions()
		return
	}
	if s.deferred {
		s.cell.status, s.instance.failed = Blocked, true
		return
	}
	// The old object is deposed first, and stays so if its successor cannot be evaluated.
	if planned.change.Action == CreateThenDelete {
		deposed := *s.object
		deposed.Deposed, s.deposed = hex.EncodeToString(s.place.Draw("deposed", 0).Bytes(4)), &deposed
	}
	if !s.preconditions() {
		return
	}
	c, ok := s.configuration()
	if !ok {
		return
	}
	if !value.Known(c.value) {
		s.deposed = nil
		s.cannotApply()
		return
	}
	s.change = planned.change
	if s.change.Action == Update {
		ok = s.update(c)
	} else {
		ok = s.create(c)
	}
	_ = ok && s.postconditions()
}

// cannotApply passes over an instance whose configuration holds an unknown that no apply will resolve.
func (s *subject) cannotApply() {
	s.Add(diag.NotSimulated(s.node.resource.Range, "applying an unknown value",
		"An argument depends on an unknown input or on something that is not simulated, so %s is left as it was.", s.Instance))
	s.keep()
}

func (s *subject) update(c configured) bool {
	before := value.Bare(s.object.Value)
	c.marks = s.ignoredMarks(c)
	planned, ok := s.replan(before, c)
	if !ok {
		return false
	}
	after := planned
	if equal(before, planned) { // the unknowns came out as they were, or only sensitivity changed
		after = before
	} else if s.ty.Update != nil {
		var problems []provider.Problem
		if after, problems = s.ty.Update(s.call(), before, planned, c.value); !s.report(problems) {
			return false
		}
	}
	ok = s.checkResult(planned, after)
	s.settle(after, c, false)
	return ok
}

func (s *subject) create(c configured) bool {
	planned, ok := s.replan(cty.NullVal(s.ty.Schema.Type()), c)
	if !ok {
		return false
	}
	after, problems := s.ty.Create(s.call(), planned, c.value)
	ok = s.report(problems)
	if after == cty.NilVal || after.IsNull() {
		s.deposed = nil
		return false
	}
	ok = ok && s.checkResult(planned, after)
	if s.settle(after, c, !ok); ok {
		if _, ok = s.provision(s.node.code.provisioners, s.value, when(false)); !ok {
			s.settle(after, c, true)
		}
	}
	return ok
}

// replan plans the instance again now that its configuration is known, and holds that to the first plan.
func (s *subject) replan(prior cty.Value, c configured) (cty.Value, bool) {
	planned, ok := s.propose(prior, c.value)
	if ok && !prior.IsNull() && len(changedPaths(planned.Replace, prior, planned.Object)) > 0 {
		s.Error(diag.Nowhere, "Provider produced inconsistent final plan", "The plan was to update %s, and now it needs replacing.", s.Instance)
		return planned.Object, false
	}
	if ok && !s.ty.Legacy {
		if path, differs := departure(value.Bare(s.change.After), planned.Object, nil); differs {
			s.Error(diag.Nowhere, "Provider produced inconsistent final plan", "%s%s is not what the plan said it would be.", s.Instance, value.PathText(path))
			ok = false
		}
	}
	return planned.Object, ok
}

func (s *subject) checkResult(planned, after cty.Value) bool {
	path, differs := departure(planned, withoutWriteOnly(s.ty.Schema, after), nil)
	if differs && !s.ty.Legacy {
		s.Error(diag.Nowhere, "Provider produced inconsistent result after apply", "%s%s is not what the plan said it would be.", s.Instance, value.PathText(path))
		return false
	}
	return true
}

func (s *subject) settle(after cty.Value, c configured, tainted bool) {
	s.value = remarked(s.ty.Schema, withoutWriteOnly(s.ty.Schema, cty.UnknownAsNull(after)), c.marks)
	s.stored = s.newObject(s.value, tainted)
}

// departure finds a part that was known in a planned value and is something else in the actual one.
func departure(planned, actual cty.Value, path cty.Path) (cty.Path, bool) {
	switch ty := planned.Type(); {
	case value.Known(planned):
		return path, !equal(planned, actual)
	case !planned.IsKnown() || ty.IsSetType():
		return nil, false
	case ty.IsObjectType():
		for _, name := range slices.Sorted(maps.Keys(ty.AttributeTypes())) {
			if found, differs := departure(planned.GetAttr(name), valueAt(actual, cty.GetAttrPath(name)), path.GetAttr(name)); differs {
				return found, true
			}
		}
	default:
		for key, element := range planned.Elements() {
			if found, differs := departure(element, valueAt(actual, cty.IndexPath(key)), path.Index(key)); differs {
				return found, true
			}
		}
	}
	return nil, false
}
