package plan

import (
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/addr"
	"github.com/hclplay/hclplay/evaluator/internal/diag"
	"github.com/hclplay/hclplay/evaluator/internal/scenario"
	"github.com/hclplay/hclplay/evaluator/internal/state"
)

// planOrphans plans the end of each object that no configured instance is bound to.
func (w *Walk) planOrphans(configured map[string]bool) []*Change {
	var changes []*Change
	for _, stored := range w.prior.objects {
		n, id := w.resourceAt(stored.Addr), stored.ID()
		if configured[id] || w.unsimulated(stored.Addr.Module) {
			continue
		}
		if stray := isStray(stored, n); (stray && !w.selectsStray(stored)) || (!stray && !w.selects(n, stored.Addr)) {
			continue
		}
		if stored.Addr.Resource.Mode != addr.Managed {
			delete(w.state.Objects, id)
			continue
		}
		if n == nil || w.scopeAt(stored.Addr.Module) == nil { // its block has refreshed the others
			w.refresh(stored, func() cty.Value { return w.storedProviderConfig(stored) })
		}
		if object := w.state.Objects[id]; object != nil {
			changes = append(changes, w.planOrphan(object, n))
		}
	}
	return changes
}

// unsimulated reports whether a path goes through a call whose module is not among the files.
func (c *cycle) unsimulated(path addr.Module) bool {
	for depth, step := range path {
		if m := c.moduleAt(path[:depth]); m != nil && m.CallNamed(step.Name) != nil && c.moduleAt(path[:depth+1]) == nil {
			return true
		}
	}
	return false
}

func (w *Walk) planOrphan(object *state.Object, n *node) *Change {
	change := w.changeOf(object, Delete)
	if _, removal := w.removalOf(object.Addr); removal != nil && !removal.Destroy {
		change.Action = Forget
	}
	if object.Deposed == "" {
		change.Reason = w.reasonGone(change, n)
	}
	if n == nil {
		if _, present := w.storedProvider(object); !present {
			w.diags.Add(providerAbsent(object.Addr.String(), object.Provider))
		}
	} else if n.resource.PreventDestroy && object.Deposed == "" && w.Cycle.Action != scenario.Destroy {
		w.diags.Add(cannotDestroy(n.resource, object.Addr.String()))
	}
	if change.Action == Delete {
		change.Provisioners, _ = w.destroyProvisioners(object)
	}
	return change
}

func (w *Walk) reasonGone(change *Change, n *node) Reason {
	s := w.scopeAt(change.Addr.Module)
	switch {
	case n == nil && change.MovedFrom != nil:
		return DeleteNoMoveTarget
	case n == nil:
		return DeleteNoConfig
	case s == nil:
		return DeleteNoModule
	case s.cells[n.slot].keyed != change.Addr.Key.Kind:
		return DeleteWrongKeyKind
	default:
		return [...]Reason{addr.NoKey: DeleteNotEnabled, addr.IntKey: DeleteCountIndex, addr.StringKey: DeleteEachKey}[change.Addr.Key.Kind]
	}
}

// storedProvider returns the provider block that an object was made with. A root module's default
// configuration is present even with no block.
func (w *Walk) storedProvider(object *state.Object) (configured *node, present bool) {
	source := sourceOf(object)
	withoutHost := func(address string) string { return storedSource.ReplaceAllString(address, "provider[$1]") }
	wanted := withoutHost(object.Provider)
	for _, m := range w.graph.modules {
		for _, p := range m.Providers {
			if withoutHost(w.providerAddress(m, m.ProviderSource(p.Ref.Name), p.Ref.Alias)) == wanted {
				return m.byLabel["provider."+p.Ref.String()], true
			}
		}
	}
	return nil, wanted == "provider["+source+"]"
}

func (w *Walk) storedProviderConfig(object *state.Object) cty.Value {
	configured, _ := w.storedProvider(object)
	s := w.root()
	if configured != nil && len(w.scopes[configured.module]) > 0 {
		s = w.scopes[configured.module][0]
	}
	return w.providerConfig(sourceOf(object), configured, s)
}

// destroyProvisioners evaluates those of an object, from its resource block or from its removed block.
func (w *Walk) destroyProvisioners(object *state.Object) ([]Provisioning, diag.List) {
	var m *module
	var made *code
	if n := w.resourceAt(object.Addr); n != nil {
		m, made = n.module, n.code
	} else if holder, removal := w.removalOf(object.Addr); removal != nil {
		m, made = holder, w.compiled(codeKey{removal, nil}, func(c compiler) { c.provisionerBlocks(setting{}, removal.Provisioners) })
	}
	if made == nil || len(made.provisioners) == 0 || object.Tainted || object.Deposed != "" {
		return nil, nil
	}
	// They see only what needs no walk: self, the key, path and terraform.
	e := &evaluation{Walk: w}
	e.Env = w.env
	e.enter(object.Addr.String())
	ctx := w.functionContext(functionModes[w.phase])
	for root, names := range map[string][]string{"path": {"module", "root", "cwd"}, "terraform": {"workspace"}} {
		attrs := map[string]cty.Value{}
		for _, name := range names {
			attrs[name] = e.setting(m, name)
		}
		ctx = with(ctx, root, cty.ObjectVal(attrs))
	}
	key := cty.ObjectVal(map[string]cty.Value{"index": object.Addr.Key.Value(), "key": object.Addr.Key.Value()})
	s := &subject{evaluation: e, ctx: with(with(ctx, "count", key), "each", key)}
	var runs []Provisioning
	e.attempt(diag.Nowhere, func() { runs, _ = s.provision(made.provisioners, object.Value, when(true)) })
	return runs, e.List
}

// planDestroy turns a plan into that of a destroy cycle. The real tools, too, first make an ordinary
// plan, which refreshes the state and can fail.
func (w *Walk) planDestroy(p *Plan) {
	p.Changes, p.Outputs = nil, nil
	if w.destroysNothing() {
		clear(w.state.Outputs)
	}
	spared := w.spared()
	for _, object := range w.state.Sorted() {
		n := w.resourceAt(object.Addr)
		switch {
		case spared[object.ID()]:
		case object.Addr.Resource.Mode != addr.Managed:
			delete(w.state.Objects, object.ID())
		case n != nil && n.resource.PreventDestroy && object.Deposed == "":
			w.diags.Add(cannotDestroy(n.resource, object.Addr.String()))
		default:
			change := w.changeOf(object, Delete)
			change.MovedFrom = nil
			change.Provisioners, _ = w.destroyProvisioners(object)
			p.Changes = append(p.Changes, change)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(w.state.Outputs)) {
		if old := w.state.Outputs[name]; len(w.targets) == 0 {
			p.Outputs = append(p.Outputs, &OutputChange{name, Delete, old.Value, cty.NullVal(cty.DynamicPseudoType), old.Sensitive})
		}
	}
}

// spared returns, by ID, the objects that a targeted destroy leaves: all but the targets and the managed objects that depend on them.
func (w *Walk) spared() map[string]bool {
	if len(w.targets) == 0 {
		return nil
	}
	var changes []*Change
	for _, object := range w.state.Sorted() {
		changes = append(changes, w.changeOf(object, Delete))
	}
	q, spared := w.newSequence(changes), map[string]bool{}
	isTarget := func(i int) bool { return q.steps[i].ends && w.targets.contain(q.steps[i].change.Addr) }
	for i, doomed := range q.behind(isTarget) {
		if c := q.steps[i].change; c != nil && !isTarget(i) {
			spared[c.objectID()] = !doomed || c.Addr.Resource.Mode != addr.Managed
		}
	}
	return spared
}
