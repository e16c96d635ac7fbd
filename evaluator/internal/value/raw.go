package value

import (
	"iter"
	"unsafe"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/set"
)

// go-cty's iterators allocate for every element and sort every map and set, which is too slow for
// questions that are asked of each intermediate value. This package alone reads the library's own
// representation instead; its tests hold its answers equal to those of the public API.
type (
	rawValue struct {
		ty cty.Type
		v  any
	}
	rawSet struct{ buckets map[int][]any }
)

func payload(v cty.Value) any { return (*rawValue)(unsafe.Pointer(&v)).v }

func typed(ty cty.Type, v any) cty.Value { return *(*cty.Value)(unsafe.Pointer(&rawValue{ty, v})) }

func bucketsOf(s set.Set[any]) map[int][]any { return (*rawSet)(unsafe.Pointer(&s)).buckets }

// partType returns the type of the element that has this index, or this key.
func partType(ty cty.Type, index int, key string) cty.Type {
	switch {
	case ty.IsTupleType():
		return ty.TupleElementType(index)
	case ty.IsObjectType():
		return ty.AttributeTypes()[key]
	default:
		return ty.ElementType()
	}
}

// Elements yields the elements of a known collection, tuple or object that is neither null nor marked,
// in go-cty's order. For a list or a tuple it allocates nothing.
func Elements(v cty.Value) iter.Seq2[int, cty.Value] {
	return func(yield func(int, cty.Value) bool) {
		raw, ordered := payload(v).([]any)
		if !ordered {
			for i, element := range Slice(v) {
				if !yield(i, element) {
					return
				}
			}
			return
		}
		for i, element := range raw {
			if !yield(i, typed(partType(v.Type(), i, ""), element)) {
				return
			}
		}
	}
}

// Attr is GetAttr for a name that comes from a type or a schema, and so needs no Unicode normalisation.
func Attr(object cty.Value, name string) cty.Value {
	if attrs, ok := payload(object).(map[string]any); ok && object.Type().IsObjectType() {
		if ty, ok := object.Type().AttributeTypes()[name]; ok {
			return typed(ty, attrs[name])
		}
	}
	return object.GetAttr(name)
}
