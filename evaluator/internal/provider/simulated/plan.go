package simulated

import (
	"regexp"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/provider"
	"github.com/hclplay/hclplay/evaluator/internal/value"
	"github.com/hclplay/hclplay/internal/facts"
)

// A planner plans one instance.
type planner struct {
	*kind
	call   *provider.Call
	config cty.Value
	// zeroed is set within a block of which Quirk.Zeroed holds.
	zeroed bool
}

func (k *kind) plan(c *provider.Call, proposal provider.Proposal) (provider.Planned, []provider.Problem) {
	p := &planner{kind: k, call: c, config: proposal.Config}
	prior := proposal.Prior
	object := p.object(k.body, prior, proposal.Config, "")
	object = p.spellOut(object)
	var derived map[string]cty.Value
	if k.Dialect.Derive != nil {
		derived = k.Dialect.Derive(c, prior, object, k.Facts.Legacy)
	}
	var planned provider.Planned
	if !prior.IsNull() {
		changes := &changes{planner: p}
		for _, f := range k.body.fields {
			if _, isDerived := derived[f.Name]; !isDerived {
				changes.field(f, f.of(prior), f.of(object), nil)
			}
		}
		planned.Replace, planned.Assumed = changes.replace, changes.assumed
		object = p.recompute(prior, object)
	}
	if planned.Object = object; len(derived) > 0 {
		planned.Object = value.With(object, derived)
	}
	return planned, nil
}

var templateHole = regexp.MustCompile(`\{\w+\}`)

// spellOut plans the unknown attributes that follow from known arguments.
func (p *planner) spellOut(object cty.Value) cty.Value {
	for _, f := range p.body.fields {
		if f.Template == "" || f.of(object).IsKnown() || !f.of(p.config).IsNull() {
			continue
		}
		whole := true
		text := templateHole.ReplaceAllStringFunc(f.Template, func(hole string) string {
			part := Text(Attr(object, hole[1:len(hole)-1]))
			whole = whole && part != ""
			return part
		})
		if whole {
			object = value.With(object, map[string]cty.Value{f.Name: cty.StringVal(text)})
		}
	}
	return object
}

// recompute makes unknown what the provider expects an update to change.
func (p *planner) recompute(prior, planned cty.Value) cty.Value {
	unknown := map[string]cty.Value{}
	for _, f := range p.body.fields {
		if len(f.Recomputes) == 0 || value.Same(f.of(prior), f.of(planned)) {
			continue
		}
		for _, other := range p.body.fields {
			if slices.Contains(f.Recomputes, other.Name) && other.unset(other.of(p.config)) {
				unknown[other.Name] = cty.UnknownVal(other.ty)
			}
		}
	}
	if len(unknown) == 0 {
		return planned
	}
	return value.With(planned, unknown)
}

// object plans one block. The prefix is the dotted names of the blocks around its fields.
func (p *planner) object(b *body, prior, config cty.Value, prefix string) cty.Value {
	if config.IsNull() || !config.IsKnown() {
		return config
	}
	attrs := make(map[string]cty.Value, len(b.fields))
	for _, f := range b.fields {
		attrs[f.Name] = p.field(f, !prior.IsNull(), f.of(prior), config, prefix)
	}
	return cty.ObjectVal(attrs)
}

// field plans one field of a configured block.
func (p *planner) field(f *field, exists bool, prior, block cty.Value, prefix string) cty.Value {
	legacy, config := p.Facts.Legacy, value.Attr(block, f.Name)
	planned := config
	switch {
	case f.Is(facts.WriteOnly):
		return cty.NullVal(f.ty)
	case !config.IsKnown():
		return cty.UnknownVal(config.Type())
	case p.ignored(f, prior):
		return prior
	case p.quirk(f, prefix).overlooks(p.config, prior, config):
		if exists {
			return prior
		}
		return f.overlooked()
	case f.unset(config) || legacy && p.passesForUnset(f, exists, config, prefix):
		planned = p.leftUnset(f, exists, prior, block, prefix)
	case f.body != nil:
		planned = p.blocks(f, prior, config, prefix)
	case legacy && !f.inferred() && !config.IsWhollyKnown():
		return cty.UnknownVal(f.ty) // the old SDK cannot hold an unknown within a collection
	case legacy:
		planned = p.rewritten(f, config, prefix)
	}
	if exists && p.same(f, prior, planned, prefix) {
		return prior
	}
	return planned
}

// varies reports whether a variant's argument has its value, be that by default.
func (p *planner) varies(v facts.Variant) bool {
	given := Attr(p.config, v.Argument)
	if given.IsNull() {
		given = p.body.fields[slices.IndexFunc(p.body.fields, func(f *field) bool { return f.Name == v.Argument })].fallback
	}
	return given.IsKnown() && spell(given) == v.Value
}

// ignored reports whether the provider leaves a field as it is, whatever is configured: it does not apply to
// this kind of object, or it is set to what no value means.
func (p *planner) ignored(f *field, prior cty.Value) bool {
	return slices.ContainsFunc(f.Variants, func(v facts.Variant) bool {
		return v.Ignored && p.varies(v) && (v.Argument != f.Name || empty(prior))
	})
}

// passesForUnset reports whether the old SDK takes an empty value for no value.
func (p *planner) passesForUnset(f *field, exists bool, config cty.Value, prefix string) bool {
	if f.ty == cty.String {
		// A comparison that ignores case finds "" unchanged on a new object, so that it never becomes unknown.
		return empty(config) && f.Is(facts.Computed) && (exists || f.Rewrite != "" || !p.anyCase(f, prefix))
	}
	return empty(config) && (f.ty.IsSetType() || f.ty.IsMapType()) && !exists && f.body == nil
}

// leftUnset plans a field that the configuration does not set.
func (p *planner) leftUnset(f *field, exists bool, prior, block cty.Value, prefix string) cty.Value {
	if f.Inherits != "" {
		// With nothing in the provider block, the real provider reads the environment, which we cannot:
		// an object that exists is taken to be where the environment says. An older state does not say where.
		switch setting := Attr(p.call.Config, f.Inherits); {
		case exists && (empty(setting) || empty(prior)):
			return prior
		case !empty(setting):
			return setting
		default:
			return cty.StringVal(p.setting(p.call, f.Inherits))
		}
	}
	if exists && f.body != nil && (f.kept() || p.Seeded && f.Max == 1) && !f.Is(facts.Unknown) {
		// The block stays, but its own arguments are no longer set.
		cleared := f.nested.Map(prior, func(old cty.Value) cty.Value { return p.object(f.body, old, f.body.blank(), prefix+f.Name+".") })
		if f.kept() || value.Same(cleared, prior) {
			return cleared
		}
	}
	computed := f.Is(facts.Unknown) || f.Is(facts.Computed) && (p.Facts.Legacy || f.Default == nil)
	if exists && (computed || f.kept() || p.Seeded && !f.Is(facts.Probed) && f.Default == nil) {
		return prior
	}
	if exists && p.Facts.Legacy && f.ty.IsCollectionType() && f.Default == nil {
		return zero(f.ty) // the old SDK empties a collection, and never makes it null
	}
	return p.byDefault(f, block, prefix)
}

// byDefault plans an unset field that owes nothing to a prior value.
func (p *planner) byDefault(f *field, block cty.Value, prefix string) cty.Value {
	if q := p.quirk(f, prefix); q.Default != nil {
		return q.Default(block)
	}
	if p.zeroed && f.Default == nil && (f.ty == cty.Number || f.ty == cty.Bool || f.Is(facts.Block)) {
		return zero(f.ty)
	}
	for _, v := range f.Variants {
		if p.varies(v) {
			return f.defaultOf(v.Default, v.Unknown)
		}
	}
	return f.fallback
}

func (p *planner) blocks(f *field, prior, config cty.Value, prefix string) cty.Value {
	before, blocks := f.Objects(prior), f.Objects(config)
	q, prefix := p.quirk(f, prefix), prefix+f.Name+"."
	used := make([]bool, len(before))
	p.call.Meter.Spend(len(blocks) * len(f.body.fields))
	for i, block := range blocks {
		old := cty.NullVal(block.Type())
		if f.Is(facts.Set) {
			// An element of a set has no identity: it continues the prior one that it would leave unchanged.
			for j := range before {
				if !used[j] && p.continues(f.body, before[j], block, prefix) {
					old, used[j] = before[j], true
					break
				}
			}
		} else if i < len(before) {
			old = before[i]
		}
		within := *p
		within.zeroed = p.zeroed || q.Zeroed != nil && old.IsNull() && q.Zeroed(block)
		if blocks[i] = within.object(f.body, old, block, prefix); q.Derive != nil && block.IsKnown() && !block.IsNull() {
			blocks[i] = value.With(blocks[i], q.Derive(p.call, old, blocks[i]))
		}
	}
	return f.nested.Gather(blocks)
}

// continues reports whether planning a block from a prior one would change nothing.
func (p *planner) continues(b *body, prior, config cty.Value, prefix string) bool {
	if prior.IsNull() || config.IsNull() || !config.IsKnown() {
		return false
	}
	for _, f := range b.fields {
		p.call.Meter.Spend(comparisonSteps)
		if old := f.of(prior); !value.Same(p.field(f, true, old, config, prefix), old) {
			return false
		}
	}
	return true
}

// comparisonSteps is the cost of planning one field.
const comparisonSteps = 20
