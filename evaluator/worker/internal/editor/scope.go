package editor

import (
	"path"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/addr"
	"github.com/hclplay/hclplay/evaluator/internal/plan"
	"github.com/hclplay/hclplay/evaluator/internal/provider"
	"github.com/hclplay/hclplay/evaluator/internal/schema"
	"github.com/hclplay/hclplay/evaluator/worker/internal/show"
)

// anyKey stands for an index that is not a literal. Any element will do to find what attributes it has.
const anyKey = "[*]"

// A scope is what one file can refer to, as the last run found it.
type scope struct {
	*show.Cycle
	// named are the declarations of the first instance of the file's module.
	named []plan.Named
}

func scopeOf(c *show.Cycle, file string) scope {
	s, all := scope{Cycle: c}, c.Declarations(c.Last())
	var module addr.Module
	for _, n := range all {
		if file != "" && path.Dir(n.Range.Filename) == path.Dir(file) {
			module = n.Module
			break
		}
	}
	for _, n := range all {
		if n.Name != "" && n.Module.Compare(module) == 0 {
			s.named = append(s.named, n)
		}
	}
	return s
}

// A target is what a reference leads to.
type target struct {
	declaration plan.Named
	// node has no value if the declaration has none.
	node show.Node
	// rest is the part of the reference after the declaration's name.
	rest string
}

func (t target) hasValue() bool { return t.node.Value.Type() != cty.NilType }

// attribute returns the schema of the resource attribute that the reference, with more after it, names.
func (t target) attribute(more string) *schema.Attribute {
	if t.declaration.Type == nil || t.declaration.Type.Schema == nil {
		return nil
	}
	_, name, _ := strings.Cut(t.rest[strings.LastIndex(t.rest, "]")+1:]+more, ".")
	return t.declaration.Type.Schema.Attributes[name]
}

func (s scope) resolve(reference string) (target, bool) {
	for _, n := range s.named {
		node := show.Node{ID: n.Name, Value: n.Value, ByKey: n.Keyed == addr.StringKey}
		if !node.Leads(reference) {
			continue
		}
		t := target{declaration: n, rest: reference[len(n.Name):]}
		if show.HasValue(n) {
			t.node = descend(node, t.rest)
		}
		return t, true
	}
	return target{}, false
}

// descend follows steps such as .a["b"][*] down from a node. It returns a node with no value if they lead nowhere.
func descend(n show.Node, steps string) show.Node {
	if steps == "" {
		return n
	}
	for child := range n.Children() {
		key := child.ID[len(n.ID):]
		// A map's key may be written as an attribute, and an attribute as a key.
		other := "." + strings.Trim(key, `[".]`)
		if key[0] == '.' {
			other = addr.Name(key[1:]).String()
		}
		for _, step := range []string{key, other, anyKey} {
			if (show.Node{ID: step}).Leads(steps) {
				return descend(child, steps[len(step):])
			}
		}
	}
	return show.Node{}
}

var modes = map[string]addr.Mode{"resource": addr.Managed, "data": addr.Data, "ephemeral": addr.Ephemeral}

// types returns the types that a kind of block can have.
func (s scope) types(block string) []*provider.Type {
	var types []*provider.Type
	if s.Catalog != nil {
		for _, t := range s.Catalog.Types() {
			if t.Mode == modes[block] && (t.Needs == nil || s.Engine.Has(t.Needs)) {
				types = append(types, t)
			}
		}
	}
	return types
}

// typeOf returns the type that a block's header names, or nil.
func (s scope) typeOf(h header) *provider.Type {
	for _, n := range s.named {
		if n.Type != nil && n.Type.Mode == modes[h.word(0)] && n.Type.Name == h.word(1) {
			return n.Type
		}
	}
	for _, t := range s.types(h.word(0)) {
		if t.Name == h.word(1) {
			return t
		}
	}
	return nil
}

// schemaOf returns the schema of the innermost of some blocks, if it is a resource or is nested in one.
func (s scope) schemaOf(blocks []header) *schema.Block {
	if len(blocks) == 0 {
		return nil
	}
	t := s.typeOf(blocks[0])
	if t == nil {
		return nil
	}
	body, dynamic := t.Schema, ""
	for _, h := range blocks[1:] {
		name := h.word(0)
		if name == "dynamic" {
			dynamic = h.word(1)
			continue
		}
		if name == "content" && dynamic != "" {
			name, dynamic = dynamic, ""
		}
		if body == nil || body.Blocks[name] == nil {
			return nil
		}
		body = body.Blocks[name].Block
	}
	if dynamic != "" {
		return nil
	}
	return body
}
