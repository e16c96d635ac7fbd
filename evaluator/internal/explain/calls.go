package explain

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/expr"
	"github.com/hclplay/hclplay/evaluator/internal/value"
)

// FunctionName returns the name of the function that a trace calls, without core::, or nothing.
func FunctionName(t *expr.Trace) string {
	if call, ok := t.Expr.(*hclsyntax.FunctionCallExpr); ok {
		return strings.TrimPrefix(call.Name, "core::")
	}
	return ""
}

// arguments returns a call's arguments as spots. Those that ... expands are parts of the last one.
func arguments(s spot, e *hclsyntax.FunctionCallExpr) []spot {
	var args []spot
	for i, arg := range e.Args {
		switch t := s.trace.Part(arg); {
		case t == nil: // try() stopped before it
		case e.ExpandFinal && i == len(e.Args)-1 && t.Value.IsKnown():
			for key := range elements(t.Value) {
				args = append(args, s.to(t, cty.IndexPath(key)))
			}
		default:
			args = append(args, s.to(t, nil))
		}
	}
	return args
}

func (s spot) within(path ...cty.PathStep) spot { return s.to(s.trace, join(s.path, path)) }

func (c *chain) call(s spot, e *hclsyntax.FunctionCallExpr) hop {
	name, args := FunctionName(s.trace), arguments(s, e)
	switch {
	case c.question == WhySensitive && name == "sensitive":
		c.say(s, "sensitive() marks it here.")
		return nil
	case c.question == WhyUnknown && slices.Contains([]string{"timestamp", "uuid", "bcrypt"}, name):
		c.say(s, "%s() gives a new result at each apply, so it is unknown in every plan.", name)
		return nil
	}
	if (name == "lookup" || name == "element") && len(args) > 1 && !c.question.spreads() {
		if args[1].value().IsMarked() {
			return c.secretChoice(args[1])
		}
		if c.question == WhyChanged && !c.changed(args[0]) && c.changed(args[1]) {
			return c.follow(args[1])
		}
	}
	if next, ok := c.passedOn(s, name, args); ok {
		if _, still := c.question.find(next.value()); still || !c.question.spreads() {
			if !c.question.spreads() || c.question.holds(next.value()) || !c.question.holds(s.value()) {
				return c.follow(next)
			}
			args = []spot{next}
		}
	}
	if c.question.spreads() {
		return c.widened(s, name, args)
	}
	if next, ok := c.copiedFrom(s, args); ok {
		return c.follow(next)
	}
	switch c.question {
	case WhyNull:
		c.say(s, "%s() returns the null.", name)
		c.question = WhyThis
	case WhyThis:
		c.say(s, "The result of %s() is %s.", name, c.show(s.trace.Value))
	default:
	}
	if next, ok := c.pick(s, s.trace.Parts); ok {
		return c.follow(next)
	}
	if c.question == WhyChanged {
		return c.origin(s)
	}
	return nil
}

// widened follows the argument that makes a result unknown or sensitive, and names the function where
// it made a whole value so from a part.
func (c *chain) widened(s spot, name string, args []spot) hop {
	// Where a function only rearranges its arguments, the part is still there under its old name.
	if next, ok := c.copiedFrom(s, args); ok && len(s.path) > 0 {
		return c.follow(next)
	}
	for _, arg := range args {
		path, ok := c.question.find(arg.value())
		if !ok {
			continue
		}
		switch {
		case name == "try" || name == "can":
			c.say(s, "%s() cannot tell whether its argument will fail while any part of it is %s, so its whole result is %[2]s.", name, c.question)
		case len(path) > 0:
			c.say(s, "Only a part of the argument is %s, but %s() makes its whole result %[1]s.", c.question, name)
		}
		return c.follow(arg.within(path...))
	}
	c.say(s, "%s() returns a value that is %s.", name, c.question)
	if strings.HasPrefix(name, "provider::") {
		c.simulated()
	}
	return nil
}

// passedOn returns the part of an argument that is the part of the result, for functions that only choose.
func (c *chain) passedOn(s spot, name string, args []spot) (spot, bool) {
	if len(args) == 0 {
		return spot{}, false
	}
	first := args[0]
	switch name {
	case "try":
		chosen := args[len(args)-1]
		if len(args) > 1 && !c.question.spreads() {
			c.say(first, "This fails (%s), so try() goes on to its next argument.", first.trace.Diagnostics[0].Summary)
		} else if c.question == WhyNull {
			c.say(s, "Null is not an error, so try() returns it.")
		}
		return chosen.within(s.path...), true
	case "coalesce", "coalescelist":
		for _, arg := range args {
			if same(arg.value(), s.trace.Value) || !arg.value().IsKnown() {
				return arg.within(s.path...), true
			}
		}
	case "toset":
		return c.setElement(s, first)
	case "tolist", "tomap", "tostring", "tonumber", "tobool", "sensitive", "nonsensitive", "convert":
		return first.within(s.path...), !first.value().Type().IsSetType() || len(s.path) == 0
	case "lookup":
		return c.lookedUp(s, args)
	case "one":
		for key := range elements(first.value()) {
			return first.within(cty.IndexStep{Key: key}).within(s.path...), true
		}
		if s.trace.Value.IsNull() {
			c.say(s, "one() of an empty collection is null.")
			c.question = WhyThis
		}
		return first, true
	case "element":
		if v := value.Bare(first.value()); len(args) == 2 && v.IsKnown() && v.LengthInt() > 0 && args[1].value().IsKnown() {
			i := indexOf(cty.IndexStep{Key: args[1].value()}) % v.LengthInt()
			return first.within(cty.IndexStep{Key: cty.NumberIntVal(int64((i + v.LengthInt()) % v.LengthInt()))}).within(s.path...), true
		}
	case "merge":
		for _, arg := range slices.Backward(args) {
			if _, walked := reach(arg.value(), s.path); len(walked) > 0 {
				return arg.within(s.path...), true
			}
		}
	}
	return rearranged(s, name, args)
}

func (c *chain) setElement(s, from spot) (spot, bool) {
	if len(s.path) == 0 {
		if c.question == WhyThis {
			c.say(s, "toset() makes %s.", c.show(s.trace.Value))
		}
		return from, true
	}
	for key, element := range elements(from.value()) {
		if same(element, value.StepKey(s.path[0])) {
			if _, unknown := WhyUnknown.find(element); unknown && c.question == WhyUnknown {
				c.say(s, "The elements of a set are its keys, so with one unknown, toset() cannot tell what the set holds, or how many.")
			}
			return from.within(cty.IndexStep{Key: key}).within(s.path[1:]...), true
		}
	}
	return spot{}, false
}

func (c *chain) lookedUp(s spot, args []spot) (spot, bool) {
	if len(args) < 2 || !s.trace.Value.IsKnown() || !args[1].value().IsKnown() {
		return spot{}, false
	}
	key := cty.IndexStep{Key: args[1].value()}
	if _, walked := reach(args[0].value(), cty.Path{key}); len(walked) > 0 {
		if c.question == WhyNull && len(args) > 2 && len(s.path) == 0 {
			c.say(s, "The key %s is there, with a null value, so lookup() does not use its default.", c.show(key.Key))
		}
		return args[0].within(key).within(s.path...), true
	}
	c.say(s, "There is no key %s, so lookup() returns its default.", c.show(key.Key))
	return args[len(args)-1].within(s.path...), true
}
