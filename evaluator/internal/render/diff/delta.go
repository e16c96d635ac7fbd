// Package diff compares two values and prints their difference, as the body of a plan does.
//
// Comparing builds a tree of deltas, since what becomes of a collection depends on all its elements;
// a Printer then lays the tree out. The real tools compare JSON, so where a schema gives no type, a
// map prints as an object does and a set as a list does.
package diff

// A Symbol is what stands in a line's margin.
type Symbol string

// The symbols.
const (
	Keep    Symbol = ""
	Add     Symbol = "+"
	Remove  Symbol = "-"
	Modify  Symbol = "~"
	Comment Symbol = "#"
)

// A form is a way of printing a delta.
type form uint8

const (
	scalarForm      form = iota // a number, a bool or a null
	stringForm                  // quoted, a heredoc or jsonencode(…)
	objectForm                  // { name = … }
	mapForm                     // { "key" = … }
	listForm                    // [ … ], with an unchanged element on each side of a change
	setForm                     // [ … ], with none
	blockForm                   // attributes, then nested blocks
	hiddenForm                  // (sensitive value)
	hiddenBlockForm             // a block that holds only a comment
	unknownForm                 // the old value if it is among the parts, then (known after apply)
	retypedForm                 // one part, an arrow and the other part
	writeOnlyForm               // (write-only attribute)
)

// A delta is the difference at one place.
type delta struct {
	// name is the attribute, the key or the type of block.
	name          string
	action        Symbol
	before, after *node
	parts         []delta
	form          form
	// nested marks the parts of a block that are blocks themselves. They follow its attributes.
	nested bool
	// hasBlocks is set on a block with a collection of nested blocks, even an empty one.
	hasBlocks bool
	// replace is set if this very place forces a replacement.
	replace bool
	assumed bool
	// nowHidden and nowShown warn of a change of sensitivity; onlyMarks says that the value is the same.
	nowHidden, nowShown, onlyMarks bool
}

// add appends a part. A collection keeps its own action for as long as its parts agree with it.
func (d *delta) add(name string, part delta) {
	part.name = name
	d.parts = append(d.parts, part)
	d.absorb(part.action)
}

func (d *delta) absorb(action Symbol) {
	if action != Keep && action != d.action {
		d.action = Modify
	}
}

// hide returns what stands for a delta of which either side is sensitive.
func hide(inner delta, as form, p pair) delta {
	d := delta{form: as, action: inner.action}
	if p.wasHidden == p.isHidden || inner.action == Add || inner.action == Remove {
		return d
	}
	d.nowHidden, d.nowShown, d.onlyMarks = p.isHidden, p.wasHidden, inner.action == Keep
	if p.before != nil || p.after != nil {
		d.action = Modify
	}
	return d
}

// expose returns the pair with its sensitivity set aside.
func (p pair) expose() pair {
	p.wasHidden, p.isHidden, p.exposed, p.keepsEmpty = false, false, true, false
	return p
}
