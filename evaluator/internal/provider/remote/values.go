package remote

import (
	"fmt"
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/hclplay/hclplay/evaluator/internal/diag"
	"github.com/hclplay/hclplay/evaluator/internal/provider"
	"github.com/hclplay/hclplay/evaluator/internal/provider/cloudfile"
	"github.com/hclplay/hclplay/evaluator/internal/provider/simulated"
	"github.com/hclplay/hclplay/evaluator/internal/value"
)

// Check returns an answer with its values converted to a type's, less those that do not suit it.
func Check(a *cloudfile.Answer, t *provider.Type) (*cloudfile.Answer, hcl.Diagnostics) {
	var diags hcl.Diagnostics
	checked := *a
	checked.Values = map[string]cloudfile.Value{}
	for _, name := range slices.Sorted(maps.Keys(a.Values)) {
		v := a.Values[name]
		if !t.Schema.Type().HasAttribute(name) {
			diags = append(diags, diag.Error(v.Range, "Unsupported attribute",
				"%s has no attribute %q.%s", t.Name, name, diag.DidYouMean(name, t.Schema.Names())))
		} else if _, err := fit(v.Value, cty.NullVal(t.Schema.Type().AttributeType(name))); err != nil {
			diags = append(diags, diag.Error(v.Range, "Incorrect attribute value type", "This does not suit %q: %s.", name, err))
		} else {
			checked.Values[name] = v
		}
	}
	return &checked, diags
}

// overlay gives values to an object's attributes. With a plan, it changes only those that the plan left open.
func overlay(object cty.Value, values map[string]cloudfile.Value, planned cty.Value) cty.Value {
	if len(values) == 0 || !exists(object) {
		return object
	}
	changed := map[string]cty.Value{}
	for name, given := range values {
		if !object.Type().HasAttribute(name) || planned != cty.NilVal && planned.GetAttr(name).IsWhollyKnown() {
			continue
		}
		if v, err := fit(given.Value, object.GetAttr(name)); err == nil {
			changed[name] = v
		}
	}
	return value.With(object, changed)
}

// fit converts a given value to the type of the current one. An object need not be whole: it keeps the
// current attributes that it does not give. One object given for a list of them applies to each.
func fit(given, current cty.Value) (cty.Value, error) {
	ty, from := current.Type(), given.Type()
	isObject := from.IsObjectType() || from.IsMapType()
	switch {
	case given.IsNull():
		return cty.NullVal(ty), nil
	case ty.IsObjectType() && isObject:
		return fitObject(given, current)
	case (ty.IsListType() || ty.IsSetType()) && ty.ElementType().IsObjectType() && given.CanIterateElements():
		olds, news := simulated.Elements(current), simulated.Elements(given)
		if isObject {
			news = slices.Repeat([]cty.Value{given}, max(len(olds), 1))
		}
		for i := range news {
			old := cty.NullVal(ty.ElementType())
			if i < len(olds) && (isObject || ty.IsListType()) {
				old = olds[i]
			}
			var err error
			if news[i], err = fit(news[i], old); err != nil {
				return cty.NilVal, err
			}
		}
		given = cty.TupleVal(news)
	}
	return convert.Convert(given, ty)
}

func fitObject(given, current cty.Value) (cty.Value, error) {
	attrs := map[string]cty.Value{}
	for name, ty := range current.Type().AttributeTypes() {
		if attrs[name] = cty.NullVal(ty); current.IsKnown() && !current.IsNull() {
			attrs[name] = current.GetAttr(name)
		}
	}
	parts := given.AsValueMap()
	for _, name := range slices.Sorted(maps.Keys(parts)) {
		old, ok := attrs[name]
		if !ok {
			return cty.NilVal, fmt.Errorf("there is no attribute %q", name)
		}
		var err error
		if attrs[name], err = fit(parts[name], old); err != nil {
			return cty.NilVal, fmt.Errorf("attribute %q: %w", name, err)
		}
	}
	return cty.ObjectVal(attrs), nil
}
