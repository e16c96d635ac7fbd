package budget

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/value"
)

// crowd charges for making a set of elements with one hash, each of which go-cty compares with every other.
// All unknown values have one hash, and so have numbers that agree in their first ten digits.
func (m *Meter) crowd(v cty.Value) {
	const many, tenDigits, comparisonSteps = 200, 33, 20
	if ty := v.Type(); !ty.IsTupleType() && !ty.IsListType() || v.LengthInt() < many {
		return
	}
	s := value.Measure(v, Weight)
	if !s.Unknown && !s.Fraction && s.Exponent < tenDigits {
		return
	}
	m.Afford(float64(s.Weight) * HashSteps)
	pairs, seen := 0.0, map[int]float64{}
	for _, element := range value.Elements(value.Bare(v)) {
		hash := element.Hash()
		pairs, seen[hash] = pairs+seen[hash], seen[hash]+1
	}
	steps := float64(s.Weight * comparisonSteps)
	if s.Fraction {
		steps += float64(2 * s.Digits)
	}
	m.Afford(pairs * steps / float64(v.LengthInt()))
}
