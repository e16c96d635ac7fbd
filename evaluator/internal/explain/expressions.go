package explain

import (
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/expr"
	"github.com/hclplay/hclplay/evaluator/internal/syntax"
	"github.com/hclplay/hclplay/evaluator/internal/value"
)

// through finds which part of an expression a part of its value comes from.
func (c *chain) through(s spot) hop {
	t := s.trace
	switch e := t.Expr.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		return c.reference(s, e.Traversal)
	case *hclsyntax.RelativeTraversalExpr:
		return c.follow(s.to(t.Part(e.Source), join(syntax.PathOf(e.Traversal), s.path)))
	case *hclsyntax.IndexExpr:
		key := t.Part(e.Key)
		if c.question.spreads() && c.question.holds(key.Value) {
			c.say(s.to(key, nil), "The key is %s, and so is whatever it picks.", c.question)
			return c.follow(s.to(key, nil))
		}
		if key.Value.IsMarked() && key.Value.IsKnown() {
			return c.secretChoice(s.to(key, nil))
		}
		if !key.Value.IsKnown() || (c.question == WhyChanged && !c.changed(s.to(t.Part(e.Collection), nil)) && c.changed(s.to(key, nil))) {
			return c.follow(s.to(key, nil))
		}
		return c.follow(s.to(t.Part(e.Collection), join(cty.IndexPath(key.Value), s.path)))
	case *hclsyntax.TemplateWrapExpr, *hclsyntax.ObjectConsKeyExpr:
		if len(t.Parts) == 1 {
			return c.follow(s.to(t.Parts[0], s.path))
		}
	case *hclsyntax.AnonSymbolExpr:
		return c.splatItem(s, e)
	}
	// From here on the expression makes a value of its own, which may not have all of the path.
	_, walked := reach(t.Value, s.path)
	missing := s.path[len(walked):]
	switch e := t.Expr.(type) {
	case *hclsyntax.ConditionalExpr:
		return c.conditional(s, e)
	case *hclsyntax.TupleConsExpr, *hclsyntax.ObjectConsExpr:
		return c.constructor(s, missing)
	case *hclsyntax.LiteralValueExpr:
		return c.literal(s.to(t, walked), missing)
	case *hclsyntax.ForExpr:
		return c.loop(s, e)
	case *hclsyntax.SplatExpr:
		return c.splat(s, e)
	case *hclsyntax.FunctionCallExpr:
		if FunctionName(t) == "jsonencode" && len(missing) > 0 && t.Value.IsKnown() && len(t.Parts) == 1 { // a path into the JSON
			return c.follow(s.to(t.Parts[0], missing))
		}
		return c.call(s.to(t, walked), e)
	default:
		return c.operands(s.to(t, walked))
	}
}

// origin ends the chain at an expression that makes the value.
func (c *chain) origin(s spot) hop {
	v := s.value()
	switch {
	case v.IsNull() && len(s.path) == 0:
		c.say(s, "The null is written here.")
	case c.question == WhyChanged && c.edited(s):
		index, _ := c.LastApplied()
		c.say(s, "This was edited after cycle %d, and now has %s here.", index+1, c.show(v))
	case len(s.trace.Expr.Variables()) > 0:
		c.say(s, "The value is made here: %s.", c.show(v))
	default:
		c.say(s, "The value is written here: %s.", c.show(v))
	}
	return nil
}

// operands follows the operand, argument or template part that the answer lies in.
func (c *chain) operands(s spot) hop {
	parts := s.trace.Parts
	if c.question == WhyThis && isLogical(s.trace.Expr) { // the side that decides it
		parts = slices.DeleteFunc(slices.Clone(parts), func(part *expr.Trace) bool { return !same(part.Value, s.trace.Value) })
	}
	next, ok := c.pick(s, parts)
	if !ok {
		return c.origin(s)
	}
	_, unary := s.trace.Expr.(*hclsyntax.UnaryOpExpr)
	_, binary := s.trace.Expr.(*hclsyntax.BinaryOpExpr)
	switch {
	case c.question == WhyUnknown && testsForNull(s.trace.Expr) && !next.trace.Value.IsKnown():
		c.say(s, "An unknown value may yet turn out to be null, so this test is unknown too.")
	case c.question == WhyThis && !isLogical(s.trace.Expr) && (unary || binary || len(parts) > 1):
		c.say(s, "%s is %s, made from %s.", c.Source(s.trace.Expr.Range()), c.show(s.trace.Value), c.Source(next.trace.Expr.Range())+others(s.trace, next.trace))
	}
	return c.follow(next)
}

// isLogical is true of && and ||. Engines that do not short-circuit have operations of their own, with the same functions.
func isLogical(node hclsyntax.Node) bool {
	e, ok := node.(*hclsyntax.BinaryOpExpr)
	return ok && (e.Op.Impl == hclsyntax.OpLogicalAnd.Impl || e.Op.Impl == hclsyntax.OpLogicalOr.Impl)
}

func (c *chain) pick(s spot, parts []*expr.Trace) (spot, bool) {
	for _, part := range parts {
		switch next := s.to(part, nil); {
		case part == nil:
		case c.question.spreads():
			if path, ok := c.question.find(part.Value); ok {
				return s.to(part, path), true
			}
		case c.question == WhyChanged:
			if c.changed(next) {
				return next, true
			}
		case c.question == WhyThis && len(part.Expr.Variables()) > 0:
			return next, true
		}
	}
	return spot{}, false
}

func (c *chain) conditional(s spot, e *hclsyntax.ConditionalExpr) hop {
	condition := s.to(s.trace.Part(e.Condition), nil)
	taken, other := s.trace.Branches()
	switch {
	case condition.trace == nil:
		return c.origin(s)
	case c.question.spreads() && c.question.holds(condition.trace.Value):
		c.say(condition, "The condition is %s, so the result is too, whichever is chosen.", c.question)
		return c.follow(condition)
	case taken == nil:
		return c.operands(s)
	case condition.trace.Value.IsMarked():
		return c.secretChoice(condition)
	case c.question == WhyChanged && !c.changed(s.to(taken, nil)) && c.changed(condition):
		c.say(condition, "The condition is now %s, so the other result is taken.", c.show(condition.trace.Value))
		return c.follow(condition)
	}
	given, _ := reach(taken.Value, s.path)
	if _, has := c.question.find(given); c.question.spreads() && !has && c.question.holds(other.Value) {
		c.say(s.to(other, nil), "This result is not taken, but it is %s, and that passes to the conditional all the same.", c.question)
		return c.follow(s.to(other, nil))
	}
	converted := ""
	if final := s.value(); c.question == WhyThis && !given.Type().Equals(final.Type()) && !given.IsNull() {
		converted = fmt.Sprintf(" To have one type with the other result, %s becomes %s.", c.show(given), c.show(final))
	}
	c.say(s.to(taken, s.path), "%s is %s, so this result is taken.%s", c.Source(e.Condition.Range()), c.show(condition.trace.Value), converted)
	return c.follow(s.to(taken, s.path))
}

func (c *chain) constructor(s spot, missing cty.Path) hop {
	t := s.trace
	if len(missing) > 0 && len(missing) == len(s.path) && t.Value.IsKnown() {
		c.say(s, "This leaves out %s.", Brief(value.StepKey(missing[0])))
		return nil
	}
	if len(s.path) == 0 || !t.Value.IsKnown() {
		return c.whole(s.to(t, nil))
	}
	if _, isTuple := t.Expr.(*hclsyntax.TupleConsExpr); isTuple {
		return c.follow(s.to(t.Parts[indexOf(s.path[0])], s.path[1:]))
	}
	for i := len(t.Parts) - 2; i >= 0; i -= 2 { // of two items with one key, the last counts
		if nameOf(cty.IndexStep{Key: t.Parts[i].Value}) == nameOf(s.path[0]) {
			return c.follow(s.to(t.Parts[i+1], s.path[1:]))
		}
	}
	return c.origin(s)
}

// whole explains a constructor's value where no one item of it is asked for.
func (c *chain) whole(s spot) hop {
	next, ok := c.pick(s, s.trace.Parts)
	if !ok || c.question == WhyThis {
		return c.origin(s)
	}
	if _, isKey := next.trace.Expr.(*hclsyntax.ObjectConsKeyExpr); isKey && c.question.spreads() {
		c.say(next, "This key is %s, which makes the whole object %[1]s.", c.question)
	}
	return c.follow(next)
}

// others owns up to the operands that a chain leaves aside.
func others(t, followed *expr.Trace) string {
	if slices.ContainsFunc(t.Parts, func(part *expr.Trace) bool { return part != followed && len(part.Expr.Variables()) > 0 }) {
		return " among others"
	}
	return ""
}

func testsForNull(node hclsyntax.Node) bool {
	e, ok := node.(*hclsyntax.BinaryOpExpr)
	return ok && (isNullLiteral(e.LHS) || isNullLiteral(e.RHS))
}

// literal ends a chain at a constant. A whole value in a .tfvars.json file is one, so it may have parts.
func (c *chain) literal(s spot, missing cty.Path) hop {
	if len(missing) > 0 && s.value().Type().IsObjectType() {
		c.say(s, "This leaves out %s.", Brief(value.StepKey(missing[0])))
	} else {
		c.origin(s)
	}
	if e := s.Record.Expr; s.trace.Parent == nil {
		for _, step := range s.path {
			e = item(e, step)
		}
		c.steps[len(c.steps)-1].Range = c.Locate(e.Range())
	}
	return nil
}

// item returns the expression for an item of a constructor in either syntax, or else the whole expression.
func item(e hcl.Expression, step cty.PathStep) hcl.Expression {
	pairs, _ := hcl.ExprMap(e)
	for _, pair := range pairs {
		if key, _ := pair.Key.Value(nil); nameOf(cty.IndexStep{Key: key}) == nameOf(step) {
			return pair.Value
		}
	}
	if items, _ := hcl.ExprList(e); indexOf(step) >= 0 && indexOf(step) < len(items) {
		return items[indexOf(step)]
	}
	return e
}
