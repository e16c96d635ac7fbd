package framework

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/provider"
)

// The summaries of the real framework's validators.
const (
	InvalidValue       = "Invalid Attribute Value"
	InvalidCombination = "Invalid Attribute Combination"
)

// A Check looks at one argument of a configuration. Its problem is reported at that argument.
type Check func(name string, config Object) *provider.Problem

// Fail returns an error of a provider.
func Fail(summary, format string, args ...any) *provider.Problem {
	return &provider.Problem{Summary: summary, Detail: fmt.Sprintf(format, args...)}
}

// Warn returns a warning of a provider.
func Warn(summary, format string, args ...any) *provider.Problem {
	p := Fail(summary, format, args...)
	p.Warning = true
	return p
}

// AtLeast refuses a number below a minimum.
func AtLeast(minimum int64) Check {
	return func(name string, config Object) *provider.Problem {
		if config.Has(name) && config.Int(name) < minimum {
			return Fail(InvalidValue, "The argument %q is %d, but must be %d or more.", name, config.Int(name), minimum)
		}
		return nil
	}
}

// AtLeastOneOf refuses a configuration that sets none of the arguments.
func AtLeastOneOf(names ...string) Check {
	return func(_ string, config Object) *provider.Problem {
		if slices.ContainsFunc(names, func(name string) bool { return !config[name].IsNull() }) {
			return nil
		}
		return Fail(InvalidCombination, "Set at least one of these arguments: %s.", strings.Join(names, ", "))
	}
}

// ExactlyOneOf refuses a configuration that sets none of the arguments, or several.
// It waits until all of them are known.
func ExactlyOneOf(names ...string) Check {
	return func(_ string, config Object) *provider.Problem {
		set := 0
		for _, name := range names {
			if !config[name].IsKnown() {
				return nil
			}
			if config.Has(name) {
				set++
			}
		}
		if set == 1 {
			return nil
		}
		return Fail(InvalidCombination, "Set exactly one of these arguments, not %d: %s.", set, strings.Join(names, ", "))
	}
}

// Whole returns a known number as a 64-bit integer, if it is one.
func Whole(number cty.Value) (int64, bool) {
	n, accuracy := number.AsBigFloat().Int64()
	return n, accuracy == big.Exact && number.AsBigFloat().IsInt()
}

func (t *Type) validate(configured cty.Value) (problems []provider.Problem) {
	config := open(configured)
	report := func(p *provider.Problem, path cty.Path) {
		if p != nil {
			p.Path = path
			problems = append(problems, *p)
		}
	}
	if t.Check != nil {
		report(t.Check(config), nil)
	}
	for _, a := range t.Attributes {
		for _, p := range a.problems(config) {
			report(p, cty.GetAttrPath(a.name))
		}
	}
	return problems
}

func (a *Attribute) problems(config Object) (found []*provider.Problem) {
	if a.schema.Type == cty.Number && config.Has(a.name) {
		if _, ok := Whole(config[a.name]); !ok {
			return append(found, Fail("Int64 Type Validation Error",
				"The argument %q must be a whole number that fits in 64 bits.", a.name))
		}
	}
	for _, check := range a.checks {
		if p := check(a.name, config); p != nil {
			found = append(found, p)
		}
	}
	if a.schema.Deprecated && config.Has(a.name) {
		found = append(found, Warn("Attribute Deprecated", "%s", a.advice))
	}
	return found
}
