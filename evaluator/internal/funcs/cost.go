package funcs

import (
	"math"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/budget"
	"github.com/hclplay/hclplay/evaluator/internal/value"
)

// Costs in the meter's steps. BenchmarkStep shows how they compare with the time taken.
const (
	// callSteps is for any call of a function, ours or go-cty's.
	callSteps = 100
	// readSteps is for passing over one unit of an argument's weight.
	readSteps = 12
	// buildSteps is for making one element of a result.
	buildSteps = 50
	// hashSteps is for go-cty to hash one unit of weight, as it does to store or to order a set's member.
	hashSteps = 200
)

// spend charges an estimate, which is a float so that it cannot overflow.
func spend(meter *budget.Meter, steps float64) { meter.Spend(int(min(steps, budget.NodeSteps+1))) }

func weigh(v cty.Value) float64 { return float64(value.Measure(v, budget.Weight).Weight) }

// read charges for a pass over a value.
func (c *call) read(v cty.Value) value.Survey {
	survey := value.Measure(v, budget.Weight)
	c.meter.Spend(survey.Weight * readSteps)
	if v.Type().IsSetType() {
		chargeOrdering(c.meter, v)
	}
	return survey
}

// chargeOrdering charges for putting a set in order, which go-cty does for every pass over it.
func chargeOrdering(meter *budget.Meter, set cty.Value) {
	weight, comparison := weigh(set), float64(hashSteps)
	if set.Type().ElementType().IsPrimitiveType() {
		comparison = 2 * readSteps
	}
	spend(meter, weight*math.Log2(weight)*comparison)
}

// reserveText checks that a string of this many bytes may be built.
func (c *call) reserveText(bytes float64) { c.meter.Reserve(bytes / value.BytesPerWeight) }

// reserveElements checks that a collection of this weight may be built.
func (c *call) reserveElements(weight float64) {
	c.meter.Reserve(weight)
	spend(c.meter, weight*buildSteps)
}

// perByte is the cost of a function that is slow on each byte of its first argument.
func perByte(steps float64) func(*call) {
	return func(c *call) { spend(c.meter, steps*float64(len(c.text(0)))) }
}

// perElement is the cost of a function that is slow on each unit of its arguments' weight.
func perElement(steps float64) func(*call) {
	return func(c *call) {
		for _, arg := range c.args {
			spend(c.meter, steps*weigh(arg))
		}
	}
}

// printing is the cost of a function that writes out its arguments, at so many steps for each unit of weight.
func printing(steps float64) func(*call) {
	return func(c *call) {
		for _, arg := range c.args {
			spend(c.meter, steps*weigh(arg)+digitSteps(arg))
		}
	}
}

// digitSteps is the cost of writing the numbers within a value in decimal, which takes math/big time
// that grows with the square of a number's precision and exponent.
func digitSteps(v cty.Value) (steps float64) {
	if !mentions(v.Type(), cty.Number) {
		return 0
	}
	for _, v := range cty.DeepValues(v) {
		if v, _ = v.Unmark(); v.Type() == cty.Number && v.IsKnown() && !v.IsNull() {
			f := v.AsBigFloat()
			bits := float64(f.Prec()) + math.Abs(float64(f.MantExp(nil)))
			steps += 150 + bits*bits/100
		}
	}
	return steps
}

// mentions reports whether a type is, or holds, a primitive type.
func mentions(ty, primitive cty.Type) bool {
	return ty == primitive || slices.ContainsFunc(parts(ty), func(part cty.Type) bool { return mentions(part, primitive) })
}

// checkNumeral refuses a string that is about to be read as a number, if that number is past the limit.
func checkNumeral(meter *budget.Meter, v cty.Value) {
	if v, _ = v.Unmark(); v.Type() == cty.String && v.IsKnown() && !v.IsNull() && budget.HugeNumber(v.AsString()) {
		meter.NumberOutOfRange()
	}
}

// checkText refuses a string that has grown too long, and charges nothing for one that has not.
func (c *call) checkText(bytes float64) {
	if bytes > maxText {
		c.reserveText(bytes)
	}
}

const maxText = budget.Weight * value.BytesPerWeight
