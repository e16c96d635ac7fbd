package budget

import (
	"fmt"

	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/value"
)

// Reserve checks that a value of about this weight may be built, and charges for building it.
// The weight is a float so that an estimate cannot overflow.
func (m *Meter) Reserve(weight float64) {
	if weight > Weight {
		m.tooLarge()
	}
	m.Spend(int(weight))
	m.Keep(weight)
}

// Keep charges for the memory of a new value of this weight. Text is so quick to make that it would otherwise fill it.
func (m *Meter) Keep(weight float64) { m.Afford(weight * value.BytesPerWeight) }

// Admit checks a value that has been built against the limits, and charges for its weight.
func (m *Meter) Admit(v cty.Value) value.Survey {
	s := value.Measure(v, Weight)
	switch {
	case s.Weight > Weight:
		m.tooLarge()
	case s.Depth > Nesting:
		m.TooDeep()
	case s.Exponent > Exponent*10/3+1: // a decimal digit is a little under 10/3 bits
		m.NumberOutOfRange()
	}
	m.Spend(2 * s.Weight)
	if s.Exponent > usualExponent {
		m.Spend(s.Digits) // whatever takes it may write it out
	}
	if s.Depth > 2 && v.Type().IsSetType() {
		m.Estimate(value.Tangle(v) * HashSteps)
	}
	if s.Hollow && !v.Type().IsPrimitiveType() {
		m.admitType(v.Type())
	}
	return s
}

const (
	// usualExponent is the largest binary exponent of a number that is quick to write.
	usualExponent = 300
	// typeWeight bounds a value's type. It is more than Weight for the sake of the largest schemas.
	typeWeight = 4 * Weight
)

// admitType is for a type that can double at each step while its value stays null or empty.
func (m *Meter) admitType(ty cty.Type) {
	shape := value.ShapeOf(ty, typeWeight)
	switch {
	case shape.Weight > typeWeight, shape.Weight > Weight && fixedParts(ty) > Weight:
		m.tooLarge()
	case shape.Depth > Nesting:
		m.TooDeep()
	}
	m.Spend(8 * shape.Weight)
}

// fixedParts counts the parts that every value of a type has, unless it is null: those that are in no collection.
func fixedParts(ty cty.Type) int {
	count := 1
	if !ty.IsCollectionType() {
		for part := range value.Parts(ty) {
			count += fixedParts(part)
		}
	}
	return count
}

// TooDeep refuses a value or a document that is nested past the limit.
func (m *Meter) TooDeep() {
	m.Refuse("Value is nested too deeply", fmt.Sprintf("The playground allows %d levels of nesting.", Nesting))
}

// NumberOutOfRange refuses a number whose exponent is past the limit.
func (m *Meter) NumberOutOfRange() {
	m.Refuse("Number is out of range", fmt.Sprintf("The playground allows exponents from -%d to %[1]d.", Exponent))
}

func (m *Meter) tooLarge() {
	m.Refuse("Value is too large", fmt.Sprintf(
		"The playground allows one value %d elements, or %d MB of text. The real tool has no such limit.",
		Weight, Weight*value.BytesPerWeight/1_000_000))
}
