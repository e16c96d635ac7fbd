package value

import (
	"iter"

	"github.com/zclconf/go-cty/cty"
)

// IsSequence is true of a list, a tuple and a set.
func IsSequence(ty cty.Type) bool { return ty.IsListType() || ty.IsTupleType() || ty.IsSetType() }

// IsMapping is true of a map and an object.
func IsMapping(ty cty.Type) bool { return ty.IsMapType() || ty.IsObjectType() }

// Parts yields the types that are directly within a type, in no fixed order.
func Parts(ty cty.Type) iter.Seq[cty.Type] {
	return func(yield func(cty.Type) bool) {
		switch {
		case ty.IsCollectionType():
			yield(ty.ElementType())
		case ty.IsTupleType():
			for _, element := range ty.TupleElementTypes() {
				if !yield(element) {
					return
				}
			}
		case ty.IsObjectType():
			for _, attr := range ty.AttributeTypes() {
				if !yield(attr) {
					return
				}
			}
		}
	}
}

// Mentions reports whether a type is, or holds, a primitive type.
func Mentions(ty, primitive cty.Type) bool {
	for part := range Parts(ty) {
		if Mentions(part, primitive) {
			return true
		}
	}
	return ty == primitive
}

// A Shape is the size of a type as a tree, however much of it is shared.
type Shape struct {
	Weight, Depth int
	// Width is the most parts that one tuple or object has.
	Width int
}

// ShapeOf measures a type, and gives up once its weight has passed limit.
func ShapeOf(ty cty.Type, limit int) Shape {
	var s Shape
	s.visit(ty, 0, limit)
	return s
}

func (s *Shape) visit(ty cty.Type, depth, limit int) {
	s.Weight++
	if s.Depth = max(s.Depth, depth); depth > deepest || ty.IsPrimitiveType() {
		return
	}
	width := 0
	for part := range Parts(ty) {
		if s.Weight > limit {
			return
		}
		width++
		s.visit(part, depth+1, limit)
	}
	s.Width = max(s.Width, width)
}
