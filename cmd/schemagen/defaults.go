package main

import (
	"slices"
	"strconv"

	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/hclplay/hclplay/internal/facts"
)

// learnDefault compares two plans that leave a field unset. What differs between them is no default:
// the provider derives it from the other arguments, or from the clock.
func (l *learner) learnDefault(r route, first, second cty.Value) {
	f := r[len(r)-1]
	v, ok := r.get(first)
	other, _ := r.get(second)
	if !ok {
		return
	}
	f.Flags &^= facts.Unknown
	switch {
	case !v.IsWhollyKnown() || other == cty.NilVal || !v.RawEquals(other):
		f.Flags |= facts.Unknown
	case !v.RawEquals(unset(f)):
		f.Default, _ = ctyjson.Marshal(v, f.Type()) // it is wholly known
		for argument, setting := range inherited[l.provider] {
			if v.RawEquals(cty.StringVal(setting)) {
				f.Inherits, f.Default = argument, nil
			}
		}
	}
}

// maxChoices is the most values that an argument may have and still be tried as a kind of the type.
const maxChoices = 5

// learnVariants finds the defaults that depend on another argument, as a load balancer's do on its type.
func (l *learner) learnVariants(config, usual cty.Value) {
	for _, argument := range l.t.Body.Fields {
		for _, spelling := range choices(argument) {
			given := cty.StringVal(spelling)
			if argument.Type() == cty.Bool {
				given = cty.BoolVal(spelling == "true")
			}
			if given.RawEquals(usual.GetAttr(argument.Name)) {
				continue
			}
			o := l.create(route{argument}.set(config, given))
			for _, f := range l.t.Body.Fields {
				if o == nil || f == argument || f.Is(facts.Unknown) || !config.GetAttr(f.Name).IsNull() {
					continue
				}
				if v := o.object.GetAttr(f.Name); !v.RawEquals(usual.GetAttr(f.Name)) {
					variant := facts.Variant{Argument: argument.Name, Value: spelling, Unknown: !v.IsWhollyKnown()}
					if !variant.Unknown && !v.IsNull() {
						variant.Default, _ = ctyjson.Marshal(v, f.Type())
					}
					f.Variants = append(f.Variants, variant)
				}
			}
		}
	}
}

// choices returns the values of an argument that has only a few.
func choices(f *facts.Field) []string {
	if f.Settable() && f.Type() == cty.Bool {
		return []string{strconv.FormatBool(string(f.Default) != "true")}
	}
	if values := allowed(f); len(values) <= maxChoices {
		return values
	}
	return nil
}

// allowed returns the values that a string argument is limited to, if it is.
func allowed(f *facts.Field) []string {
	i := slices.IndexFunc(f.Checks, func(c facts.Check) bool { return c.Kind == facts.OneOf || c.Kind == facts.OneOfFold })
	if i < 0 || f.Type() != cty.String {
		return nil
	}
	return f.Checks[i].Values
}
