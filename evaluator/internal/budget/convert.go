package budget

import (
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/hclplay/hclplay/evaluator/internal/value"
)

// few is how many elements go-cty's own conversion is quick for.
const few = 16

// conversionSteps is for go-cty to find out how to make any conversion.
const conversionSteps = 200

// Convert is go-cty's convert.Convert within the budget. That function compares the type of each
// element of a tuple or object with that of every other; this one compares only the distinct types.
func (m *Meter) Convert(v cty.Value, want cty.Type) (cty.Value, error) {
	if want == cty.DynamicPseudoType || v.Type().Equals(want) {
		return v, nil
	}
	bare, marks := v.Unmark()
	if bare.IsKnown() && !bare.IsNull() {
		if want.IsSetType() {
			m.crowd(bare)
		}
		if converted, ok := m.convertQuickly(bare, want); ok {
			return converted.WithMarks(marks), nil
		}
	}
	m.CheckNumerals(bare, want)
	m.Estimate(conversionSteps + Weigh(bare)*BuildSteps*2)
	m.Pair(bare.Type())
	if value.Mentions(want, cty.String) || want.HasDynamicTypes() {
		m.Spend(value.Measure(bare, Weight).Digits)
	}
	return convert.Convert(v, want)
}

func (m *Meter) convertQuickly(v cty.Value, want cty.Type) (cty.Value, bool) {
	switch ty := v.Type(); {
	case ty == cty.Number && want == cty.String:
		digits, ok := value.SmallInteger(v)
		return cty.StringVal(digits), ok
	case ty.IsListType() && want.Equals(cty.List(cty.DynamicPseudoType)), ty.IsSetType() && want.Equals(cty.Set(cty.DynamicPseudoType)):
		// go-cty would rebuild it, and that takes the marks off null elements.
		return v, v.LengthInt() > few
	case (ty.IsTupleType() || ty.IsListType()) && (want.IsListType() || want.IsSetType()),
		ty.IsObjectType() && want.IsMapType():
		if v.LengthInt() > few || (!want.HasDynamicTypes() && isWide(ty)) {
			return m.convertElements(v, want)
		}
	case ty.IsObjectType() && want.IsObjectType() && isWide(ty):
		return m.convertAttributes(v, want)
	}
	return cty.NilVal, false
}

// isWide reports whether a type holds a long tuple.
func isWide(ty cty.Type) bool {
	const long = 200
	for part := range value.Parts(ty) {
		if (part.IsTupleType() && part.Length() > long) || isWide(part) {
			return true
		}
	}
	return false
}

// convertAttributes converts each attribute on its own, which leaves go-cty nothing slow to do.
func (m *Meter) convertAttributes(v cty.Value, want cty.Type) (cty.Value, bool) {
	attrs := v.AsValueMap()
	for _, name := range slices.Sorted(maps.Keys(attrs)) {
		if want.HasAttribute(name) {
			converted, err := m.Convert(attrs[name], want.AttributeType(name))
			if err != nil {
				return cty.NilVal, false
			}
			attrs[name] = converted
		}
	}
	m.Estimate(Weigh(v) * BuildSteps)
	converted, err := convert.Convert(cty.ObjectVal(attrs), want)
	return converted, err == nil
}

// convertElements gives up on whatever is unusual, errors included, and leaves that to go-cty.
func (m *Meter) convertElements(v cty.Value, want cty.Type) (cty.Value, bool) {
	var keys []string
	var elements []cty.Value
	m.Spend(v.LengthInt() * BuildSteps)
	for key, element := range v.Elements() {
		if elements = append(elements, element); want.IsMapType() {
			keys = append(keys, key.AsString())
		}
	}
	elementType, ok := m.elementType(elements, want)
	if !ok {
		return cty.NilVal, false
	}
	for i, element := range elements {
		converted, err := m.Convert(element, want.ElementType())
		if err == nil {
			converted, err = m.Convert(converted, elementType)
		}
		if err != nil || !converted.Type().Equals(elementType) {
			return cty.NilVal, false
		}
		elements[i] = converted
	}
	switch {
	case want.IsListType():
		return cty.ListVal(elements), true
	case want.IsSetType():
		m.Estimate(Weigh(v) * HashSteps)
		return cty.SetVal(elements), true
	}
	byKey := make(map[string]cty.Value, len(keys))
	for i, key := range keys {
		byKey[key] = elements[i]
	}
	return cty.MapVal(byKey), true
}

// elementType finds the element type of a collection by converting one element of each type.
func (m *Meter) elementType(elements []cty.Value, want cty.Type) (cty.Type, bool) {
	if !want.HasDynamicTypes() {
		return want.ElementType().WithoutOptionalAttributesDeep(), true
	}
	samples := m.oneOfEachType(elements, few+1)
	if len(samples) > few {
		return cty.NilType, false
	}
	sample := cty.TupleVal(samples)
	if want.IsMapType() {
		byKey := map[string]cty.Value{}
		for i, s := range samples {
			byKey[string(rune('a'+i))] = s
		}
		sample = cty.ObjectVal(byKey)
	}
	converted, err := m.Convert(sample, want)
	if err != nil {
		return cty.NilType, false
	}
	return converted.Type().ElementType(), true
}

func (m *Meter) oneOfEachType(values []cty.Value, most int) []cty.Value {
	var samples []cty.Value
	for _, v := range values {
		if len(samples) == most {
			break
		}
		m.Spend(len(samples) * value.ShapeOf(v.Type(), Weight).Weight * ReadSteps)
		if !slices.ContainsFunc(samples, func(s cty.Value) bool { return s.Type().Equals(v.Type()) }) {
			samples = append(samples, v)
		}
	}
	return samples
}

// CommonType returns a type to which all the values can be converted.
func (m *Meter) CommonType(values []cty.Value) (cty.Type, bool) {
	var types []cty.Type
	for _, sample := range m.oneOfEachType(values, len(values)) {
		types = append(types, sample.Type())
	}
	if len(types) == 1 {
		return types[0], true
	}
	m.Pair(types...)
	ty, _ := convert.UnifyUnsafe(types)
	return ty, ty != cty.NilType
}

// CheckNumerals checks each string that a conversion would read as a number.
func (m *Meter) CheckNumerals(v cty.Value, want cty.Type) {
	if want == cty.Number {
		m.CheckNumeral(v)
	}
	if v, _ = v.Unmark(); !v.IsKnown() || v.IsNull() || !v.CanIterateElements() || !value.Mentions(want, cty.Number) {
		return
	}
	position := 0
	for key, element := range v.Elements() {
		switch {
		case want.IsCollectionType():
			m.CheckNumerals(element, want.ElementType())
		case want.IsTupleType() && position < want.Length():
			m.CheckNumerals(element, want.TupleElementType(position))
		case want.IsObjectType() && (v.Type().IsMapType() || v.Type().IsObjectType()) && want.HasAttribute(key.AsString()):
			m.CheckNumerals(element, want.AttributeType(key.AsString()))
		}
		position++
	}
}

// Weigh returns what a value weighs as a tree, for an estimate. It stops counting past Weight.
func Weigh(v cty.Value) float64 { return float64(value.Measure(v, Weight).Weight) }
