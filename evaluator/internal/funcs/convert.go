package funcs

import (
	"slices"
	"strconv"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/hclplay/hclplay/evaluator/internal/budget"
)

// few is how many elements go-cty's own conversion is quick for.
const few = 16

// Convert is go-cty's convert.Convert within the budget. That function compares the type of each
// element of a tuple or object with that of every other; this one compares only the distinct types.
func Convert(meter *budget.Meter, v cty.Value, want cty.Type) (cty.Value, error) {
	if want == anyType || v.Type().Equals(want) {
		return v, nil
	}
	bare, marks := v.Unmark()
	if bare.IsKnown() && !bare.IsNull() {
		if converted, ok := convertQuickly(meter, bare, want); ok {
			return converted.WithMarks(marks), nil
		}
	}
	checkNumerals(meter, bare, want)
	spend(meter, 2*callSteps+weigh(bare)*buildSteps*2+unifySteps(bare.Type()))
	if mentions(want, cty.String) || want.HasDynamicTypes() {
		spend(meter, digitSteps(bare))
	}
	return convert.Convert(v, want)
}

func convertQuickly(meter *budget.Meter, v cty.Value, want cty.Type) (cty.Value, bool) {
	switch ty := v.Type(); {
	case ty == cty.Number && want == cty.String:
		digits, ok := SmallInteger(v)
		return cty.StringVal(digits), ok
	case ty.IsListType() && want.Equals(cty.List(anyType)), ty.IsSetType() && want.Equals(cty.Set(anyType)):
		// go-cty would rebuild it, and that takes the marks off null elements.
		return v, v.LengthInt() > few
	case (ty.IsTupleType() || ty.IsListType()) && (want.IsListType() || want.IsSetType()),
		ty.IsObjectType() && want.IsMapType():
		if v.LengthInt() > few {
			return convertElements(meter, v, want)
		}
	}
	return cty.NilVal, false
}

// SmallInteger returns the digits of a whole number that fits in 53 bits, many times faster than
// math/big finds the same ones. The number is known, not null and not marked.
func SmallInteger(v cty.Value) (string, bool) {
	const exact = 1 << 53
	f := v.AsBigFloat()
	n, _ := f.Int64()
	return strconv.FormatInt(n, 10), f.IsInt() && n > -exact && n < exact && (n != 0 || !f.Signbit())
}

// convertElements gives up on whatever is unusual, errors included, and leaves that to go-cty.
func convertElements(meter *budget.Meter, v cty.Value, want cty.Type) (cty.Value, bool) {
	var keys []string
	var elements []cty.Value
	meter.Spend(v.LengthInt() * buildSteps)
	for key, element := range v.Elements() {
		if elements = append(elements, element); want.IsMapType() {
			keys = append(keys, key.AsString())
		}
	}
	elementType, ok := commonType(meter, elements, want)
	if !ok {
		return cty.NilVal, false
	}
	for i, element := range elements {
		converted, err := Convert(meter, element, want.ElementType())
		if err == nil {
			converted, err = Convert(meter, converted, elementType)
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
		spend(meter, weigh(v)*hashSteps)
		return cty.SetVal(elements), true
	}
	byKey := make(map[string]cty.Value, len(keys))
	for i, key := range keys {
		byKey[key] = elements[i]
	}
	return cty.MapVal(byKey), true
}

// commonType finds the element type of a collection by converting one element of each type.
func commonType(meter *budget.Meter, elements []cty.Value, want cty.Type) (cty.Type, bool) {
	if !want.HasDynamicTypes() {
		return want.ElementType().WithoutOptionalAttributesDeep(), true
	}
	samples := oneOfEachType(meter, elements, few+1)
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
	converted, err := Convert(meter, sample, want)
	if err != nil {
		return cty.NilType, false
	}
	return converted.Type().ElementType(), true
}

func oneOfEachType(meter *budget.Meter, values []cty.Value, most int) []cty.Value {
	var samples []cty.Value
	for _, v := range values {
		if len(samples) == most {
			break
		}
		meter.Spend(len(samples) * leaves(v.Type()) * readSteps)
		if !slices.ContainsFunc(samples, func(s cty.Value) bool { return s.Type().Equals(v.Type()) }) {
			samples = append(samples, v)
		}
	}
	return samples
}

// unify returns a type to which all the values can be converted.
func unify(meter *budget.Meter, values []cty.Value) (cty.Type, bool) {
	var types []cty.Type
	for _, sample := range oneOfEachType(meter, values, len(values)) {
		types = append(types, sample.Type())
	}
	if len(types) == 1 {
		return types[0], true
	}
	spend(meter, unifySteps(cty.Tuple(types)))
	ty, _ := convert.UnifyUnsafe(types)
	return ty, ty != cty.NilType
}

// unifySteps is the cost of go-cty's comparing the types of a value's elements in pairs.
func unifySteps(ty cty.Type) float64 { return float64(leaves(ty)) * float64(widest(ty)) }

// leaves counts the primitive types within a type.
func leaves(ty cty.Type) int {
	n := 0
	for _, part := range parts(ty) {
		n += leaves(part)
	}
	return max(n, 1)
}

// widest returns the size of the largest tuple or object within a type.
func widest(ty cty.Type) int {
	all := parts(ty)
	n := len(all)
	for _, part := range all {
		n = max(n, widest(part))
	}
	return n
}

func parts(ty cty.Type) []cty.Type {
	switch {
	case ty.IsCollectionType():
		return []cty.Type{ty.ElementType()}
	case ty.IsTupleType():
		return ty.TupleElementTypes()
	case ty.IsObjectType():
		attrs := make([]cty.Type, 0, len(ty.AttributeTypes()))
		for _, attr := range ty.AttributeTypes() {
			attrs = append(attrs, attr)
		}
		return attrs
	}
	return nil
}

// checkNumerals applies checkNumeral to each string that a conversion would read as a number.
func checkNumerals(meter *budget.Meter, v cty.Value, want cty.Type) {
	if want == cty.Number {
		checkNumeral(meter, v)
	}
	if v, _ = v.Unmark(); !v.IsKnown() || v.IsNull() || !v.CanIterateElements() || !mentions(want, cty.Number) {
		return
	}
	position := 0
	for key, element := range v.Elements() {
		switch {
		case want.IsCollectionType():
			checkNumerals(meter, element, want.ElementType())
		case want.IsTupleType() && position < want.Length():
			checkNumerals(meter, element, want.TupleElementType(position))
		case want.IsObjectType() && isMapping(v.Type()) && want.HasAttribute(key.AsString()):
			checkNumerals(meter, element, want.AttributeType(key.AsString()))
		}
		position++
	}
}

func isMapping(ty cty.Type) bool  { return ty.IsMapType() || ty.IsObjectType() }
func isSequence(ty cty.Type) bool { return ty.IsListType() || ty.IsTupleType() || ty.IsSetType() }
