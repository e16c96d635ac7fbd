package budget

import (
	"math"

	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/value"
)

// What go-cty's own work costs, in steps. BenchmarkStep in package funcs compares them with the time taken.
const (
	// ReadSteps is for passing over one unit of a value's weight.
	ReadSteps = 12
	// BuildSteps is for making one element of a value.
	BuildSteps = 50
	// HashSteps is for hashing one unit of weight, as go-cty does to store or to order a set's member.
	HashSteps = 200
)

// Estimate is Spend for a product, which is a float so that it cannot overflow.
func (m *Meter) Estimate(steps float64) { m.Spend(int(min(steps, NodeSteps+1))) }

// Order charges for putting a value in order if it is a set, which go-cty does for every pass over one.
func (m *Meter) Order(v cty.Value) {
	if !v.Type().IsSetType() {
		return
	}
	weight, comparison := Weigh(v), float64(HashSteps)
	if v.Type().ElementType().IsPrimitiveType() {
		comparison = 2 * ReadSteps
	}
	m.Estimate(weight * math.Log2(weight) * comparison)
}

// Pair charges for go-cty's finding one type for the elements of tuples and objects of these types,
// for which it compares each element's type with that of every other.
func (m *Meter) Pair(types ...cty.Type) {
	weight, width := 0.0, 0.0
	for _, ty := range types {
		shape := value.ShapeOf(ty, typeWeight)
		weight, width = weight+float64(shape.Weight), width+float64(shape.Width)
	}
	m.Estimate(weight * (width + 2))
}

// Unify charges for go-cty's finding one type for two, as it does for the results of a conditional.
func (m *Meter) Unify(a, b cty.Type) {
	switch {
	case a.IsPrimitiveType() || b.IsPrimitiveType() || a == cty.DynamicPseudoType || b == cty.DynamicPseudoType:
		m.Spend(ReadSteps)
	case a.IsTupleType() && b.IsTupleType() && a.Length() == b.Length():
		for i, element := range a.TupleElementTypes() {
			m.Unify(element, b.TupleElementType(i))
		}
	case a.IsObjectType() && b.IsObjectType() && sameNames(a, b):
		for name, attr := range a.AttributeTypes() {
			m.Unify(attr, b.AttributeType(name))
		}
	default:
		m.Pair(a, b)
	}
}

func sameNames(a, b cty.Type) bool {
	others := b.AttributeTypes()
	for name := range a.AttributeTypes() {
		if _, ok := others[name]; !ok {
			return false
		}
	}
	return len(a.AttributeTypes()) == len(others)
}

// Compare charges for go-cty's comparing a value with another. It compares fractions by their digits.
func (m *Meter) Compare(v cty.Value, s value.Survey) {
	if m.Estimate(float64(s.Weight) * float64(s.Depth+2) * 3 * ReadSteps); s.Fraction {
		m.Spend(s.Digits)
	}
	m.Order(v)
}

// CheckNumeral refuses a string that is about to be read as a number, if that number is past the limit.
func (m *Meter) CheckNumeral(v cty.Value) {
	if v, _ = v.Unmark(); v.Type() == cty.String && v.IsKnown() && !v.IsNull() && HugeNumber(v.AsString()) {
		m.NumberOutOfRange()
	}
}
