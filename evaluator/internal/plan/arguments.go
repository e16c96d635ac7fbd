package plan

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/config"
	"github.com/hclplay/hclplay/evaluator/internal/diag"
	"github.com/hclplay/hclplay/evaluator/internal/expr"
	"github.com/hclplay/hclplay/evaluator/internal/schema"
	"github.com/hclplay/hclplay/evaluator/internal/value"
)

// checkArguments makes the checks that the plugin framework makes from the schema. A type that is
// not exact makes them in its Validate, in the words of its own SDK.
func (s *subject) checkArguments(body *expr.Body, v cty.Value) {
	if !v.IsKnown() || v.IsNull() {
		return
	}
	for _, attr := range body.Arguments {
		a, null, at := body.Schema.Attributes[attr.Name], v.GetAttr(attr.Name).IsNull(), attr.Expr.Range()
		switch {
		case a.Required && null:
			s.Error(at, "Missing Configuration for Required Attribute", "%s is required, and null is the same as leaving it out.", attr.Name)
		case !a.Required && !a.Optional && !null:
			summary := "Invalid Configuration for Read-Only Attribute"
			if s.node.source == config.BuiltinProvider {
				summary, at = `"`+attr.Name+`" attribute is read-only`, diag.Nowhere
			}
			s.Error(at, summary, "The provider decides %s. It can be read, but not set.", attr.Name)
		}
	}
	for _, group := range body.Groups {
		// The blocks of a group can be told apart in its value only if there is one, or if none is dynamic in a list.
		blocks := v.GetAttr(group.Name)
		positional := group.Nested.Nesting == schema.List && !slices.ContainsFunc(group.Blocks, func(b *expr.Block) bool { return b.ForEach != nil })
		switch {
		case group.Nested.Nesting == schema.Single:
			s.checkArguments(group.Blocks[0].Body, blocks)
		case blocks.IsKnown() && !blocks.IsNull() && (positional || len(group.Blocks) == 1):
			for i, block := range value.Elements(blocks) {
				s.checkArguments(group.Blocks[min(i, len(group.Blocks)-1)].Body, block)
			}
		}
	}
}

// attributeAt returns the attribute that a path leads to or into, or nil.
func attributeAt(s *schema.Block, path cty.Path) *schema.Attribute {
	for _, step := range path {
		if name, ok := step.(cty.GetAttrStep); ok {
			if s.Blocks[name.Name] == nil {
				return s.Attributes[name.Name]
			}
			s = s.Blocks[name.Name].Block
		}
	}
	return nil
}

// withoutEphemeral refuses an ephemeral value anywhere but in a write-only argument, and drops those marks.
func (s *subject) withoutEphemeral(marks []cty.PathValueMarks) []cty.PathValueMarks {
	return slices.DeleteFunc(marks, func(m cty.PathValueMarks) bool {
		_, ephemeral := m.Marks[value.Ephemeral]
		if a := attributeAt(s.ty.Schema, m.Path); ephemeral && (a == nil || !a.WriteOnly) {
			s.Error(s.node.code.body.RangeOf(m.Path), s.engine.Word("Invalid use of ephemeral value"),
				"This argument is stored in the plan and the state, so it cannot take an ephemeral value. Only a write-only argument can.")
		}
		return ephemeral
	})
}

// mapAttributes returns an object with f applied to each attribute that has the trait, at every depth of blocks.
func mapAttributes(s *schema.Block, v cty.Value, trait schema.Trait, f func(cty.Value) cty.Value) cty.Value {
	if !s.Holds(trait) || !v.IsKnown() || v.IsNull() {
		return v
	}
	var changed map[string]cty.Value
	set := func(name string, to cty.Value) {
		if changed == nil {
			changed = map[string]cty.Value{}
		}
		changed[name] = to
	}
	for name, a := range s.Attributes {
		if a.Traits()&trait != 0 {
			set(name, f(v.GetAttr(name)))
		}
	}
	for name, nested := range s.Blocks {
		if blocks := value.Attr(v, name); nested.Holds(trait) && blocks.IsKnown() && !blocks.IsNull() {
			set(name, nested.Map(blocks, func(block cty.Value) cty.Value { return mapAttributes(nested.Block, block, trait, f) }))
		}
	}
	if changed == nil {
		return v
	}
	return value.With(v, changed)
}

func null(v cty.Value) cty.Value { return cty.NullVal(v.Type()) }

func withoutWriteOnly(s *schema.Block, v cty.Value) cty.Value {
	return mapAttributes(s, v, schema.WriteOnly, null)
}

// remarked returns a provider's object with the marks of its schema and of its configuration.
func remarked(s *schema.Block, v cty.Value, marks []cty.PathValueMarks) cty.Value {
	v = mapAttributes(s, v, schema.Sensitive, func(v cty.Value) cty.Value { return v.Mark(value.Sensitive) })
	return value.Join(v, marks)
}

// sameSensitivity reports whether two objects are sensitive in the same places.
func sameSensitivity(a, b cty.Value) bool {
	return value.SamePaths(value.Paths(a, value.Sensitive), value.Paths(b, value.Sensitive))
}

// equal reports whether two values with no marks are known to be the same.
func equal(a, b cty.Value) bool {
	if value.Same(a, b) {
		return value.Known(a)
	}
	same := a.Equals(b)
	return same.IsKnown() && same.True()
}
