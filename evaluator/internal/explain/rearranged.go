package explain

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/value"
)

// rearranged returns the element of an argument that is an element of the result, for functions that only move
// elements about. Searching by value would not do, since one null or unknown is like another.
func rearranged(s spot, name string, args []spot) (spot, bool) {
	if len(s.path) == 0 {
		return spot{}, false
	}
	var order []spot
	at := indexOf(s.path[0])
	switch name {
	case "concat", "values":
		for _, arg := range args {
			order = append(order, arg.elements()...)
		}
	case "reverse":
		order = args[0].elements()
		slices.Reverse(order)
	case "slice":
		order, at = args[0].elements(), at+indexOf(cty.IndexStep{Key: args[1].value()})
	case "flatten":
		order = flattened(args[0])
	case "zipmap":
		order, at = args[1].elements(), -1
		for i, key := range args[0].elements() { // of two equal keys, the last counts
			if nameOf(cty.IndexStep{Key: key.value()}) == nameOf(s.path[0]) {
				at = i
			}
		}
	}
	if at < 0 || at >= len(order) {
		return spot{}, false
	}
	return order[at].within(s.path[1:]...), true
}

func (s spot) elements() (all []spot) {
	for key := range elements(s.value()) {
		all = append(all, s.within(cty.IndexStep{Key: key}))
	}
	return all
}

func flattened(s spot) (all []spot) {
	for _, element := range s.elements() {
		if v := element.value(); value.IsSequence(v.Type()) && !v.IsNull() {
			all = append(all, flattened(element)...)
		} else {
			all = append(all, element)
		}
	}
	return all
}

// copiedFrom finds a part of the result among the arguments, for functions such as sort and setproduct
// that rearrange what they are given. It looks for the largest piece of the result that holds the part,
// and finds none that is there twice.
func (c *chain) copiedFrom(s spot, args []spot) (spot, bool) {
	for depth := min(1, len(s.path)); depth <= len(s.path); depth++ {
		piece, _ := reach(s.trace.Value, s.path[:depth])
		if depth == 0 && piece.Type().IsPrimitiveType() && !piece.IsNull() {
			break // equal by chance, as max(1, 2) is to 2
		}
		var found spot
		copies := 0
		for _, arg := range args {
			if path, ok := search(arg.value(), nil, piece.RawEquals); ok && copies == 0 {
				found = arg.within(path...).within(s.path[depth:]...)
			}
			search(arg.value(), nil, func(v cty.Value) bool {
				if piece.RawEquals(v) {
					copies++
				}
				return copies > 1
			})
		}
		if copies == 1 {
			return found, true
		}
	}
	return spot{}, false
}
