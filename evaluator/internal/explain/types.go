package explain

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/hclplay/hclplay/evaluator/internal/expr"
	"github.com/hclplay/hclplay/evaluator/internal/value"
)

// A leaf is a part of one result of a conditional.
type leaf struct {
	result *expr.Trace
	path   cty.Path
	value  cty.Value
}

func (l leaf) inside() []leaf {
	var parts []leaf
	for key, element := range elements(l.value) {
		parts = append(parts, leaf{l.result, join(l.path, cty.Path{value.StepInto(l.value, key)}), element})
	}
	return parts
}

func unifiable(leaves []leaf) bool {
	types := make([]cty.Type, len(leaves))
	for i, l := range leaves {
		types[i] = l.value.Type()
	}
	unified, _ := convert.UnifyUnsafe(types)
	return unified != cty.NilType && !slices.ContainsFunc(leaves, func(l leaf) bool {
		_, err := value.Convert(value.Bare(l.value), unified)
		return err != nil
	})
}

// mostLeaves bounds the parts that are compared in pairs.
const mostLeaves = 40

// clash narrows some values that must have one type, and cannot, down to the two deepest parts at fault.
// reshaped is true if it went through collections whose elements must share a type because their shapes differ.
func clash(leaves []leaf) (a, b leaf, reshaped bool) {
	leaves = leaves[:min(len(leaves), mostLeaves)]
	var all []leaf
	byStep := map[string][]leaf{}
	for _, l := range leaves {
		if ty := l.value.Type(); ty.IsPrimitiveType() || value.IsSequence(ty) != value.IsSequence(leaves[0].value.Type()) || l.value.IsNull() {
			return clashingPair(leaves)
		}
		for _, part := range l.inside() {
			name := nameOf(part.path[len(part.path)-1])
			all, byStep[name] = append(all, part), append(byStep[name], part)
		}
	}
	sameShape := !slices.ContainsFunc(slices.Collect(maps.Values(byStep)), func(group []leaf) bool { return len(group) != len(leaves) })
	for _, name := range slices.Sorted(maps.Keys(byStep)) {
		if sameShape && !unifiable(byStep[name]) {
			return clash(byStep[name])
		}
	}
	if !sameShape && len(all) > 1 {
		a, b, _ = clash(all)
		return a, b, true
	}
	for _, name := range slices.Sorted(maps.Keys(byStep)) { // a bare null takes any type alone, but not within an object
		if group := byStep[name]; slices.ContainsFunc(group, func(l leaf) bool { return l.value.Type() == cty.DynamicPseudoType }) &&
			slices.ContainsFunc(group, func(l leaf) bool { return !l.value.Type().IsPrimitiveType() && !l.value.IsNull() }) {
			return clashingPair(group)
		}
	}
	return clashingPair(leaves)
}

func clashingPair(leaves []leaf) (a, b leaf, reshaped bool) {
	a, b = leaves[0], leaves[len(leaves)-1]
	for i, first := range leaves {
		for _, second := range leaves[i+1:] {
			if !unifiable([]leaf{first, second}) {
				return first, second, false
			}
		}
	}
	return a, b, false
}

// inconsistent names the two parts of a conditional's results that have no type in common, and follows each.
func (c *chain) inconsistent(s spot) {
	e := s.trace.Expr.(*hclsyntax.ConditionalExpr)
	yes, no := s.trace.Part(e.TrueResult), s.trace.Part(e.FalseResult)
	a, b, reshaped := clash([]leaf{{yes, nil, yes.Value}, {no, nil, no.Value}})
	reason := "Both results must have one type, whichever is taken."
	if reshaped {
		reason = "The two results differ in shape, so they can have one type only as a list or a map, whose elements must all have one type too."
	}
	c.say(s, "%s But %s, and %s.", reason, c.describeLeaf(a), c.describeLeaf(b))
	for _, l := range []leaf{a, b} {
		c.hidden = false
		c.run(c.follow(s.to(l.result, l.path)))
	}
}

func (c *chain) describeLeaf(l leaf) string {
	path, _ := pathWithin(l.result.Value, l.path)
	what := article(kindOf(l.value.Type()))
	if l.value.Type() == cty.DynamicPseudoType {
		what = "a null of no type"
	} else if l.value.IsNull() && !l.value.IsMarked() {
		what += " (a null one, but that has a type too)"
	}
	return c.Source(l.result.Expr.Range()) + path + " is " + what
}

// A Conversion is a part of a conditional's result that changed type to match the other result.
type Conversion struct {
	// Path is empty for the whole value.
	Path     string
	From, To cty.Value
}

// mostConversions bounds those that are listed for one conditional.
const mostConversions = 20

func conversions(before, after cty.Value, path cty.Path, found []Conversion) []Conversion {
	if before.Type().Equals(after.Type()) || before.IsNull() || len(found) == mostConversions {
		return found
	}
	if kindOf(before.Type()) != kindOf(after.Type()) {
		found = append(found, Conversion{strings.TrimPrefix(value.PathText(path), "."), before, after})
	}
	for key, element := range elements(before) {
		step := cty.Path{value.StepInto(before, key)}
		if converted, walked := reach(after, step); len(walked) > 0 && !after.Type().IsSetType() && !after.IsMarked() {
			found = conversions(element, converted, join(path, step), found)
		}
	}
	return found
}
