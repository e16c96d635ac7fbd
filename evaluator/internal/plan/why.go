package plan

import (
	"context"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/addr"
	"github.com/hclplay/hclplay/evaluator/internal/chance"
	"github.com/hclplay/hclplay/evaluator/internal/config"
	"github.com/hclplay/hclplay/evaluator/internal/expr"
	"github.com/hclplay/hclplay/evaluator/internal/provider"
	"github.com/hclplay/hclplay/evaluator/internal/state"
)

// A Place is one declaration in one instance of its module, in one walk. It is how package explain
// finds its way from a value to those that it was made from. Its ranges are relative to their blocks.
type Place struct {
	walk  *Walk
	node  *node
	scope *scope
	cell  *cell
}

func (w *Walk) place(n *node, s *scope) Place {
	made := s.cells[n.slot]
	if made == nil {
		made = blockedCell
	}
	return Place{w, n, s, made}
}

// Places returns every place of the walk, each after those that it depends on.
func (w *Walk) Places() []Place {
	var places []Place
	for _, n := range w.graph.order {
		for _, s := range w.scopes[n.module] {
			places = append(places, w.place(n, s))
		}
	}
	return places
}

// Walks returns all the walks of the cycle in order, from validation on.
func (w *Walk) Walks() []*Walk { return w.walks }

// At returns the place with a label, such as local.a or a.b, in a module instance.
func (w *Walk) At(module addr.Module, label string) (Place, bool) {
	s := w.scopeAt(module)
	if s == nil || s.module.byLabel[label] == nil {
		return Place{}, false
	}
	return w.place(s.module.byLabel[label], s), true
}

// NewBudget gives what is asked of the walk from now on a budget of its own.
func (w *Walk) NewBudget(ctx context.Context) { w.env.Parser.Meter.Reset(ctx) }

// A Declaration says what a place is. Only the field for its kind is set.
type Declaration struct {
	Kind Kind
	// Label is its address within its module instance, and Address the whole one.
	Label, Address string
	Module         addr.Module
	Tree           *config.Tree
	Range          hcl.Range

	Variable *config.Variable
	Local    *config.Local
	Output   *config.Output
	Call     *config.Call
	Resource *config.Resource
	// Type and Body go with Resource, unless its type is not known.
	Type *provider.Type
	Body *expr.Body
	// Input is true of what stands in for an undeclared reference.
	Input bool
}

// Declaration returns what the place is.
func (p Place) Declaration() Declaration {
	n := p.node
	if n.kind == kindResult {
		n = n.deps[0]
	}
	d := Declaration{
		Kind: n.kind, Label: n.label, Module: p.scope.addr, Tree: n.module.Tree, Range: n.decl.Range, Variable: n.variable,
		Local: n.local, Output: n.output, Call: n.call, Resource: n.resource, Type: n.resourceType, Body: n.code.body, Input: n.input != nil,
	}
	if d.Input {
		d.Label = n.input.name
	}
	d.Address = p.scope.prefix + d.Label
	return d
}

// Walk returns the walk that the place is in.
func (p Place) Walk() *Walk { return p.walk }

// Validating is true of the walk in which every variable and resource is unknown.
func (w *Walk) Validating() bool { return w.phase == validating }

// Refreshing is true of the walk that sees the old state; see engine.RefreshFirst.
func (w *Walk) Refreshing() bool { return w.phase == refreshing }

// Value returns what a reference to the place gives, if it has a value.
func (p Place) Value() (cty.Value, bool) {
	made := p.cell
	if p.node.kind == KindModule {
		made = p.scope.cells[p.node.slot+1]
	}
	if made == nil || made.value == nil {
		return cty.DynamicVal, false
	}
	return *made.value, true
}

// Diagnostics returns the place's own, those that need no evaluation too.
func (p Place) Diagnostics() hcl.Diagnostics {
	return append(hcl.Diagnostics(p.node.problems[:len(p.node.problems):len(p.node.problems)]), p.cell.diags...)
}

// Records returns the evaluations of the place's expressions.
func (p Place) Records() []expr.Record {
	if p.node.kind == kindResult {
		return p.scope.cells[p.node.deps[0].slot].records
	}
	return p.cell.records
}

// Planned returns the same place in the plan, for one in an apply; any other is returned as it is.
func (p Place) Planned() Place {
	if p.scope.planned == nil || p.node.id >= len(p.walk.graph.nodes) || p.walk.graph.nodes[p.node.id] != p.node {
		return p
	}
	return p.walk.previous.place(p.node, p.scope.planned)
}

// Trace evaluates a recorded expression again. It returns nil if that passes a limit.
func (p Place) Trace(r expr.Record) (t *expr.Trace) {
	w := p.walk
	w.env.Disk, w.env.Now = w.Disk, w.Now
	w.env.Enter(chance.Place{Seed: w.Seed, Cycle: w.Index, Address: r.Instance})
	w.env.EnterArgument(r.Site)
	e := &evaluation{Walk: w}
	e.attempt(r.Expr.Range(), func() { t = expr.TraceOf(r.Expr, r.Context) })
	return t
}

// Resolve returns the place that a traversal among the place's expressions names, and the steps that follow.
func (p Place) Resolve(traversal hcl.Traversal) (target Place, rest hcl.Traversal, ok bool) {
	for i, l := range p.node.links {
		u := &p.node.code.uses[i]
		if l.target == nil || u.Traversal[0].SourceRange() != traversal[0].SourceRange() || l.words > len(traversal) {
			continue
		}
		if holder := p.scope.above(l.target.module); holder != nil {
			return p.walk.place(l.target, holder), traversal[l.words:], true
		}
	}
	return Place{}, nil, false
}

// A Reference is one of a place's references to another declaration.
type Reference struct {
	Range hcl.Range
	// Target is the static address of what it names.
	Target string
	// Ordering is true in depends_on and replace_triggered_by.
	Ordering bool
	// InCycle is true if it is part of a reference cycle.
	InCycle bool
}

// References returns what the place refers to.
func (p Place) References() []Reference {
	return p.node.references()
}

func (n *node) references() []Reference {
	var refs []Reference
	for i, l := range n.links {
		target := l.target
		if l.output != nil {
			target = l.output
		}
		if target != nil {
			address := target.address()
			if target.kind == kindResult {
				address = target.deps[0].address()
			}
			u := &n.code.uses[i]
			refs = append(refs, Reference{u.Traversal.SourceRange(), address, u.ordering, n.inCycle > 0 && n.inCycle == target.inCycle})
		}
	}
	return refs
}

// CycleReferences visits each reference that is part of a reference cycle, with the address that holds it.
func (w *Walk) CycleReferences(visit func(cycle int, from string, r Reference)) {
	for _, n := range w.graph.order {
		for _, r := range n.references() {
			if r.InCycle {
				visit(n.inCycle, n.address(), r)
			}
		}
	}
}

// Caller returns the module call that made the place's module instance, and that instance's key.
func (p Place) Caller() (call Place, key addr.Key, ok bool) {
	if p.scope.parent == nil {
		return Place{}, addr.Key{}, false
	}
	return p.walk.place(p.scope.module.call, p.scope.parent), p.scope.repeat.key, true
}

// Keyed says how the instances of a resource or of a module call are told apart.
func (p Place) Keyed() addr.KeyKind { return p.instancesCell().keyed }

func (p Place) instancesCell() *cell {
	if p.node.kind == kindResult {
		return p.scope.cells[p.node.deps[0].slot]
	}
	return p.cell
}

// A Member is one instance of a resource or of a module call.
type Member struct {
	Key addr.Key
	// Value is cty.NilVal for a module's. Change is nil unless the plan has one.
	Value  cty.Value
	Change *Change
}

// Members returns the instances of a resource or of a module call.
func (p Place) Members() []Member {
	var members []Member
	for _, in := range p.instancesCell().instances {
		members = append(members, Member{in.key, in.value, in.change})
	}
	return members
}

// StandsIn reports whether a module call has no module behind it, so that its outputs are unknown or given.
func (p Place) StandsIn() bool { return p.node.call != nil && p.node.child == nil }

// Flag returns what a -var flag or an input gives a root variable, and which of the two it is.
func (p Place) Flag() (text string, isInput, ok bool) {
	if source := p.walk.given[p.node.variable.Name]; p.scope.parent == nil && source != nil && source.expr == nil {
		return source.text, source.isInput, true
	}
	return "", false, false
}

// Stored returns the objects that the cycle started with for a resource, after any moves.
func (p Place) Stored() []*state.Object { return p.walk.prior.byBlock[p.scope.prefix+p.node.label] }

// Awaited returns the first resource with a change that a deferred data source depends on.
func (p Place) Awaited() (Place, bool) {
	for _, n := range p.walk.graph.members(p.node.upstream) {
		for _, s := range p.walk.scopes[n.module] {
			if (n.module != p.node.module || s == p.scope) && p.walk.hasChanges(n, s) {
				return p.walk.place(n, s), true
			}
		}
	}
	return Place{}, false
}
