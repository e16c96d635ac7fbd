package simulated

import (
	"maps"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/hclplay/hclplay/evaluator/internal/provider/cloudfile"
	"github.com/hclplay/hclplay/evaluator/internal/provider/normal"
	"github.com/hclplay/hclplay/evaluator/internal/value"
	"github.com/hclplay/hclplay/internal/facts"
)

// governing returns the behaviours that apply to an attribute of an object.
func (k *kind) governing(attribute string, object cty.Value) []*cloudfile.Behaviour {
	var found []*cloudfile.Behaviour
	for _, b := range k.behaviours {
		if b.Names(attribute) && holds(b.When, object) {
			found = append(found, b)
		}
	}
	return found
}

func holds(conditions map[string]cloudfile.Value, object cty.Value) bool {
	for name, want := range conditions {
		got := Attr(object, name)
		if converted, err := convert.Convert(want.Value, got.Type()); err != nil || !value.Same(converted, got) {
			return false
		}
	}
	return true
}

// rules gathers one stage's rules for an attribute of an object.
func (k *kind) rules(attribute string, object cty.Value, stage func(*cloudfile.Behaviour) normal.Rules) normal.Rules {
	var rules normal.Rules
	for _, b := range k.governing(attribute, object) {
		rules = append(rules, stage(b)...)
	}
	return rules
}

func whenPlanned(b *cloudfile.Behaviour) normal.Rules  { return b.Planned }
func whenStored(b *cloudfile.Behaviour) normal.Rules   { return b.Stored }
func whenCompared(b *cloudfile.Behaviour) normal.Rules { return b.Compared }

// rewritten returns a configured value as the provider plans it.
func (p *planner) rewritten(f *field, v cty.Value, prefix string) cty.Value {
	if f.ty.IsMapType() && v.LengthInt() > 0 {
		entries := v.AsValueMap()
		if maps.DeleteFunc(entries, func(_ string, v cty.Value) bool { return v.IsNull() }); len(entries) == 0 {
			return cty.NullVal(f.ty)
		}
		v = cty.MapVal(entries)
	}
	if rewrite := facts.Rewrites[f.Rewrite]; rewrite != nil && Text(v) != "" {
		if _, isJSON := normal.Decode(v.AsString()); isJSON || !facts.RewritesJSON(f.Rewrite) { // Decode guards the stack
			v = cty.StringVal(rewrite(v.AsString()))
		}
	}
	return p.rules(prefix+f.Name, p.config, whenPlanned).Apply(v)
}

// same reports whether the provider sees no change from prior to planned.
func (p *planner) same(f *field, prior, planned cty.Value, prefix string) bool {
	switch {
	case value.Same(prior, planned):
		return true
	case p.Facts.Legacy && empty(prior) && empty(planned):
		return true
	case f.body != nil || prior.IsNull() || planned.IsNull() || !planned.IsWhollyKnown():
		return false
	}
	compared := p.rules(prefix+f.Name, p.config, whenCompared)
	prior, planned = compared.Apply(prior), compared.Apply(planned)
	if f.inferred() {
		return loosely(prior, f.Is(facts.Set)) == loosely(planned, f.Is(facts.Set))
	}
	if prior.Type() == cty.String && planned.Type() == cty.String {
		return p.sameText(f, Text(prior), Text(planned), prefix)
	}
	return value.Same(prior, planned)
}

func (p *planner) sameText(f *field, prior, planned, prefix string) bool {
	if prior == planned || p.anyCase(f, prefix) && strings.EqualFold(prior, planned) {
		return true
	}
	if f.Is(facts.SameJSON) {
		a, aIsJSON := normal.Decode(prior)
		b, bIsJSON := normal.Decode(planned)
		return aIsJSON && bIsJSON && normal.Encode(a) == normal.Encode(b)
	}
	return p.Dialect.Same != nil && p.Dialect.Same(prior, planned)
}

// loosely spells a value with no regard to the types that a real schema would have converted it to:
// 5 is "5", a list is a tuple and a map an object. It sorts the elements of what may be a set.
func loosely(v cty.Value, unordered bool) string {
	rules := normal.Rules{{Path: []string{"**"}, Convert: "string", Sort: unordered, Drop: []string{"null"}}}
	plain, _ := normal.Plain(rules.Apply(cty.TupleVal([]cty.Value{v})))
	return normal.Encode(plain)
}
