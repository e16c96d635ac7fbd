package diff

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/engine"
	"github.com/hclplay/hclplay/evaluator/internal/jsontree"
	"github.com/hclplay/hclplay/evaluator/internal/schema"
)

// block compares two bodies of a resource or of a nested block.
func (c comparer) block(p pair, b *schema.Block) delta {
	var d delta
	switch {
	case p.wasHidden || p.isHidden:
		d = hide(c.block(p.expose(), b), hiddenBlockForm, p)
	case p.unknown():
		d = c.unknownBlock(p, b)
	default:
		d = delta{form: blockForm, action: p.existence(), parts: make([]delta, 0, len(b.Names()))}
		c.attributes(&d, p, b)
		for _, name := range b.Names() {
			if nested := b.Blocks[name]; nested != nil {
				c.nestedBlocks(&d, name, p.key(name).ifRelevant(), nested, b)
			}
		}
	}
	d.replace = p.replace.endHere()
	return d
}

func (c comparer) attributes(d *delta, p pair, b *schema.Block) {
	for _, name := range b.Names() {
		a := b.Attributes[name]
		if a == nil {
			continue
		}
		attribute := p.key(name).ifRelevant().withoutNulls()
		if a.WriteOnly {
			d.add(name, delta{form: writeOnlyForm, replace: attribute.replace.endHere()})
			continue
		}
		if c.oldSDK {
			attribute.before, attribute.after = unlessEmpty(attribute.before), unlessEmpty(attribute.after)
		}
		if attribute.before == nil && attribute.after == nil {
			continue
		}
		part := c.value(attribute, a.Type)
		part.assumed = len(attribute.assumed) > 0
		d.add(name, part)
	}
	// A write-only attribute has no value to compare, so it does whatever its block does.
	for i := range d.parts {
		if part := &d.parts[i]; part.form == writeOnlyForm {
			if part.action = d.action; part.action == Keep && part.replace {
				part.action, d.action = Modify, Modify
			}
		}
	}
}

func unlessEmpty(n *node) *node {
	if n.Present() && n.Kind == jsontree.String && n.Text == "" {
		return nil
	}
	return n
}

// unknownBlock shows each attribute of the old block, if there is one, becoming unknown.
func (c comparer) unknownBlock(p pair, b *schema.Block) delta {
	if !p.before.Present() {
		return delta{form: unknownForm, action: actionFor(p.before != nil, true, false)}
	}
	old := p.removed()
	old.after = &node{Kind: jsontree.Object, Unknown: true}
	for _, name := range b.Names() {
		if b.Attributes[name] != nil {
			old.after.Items = append(old.after.Items, node{Key: name, Unknown: true})
		}
	}
	inner := delta{form: blockForm, action: Remove}
	c.attributes(&inner, old, b)
	return delta{form: unknownForm, action: Modify, parts: []delta{inner}}
}

// nestedBlocks adds the blocks of one type to their parent's delta.
func (c comparer) nestedBlocks(parent *delta, name string, p pair, n *schema.Nested, outer *schema.Block) {
	add := func(d delta, assumed bool) {
		hidden := (p.wasHidden && d.action != Add) || (p.isHidden && d.action != Remove)
		replace := d.replace || p.replace.endHere()
		if hidden {
			d = hide(d, hiddenBlockForm, p)
		}
		d.nested, d.replace, d.assumed = true, replace, assumed
		parent.add(name, d)
	}
	switch {
	case p.unknown():
		add(c.unknownBlock(p, outer), false)
	case n.Nesting == schema.Single:
		if d := c.block(p, n.Block); d.action != Keep || !p.vacant() {
			add(d, p.assumed.endHere())
		}
	case n.Nesting == schema.Set:
		matchSet(p, func(element pair) { add(c.block(element, n.Block), len(p.assumed) > 0) })
	default:
		for i := range max(len(p.before.Children()), len(p.after.Children())) {
			element := p.index(i, i).ifRelevant()
			add(c.block(element, n.Block), p.assumed.endHere() || element.assumed.endHere())
		}
	}
}

// mayBeOldSDK reports whether a resource's empty strings are taken for nulls, which the old provider
// SDK cannot tell apart. A saved plan does not say which SDK made it, so Terraform goes by the schema.
func mayBeOldSDK(b *schema.Block, e *engine.Engine) bool {
	if !e.Has(engine.EmptyStringsBySchema) {
		return true
	}
	for _, a := range b.Attributes {
		if a.Type == cty.DynamicPseudoType {
			return false
		}
	}
	return true
}
