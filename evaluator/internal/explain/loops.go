package explain

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/expr"
	"github.com/hclplay/hclplay/evaluator/internal/value"
)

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
	if c.question == WhyThis && MisplacedIndex(s.trace) != nil {
		c.say(s, indexInSplat)
		return nil
	}
	return c.follow(s.to(s.trace.Part(e.Source), nil))
}

// splatItem goes from the element that a splat is at to that element of its source.
func (c *chain) splatItem(s spot, item *hclsyntax.AnonSymbolExpr) hop {
	for t := s.trace; t.Parent != nil; t = t.Parent {
		if e, ok := t.Parent.Expr.(*hclsyntax.SplatExpr); ok && e.Item == item {
			source, at := t.Parent.Parts[0], slices.Index(t.Parent.Parts, t)-1
			if value.IsSequence(source.Value.Type()) {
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

func (c *chain) duplicate(second spot) {
	for _, row := range second.trace.Parent.Rows() {
		if row.NewKey != nil && row.NewKey != second.trace && same(row.NewKey.Value, second.trace.Value) {
			c.say(second, "Two elements give the same key: %s. An object has each key once, unless ... after the value groups them.", c.show(second.trace.Value))
			c.run(c.follow(second.to(row.NewKey, nil)))
			first := len(c.steps)
			c.say(second, "And for the later element:")
			if c.run(c.follow(second)); len(c.steps) == first+1 {
				c.steps = c.steps[:first]
			}
			return
		}
	}
}

// loopVariable goes from a name that a for-expression binds to that element of its collection.
func (c *chain) loopVariable(s spot, name string, path cty.Path) (spot, bool) {
	for t := s.trace; t.Parent != nil; t = t.Parent {
		loop, ok := t.Parent.Expr.(*hclsyntax.ForExpr)
		if !ok || t == t.Parent.Parts[0] || (name != loop.ValVar && name != loop.KeyVar) {
			continue
		}
		collection := t.Parent.Parts[0]
		for _, row := range t.Parent.Rows() {
			if row.Context == t.Context && (name == loop.ValVar || collection.Value.Type().IsSetType()) {
				return s.to(collection, join(cty.IndexPath(row.Key), path)), true
			}
		}
		c.sayKey(s)
		return s.to(collection, nil), true
	}
	return spot{}, false
}

// iterator finds the for_each of the dynamic block that binds a name, and the key that it is at.
func iterator(s spot, name string) (site Site, key cty.Value, ok bool) {
	body := s.Place.Declaration().Body
	for ctx := s.Record.Context; ctx != nil && body != nil; ctx = ctx.Parent() {
		bound, binds := ctx.Variables[name]
		if !binds || !bound.Type().IsObjectType() || !bound.Type().HasAttribute("key") {
			continue
		}
		for _, r := range s.Place.Records() {
			if block := dynamicBlock(body, r.Expr); block != nil && block.Iterator == name && r.Context == ctx.Parent() &&
				block.Body.Range.Start.Byte <= s.Record.Expr.Range().Start.Byte {
				site, key, ok = Site{s.Place, r}, bound.GetAttr("key"), true
			}
		}
		break
	}
	return site, key, ok
}

// dynamicBlock returns the block whose for_each is the given expression, or nil.
func dynamicBlock(body *expr.Body, forEach hcl.Expression) *expr.Block {
	for _, group := range body.Groups {
		for _, block := range group.Blocks {
			if block.ForEach == forEach {
				return block
			}
			if inner := dynamicBlock(block.Body, forEach); inner != nil {
				return inner
			}
		}
	}
	return nil
}

// repeated goes from each.value, each.key or the same of an iterator to the for_each that it comes from.
func (c *chain) repeated(s spot, forEach Site, key cty.Value, path cty.Path) hop {
	if len(path) > 0 && key.IsKnown() && (nameOf(path[0]) == "value" || forEach.Record.Value.Type().IsSetType()) {
		return c.enter(forEach, join(cty.IndexPath(key), path[1:]))
	}
	if len(path) > 0 && nameOf(path[0]) == "key" {
		c.sayKey(s)
	}
	return c.enter(forEach, nil)
}

// sayKey marks the point at which a chain turns from a key to the whole collection that has it.
func (c *chain) sayKey(s spot) {
	if !c.question.spreads() {
		c.say(s, "%s is %s, a key of the collection that it goes over.", c.Source(s.trace.Expr.Range()), c.show(s.trace.Value))
	}
}
