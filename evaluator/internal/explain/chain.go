package explain

import (
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/expr"
	"github.com/hclplay/hclplay/evaluator/internal/plan"
	"github.com/hclplay/hclplay/evaluator/internal/syntax"
	"github.com/hclplay/hclplay/evaluator/internal/value"
)

// Bounds on a chain. One that is longer shows its start and its end.
const (
	longestChain = 40
	mostHops     = 20_000
)

// A chain is an answer being put together.
type chain struct {
	*Explainer
	question Question
	steps    []Step
	// hidden is set once the chain has passed a sensitive value, so that it quotes nothing behind it.
	hidden bool
	// explained holds the instances whose change has been explained, in order.
	explained []string
}

// A hop is one move along a chain. It returns the next, or nil at the origin, so that following a long
// run of locals takes no stack.
type hop func() hop

func (x *Explainer) newChain(q Question) *chain { return &chain{Explainer: x, question: q} }

func (c *chain) run(next hop) []Step {
	for i := 0; next != nil && i < mostHops; i++ {
		next = next()
	}
	if extra := len(c.steps) - longestChain; extra > 1 {
		gap := Step{Text: fmt.Sprintf("It passes through %d more steps.", extra), Range: c.steps[longestChain/2].Range}
		c.steps = slices.Replace(c.steps, longestChain/2, longestChain/2+extra, gap)
	}
	return c.steps
}

// A spot is a part of the value of a traced expression.
type spot struct {
	Site
	trace *expr.Trace
	path  cty.Path
}

func (s spot) to(t *expr.Trace, path cty.Path) spot { return spot{s.Site, t, path} }

func (s spot) value() cty.Value {
	v, _ := reach(s.trace.Value, s.path)
	return v
}

// say adds a step about an expression.
func (c *chain) say(s spot, format string, args ...any) {
	c.steps = append(c.steps, Step{
		Text: fmt.Sprintf(format, args...), Range: c.Locate(s.trace.Expr.Range()), Place: s.Place, Trace: s.trace, Path: s.path,
	})
}

// note adds a step about a declaration.
func (c *chain) note(p plan.Place, at hcl.Range, format string, args ...any) {
	c.steps = append(c.steps, Step{Text: fmt.Sprintf(format, args...), Range: c.Locate(at), Place: p})
}

func (c *chain) simulated() { c.steps[len(c.steps)-1].Simulated = true }

// show describes a value, unless the chain is behind a sensitive one.
func (c *chain) show(v cty.Value) string {
	if c.hidden && v.IsKnown() && !v.IsNull() {
		return Brief(v.Mark(value.Sensitive))
	}
	return Brief(v)
}

// enter follows a part of the value of a site.
func (c *chain) enter(s Site, path cty.Path) hop {
	t := c.Trace(s)
	if t == nil {
		c.note(s.Place, s.Record.Expr.Range(), "This is too large to trace further.")
		return nil
	}
	return c.follow(spot{s, t, path})
}

func (c *chain) follow(s spot) hop {
	if s.trace == nil {
		return nil
	}
	return func() hop { return c.through(s) }
}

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
		c.say(s, "This was edited after cycle %d: it is now %s.", index+1, c.show(v))
	case len(s.trace.Expr.Variables()) > 0:
		c.say(s, "The value is made here: %s.", c.show(v))
	default:
		c.say(s, "The value is written here: %s.", c.show(v))
	}
	return nil
}

// operands follows the operand, argument or template part that the answer lies in.
func (c *chain) operands(s spot) hop {
	if next, ok := c.pick(s, s.trace.Parts); ok {
		return c.follow(next)
	}
	return c.origin(s)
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
		c.say(s, "This leaves out %s.", Brief(keyOf(missing[0])))
		return nil
	}
	if len(s.path) == 0 || !t.Value.IsKnown() {
		if c.question.spreads() { // through a key
			return c.operands(s.to(t, nil))
		}
		return c.origin(s)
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

func (c *chain) loop(s spot, e *hclsyntax.ForExpr) hop {
	t, rows := s.trace, s.trace.Rows()
	if c.question.spreads() && c.question.holds(t.Value) {
		if collection := s.to(t.Parts[0], nil); c.question.holds(t.Parts[0].Value) {
			c.say(collection, "The collection is %s, so the whole result of the for is.", c.question)
			return c.follow(collection)
		}
		for _, row := range rows {
			for what, part := range [...]*expr.Trace{row.Condition, row.NewKey} {
				if part != nil && c.question.holds(part.Value) {
					c.say(s.to(part, nil), "For the element %s this %s is %s. It decides what the result holds, so the whole result is %[3]s.",
						c.show(row.Key), [...]string{"condition", "key"}[what], c.question)
					return c.follow(s.to(part, nil))
				}
			}
		}
	}
	if len(s.path) > 0 {
		rows = slices.DeleteFunc(rows, func(row expr.Row) bool {
			return row.Value == nil || (row.NewKey != nil && nameOf(cty.IndexStep{Key: row.NewKey.Value}) != nameOf(s.path[0]))
		})
		i, rest := 0, s.path[1:]
		switch {
		case e.KeyExpr == nil:
			i = indexOf(s.path[0])
		case e.Group && len(rest) > 0:
			i, rest = indexOf(rest[0]), rest[1:]
		}
		if i >= 0 && i < len(rows) {
			return c.follow(s.to(rows[i].Value, rest))
		}
	}
	if c.question == WhyThis {
		c.say(s.to(t, nil), "This for makes %s, from %s.", c.show(t.Value), c.show(t.Parts[0].Value))
	}
	return c.operands(s.to(t, nil))
}

func (c *chain) splat(s spot, e *hclsyntax.SplatExpr) hop {
	items := s.trace.Parts[1:]
	if len(s.path) > 0 && s.trace.Value.IsKnown() {
		if i := indexOf(s.path[0]); i >= 0 && i < len(items) {
			return c.follow(s.to(items[i], s.path[1:]))
		}
	}
	return c.follow(s.to(s.trace.Part(e.Source), nil))
}

// splatItem goes from the element that a splat is at to that element of its source.
func (c *chain) splatItem(s spot, item *hclsyntax.AnonSymbolExpr) hop {
	for t := s.trace; t.Parent != nil; t = t.Parent {
		if e, ok := t.Parent.Expr.(*hclsyntax.SplatExpr); ok && e.Item == item {
			source, at := t.Parent.Parts[0], slices.Index(t.Parent.Parts, t)-1
			if ty := source.Value.Type(); ty.IsListType() || ty.IsTupleType() || ty.IsSetType() {
				for key := range elements(source.Value) {
					if at--; at < 0 {
						return c.follow(s.to(source, join(cty.IndexPath(key), s.path)))
					}
				}
			}
			return c.follow(s.to(source, s.path))
		}
	}
	return nil
}
