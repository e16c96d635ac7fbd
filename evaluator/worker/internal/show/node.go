package show

import (
	"iter"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/addr"
	"github.com/hclplay/hclplay/evaluator/internal/value"
)

// A Node is a value with an address.
type Node struct {
	ID, Label string
	Value     cty.Value
	// ByKey is true for the instances of a for_each, which are an object but are addressed as a map is.
	ByKey bool
}

// HasChildren reports whether the value has elements that may be shown.
func (n Node) HasChildren() bool {
	v := n.Value
	return !v.IsMarked() && v.IsKnown() && !v.IsNull() && v.CanIterateElements() && v.LengthInt() > 0
}

// Children returns the value's elements. A set's are numbered in the order in which it prints.
func (n Node) Children() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		if !n.HasChildren() {
			return
		}
		ty := n.Value.Type()
		for it, i := n.Value.ElementIterator(), 0; it.Next(); i++ {
			key, element := it.Element()
			var step, label string
			switch {
			case !value.IsMapping(ty):
				step = addr.Index(i).String()
				label = step
			case ty.IsObjectType() && !n.ByKey && isName(key.AsString()):
				step, label = "."+key.AsString(), key.AsString()
			default:
				step, label = addr.Name(key.AsString()).String(), addr.Name(Cut(key.AsString(), 60)).String()
			}
			if !yield(Node{ID: n.ID + step, Label: label, Value: element}) {
				return
			}
		}
	}
}

// Leads reports whether an address is the node's, or that of something inside it.
func (n Node) Leads(address string) bool {
	rest, ok := strings.CutPrefix(address, n.ID)
	return ok && (rest == "" || rest[0] == '.' || rest[0] == '[')
}

// Find returns the nodes on the way down to an address, from this one to that one, or nil.
// What is inside an unknown or a hidden value is taken to be the same.
func (n Node) Find(address string) []Node {
	switch {
	case !n.Leads(address):
		return nil
	case n.ID == address:
		return []Node{n}
	case n.Value.IsMarked() || !n.Value.IsKnown():
		return []Node{n, {ID: address, Value: n.Value}}
	}
	for child := range n.Children() {
		if path := child.Find(address); path != nil {
			return append([]Node{n}, path...)
		}
	}
	return nil
}
