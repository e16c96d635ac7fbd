package plan

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/addr"
	"github.com/hclplay/hclplay/evaluator/internal/diag"
	"github.com/hclplay/hclplay/evaluator/internal/scenario"
	"github.com/hclplay/hclplay/evaluator/internal/state"
)

// planOrphans plans the end of a block's objects that none of its instances is bound to. A fault in that is the
// block's own, and holds up the checks behind it (see plan-errors-that-meet.txtar).
func (w *Walk) planOrphans(n *node) {
	if len(w.prior.byNode[n]) == 0 || w.exhausted || (n.module.call != nil && w.isTroubled(n.module.call)) {
		return
	}
	cells, bound := map[string]*cell{}, map[*state.Object]bool{}
	for _, s := range w.scopes[n.module] {
		made, keys := s.cells[n.slot], map[addr.Key]bool{}
		cells[s.prefix] = made
		for _, in := range made.instances {
			keys[in.key] = true
		}
		for _, object := range w.prior.byBlock[s.prefix+n.label] {
			bound[object] = keys[object.Addr.Key] || (made.status != Evaluated && (len(keys) == 0 || made.overran))
		}
	}
	for _, stored := range w.prior.byNode[n] {
		if bound[stored] || stored.Deposed != "" || !w.selects(n, stored.Addr) {
			continue
		}
		made := cells[stored.Addr.Module.Prefix()]
		change := w.planOrphan(stored, made != nil)
		if change == nil {
			continue
		}
		if change.Reason = reasonGone(change.Addr.Key, made); n.resource.PreventDestroy && w.Cycle.Action != scenario.Destroy {
			w.diags.Add(cannotDestroy(n.resource, change.Addr.String()))
			w.trouble(n)
		}
	}
}

// planStrays plans the end of each object that is deposed, or whose block has gone.
func (w *Walk) planStrays() {
	for _, stored := range w.prior.objects {
		n := w.resourceAt(stored.Addr)
		if !isStray(stored, n) || w.unsimulated(stored.Addr.Module) || !w.selectsStray(stored) {
			continue
		}
		switch change := w.planOrphan(stored, n != nil && w.scopeAt(stored.Addr.Module) != nil); {
		case change == nil || change.Deposed != "":
		case change.MovedFrom != nil:
			change.Reason = DeleteNoMoveTarget
		default:
			change.Reason = DeleteNoConfig
		}
	}
}

// checkStoredProviders reports objects that have lost their provider block along with their own. The real tools then make no plan.
func (c *cycle) checkStoredProviders() {
	for _, object := range c.prior.byNode[nil] {
		if object.Addr.Resource.Mode == addr.Managed && !c.unsimulated(object.Addr.Module) {
			if _, present := c.storedProvider(object); !present {
				c.diags.Add(providerAbsent(object.Addr.String(), object.Provider))
			}
		}
	}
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

// planOrphan returns nil for a data source, and for an object that has vanished by itself.
func (w *Walk) planOrphan(stored *state.Object, refreshed bool) *Change {
	if stored.Addr.Resource.Mode != addr.Managed {
		delete(w.state.Objects, stored.ID())
	} else if !refreshed {
		w.refresh(stored, func() cty.Value { return w.storedProviderConfig(stored) })
	}
	object := w.state.Objects[stored.ID()]
	if object == nil {
		return nil
	}
	change := w.deletionOf(object)
	if _, removal := w.removalOf(object.Addr); removal != nil && !removal.Destroy {
		change.Action = Forget
	} else {
		change.Provisioners, _ = w.destroyProvisioners(object)
	}
	w.orphans = append(w.orphans, change)
	return change
}

// reasonGone takes the block's cell in the object's instance of its module, or nil if that instance has gone.
func reasonGone(key addr.Key, made *cell) Reason {
	switch {
	case made == nil:
		return DeleteNoModule
	case made.keyed != key.Kind:
		return DeleteWrongKeyKind
	default:
		return [...]Reason{addr.NoKey: DeleteNotEnabled, addr.IntKey: DeleteCountIndex, addr.StringKey: DeleteEachKey}[key.Kind]
	}
}

// storedProvider returns the provider block that an object was made with. A root module's default
// configuration is present even with no block.
func (c *cycle) storedProvider(object *state.Object) (configured *node, present bool) {
	source := sourceOf(object)
	withoutHost := func(address string) string { return storedSource.ReplaceAllString(address, "provider[$1]") }
	wanted := withoutHost(object.Provider)
	for _, m := range c.graph.modules {
		for _, p := range m.Providers {
			if withoutHost(c.providerAddress(m, m.ProviderSource(p.Ref.Name), p.Ref.Alias)) == wanted {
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
