package budget

import (
	"strconv"

	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/value"
)

// WithDefaults fills in the defaults of optional attributes, once it has checked how large that makes the value.
func (m *Meter) WithDefaults(v cty.Value, defaults *typeexpr.Defaults) cty.Value {
	if defaults == nil || v.IsNull() {
		return v
	}
	added := 0
	if addDefaults(v, defaults, &added); added > Weight {
		m.tooLarge()
	}
	m.Afford(float64(added * BuildSteps))
	return defaults.Apply(v)
}

// addDefaults adds up the weight that defaults bring, and gives up once that has passed the limit.
func addDefaults(v cty.Value, d *typeexpr.Defaults, added *int) {
	if v, _ = v.Unmark(); d == nil || *added > Weight || !v.IsKnown() || v.IsNull() || !v.CanIterateElements() {
		return
	}
	given, position := map[string]bool{}, 0
	for key, element := range v.Elements() {
		name := ""
		if d.Type.IsTupleType() {
			name = strconv.Itoa(position)
		} else if d.Type.IsObjectType() && !v.Type().IsSetType() && key.Type() == cty.String {
			name = key.AsString()
		}
		given[name], position = !element.IsNull(), position+1
		addDefaults(element, d.Children[name], added)
	}
	for name, fallback := range d.DefaultValues {
		if !given[name] {
			*added += value.Measure(fallback, Weight).Weight
			addDefaults(fallback, d.Children[name], added)
		}
	}
}
