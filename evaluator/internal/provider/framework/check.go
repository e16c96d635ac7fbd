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
// As the check of a whole type, it is given no name.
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
	return func(at string, config Object) *provider.Problem {
		if slices.ContainsFunc(names, func(name string) bool { return !config[name].IsNull() }) {
			return nil
		}
		summary := InvalidCombination
		if at == "" {
			summary = "Missing Attribute Configuration"
		}
		return Fail(summary, "Set at least one of these arguments: %s.", strings.Join(names, ", "))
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
	config := Entries(configured)
	report := func(name string, p *provider.Problem) {
		if p != nil {
			p.Path = cty.GetAttrPath(name)
			problems = append(problems, *p)
		}
	}
	for _, a := range t.Attributes {
		if a.schema.Type != cty.Number || !config.Has(a.name) {
			continue
		}
		if _, ok := Whole(config[a.name]); !ok {
			report(a.name, Fail("Configuration Read Error", "The argument %q must be a whole number that fits in 64 bits.", a.name))
			config[a.name] = cty.UnknownVal(cty.Number) // so that no other check looks at it
		}
	}
	for _, a := range t.Attributes {
		for _, check := range a.checks {
			report(a.name, check(a.name, config))
		}
		if a.schema.Deprecated && config.Has(a.name) {
			report(a.name, Warn("Attribute Deprecated", "%s", a.advice))
		}
	}
	if t.Check != nil {
		problems = append(problems, list(t.Check("", config))...)
	}
	return problems
}
