package value

import (
	"iter"
	"math/big"
	"unsafe"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/set"
)

// go-cty's iterators allocate for every element and sort every map and set, which is too slow for
// questions that are asked of each intermediate value. This file alone reads the library's own
// representation instead; survey_test.go holds its answers equal to those of the public API.
type (
	rawValue struct {
		ty cty.Type
		v  any
	}
	rawSet struct{ buckets map[int][]any }
)

func payload(v cty.Value) any { return (*rawValue)(unsafe.Pointer(&v)).v }

func typed(ty cty.Type, v any) cty.Value { return *(*cty.Value)(unsafe.Pointer(&rawValue{ty, v})) }

// BytesPerWeight is how many bytes of a string weigh as much as one element of a collection.
const BytesPerWeight = 16

// A Survey is what one pass over a value finds.
type Survey struct {
	// Weight counts the value as a tree, however much of it is shared: one for each element,
	// one for each BytesPerWeight bytes of text, and more for a number that is long in decimal.
	Weight int
	// Depth is the deepest nesting of collections.
	Depth int
	// Exponent is the largest binary exponent of any number, without its sign.
	Exponent int
	// Digits is the work of writing every number in decimal, in the budget's steps. It grows with the
	// square of a number's precision and exponent.
	Digits                    int
	Marked, Unknown, Fraction bool
	// Hollow is set if some part is null, unknown or empty, so that the type may outweigh the value.
	Hollow bool

	limit int
}

// Measure surveys v, and gives up once its weight has passed limit.
func Measure(v cty.Value, limit int) Survey {
	s := Survey{limit: limit}
	s.visit(payload(v), 0)
	return s
}

const (
	noLimit = 1 << 30
	// deepest is past what any value is allowed, and well within the stack.
	deepest = 400
)

// Marked reports whether v or anything inside it carries a mark.
func Marked(v cty.Value) bool { return Measure(v, noLimit).Marked }

// Known reports whether v and everything inside it is known.
func Known(v cty.Value) bool { return !Measure(v, noLimit).Unknown }

func (s *Survey) visit(v any, depth int) {
	if s.Weight > s.limit {
		return
	}
	s.Weight++
	if s.Depth = max(s.Depth, depth); depth > deepest {
		return
	}
	switch v := v.(type) {
	case bool:
	case nil:
		s.Hollow = true
	case string:
		s.Weight += len(v) / BytesPerWeight
	case *big.Float:
		s.number(v)
	case []any:
		s.Hollow = s.Hollow || len(v) == 0
		s.visitAll(v, depth+1)
	case map[string]any:
		s.Hollow = s.Hollow || len(v) == 0
		for key, element := range v {
			s.Weight += len(key) / BytesPerWeight
			s.visit(element, depth+1)
		}
	case set.Set[any]:
		buckets := (*rawSet)(unsafe.Pointer(&v)).buckets
		s.Hollow = s.Hollow || len(buckets) == 0
		for _, bucket := range buckets {
			s.visitAll(bucket, depth+1)
		}
	default:
		if box := typed(cty.DynamicPseudoType, v); box.IsMarked() {
			s.Marked = true
			s.Weight--
			inner, _ := box.Unmark()
			s.visit(payload(inner), depth)
		} else if !box.IsKnown() {
			s.Unknown, s.Hollow = true, true
		}
	}
}

// longNumberSteps is how much of the work of writing a long number weighs as much as one element.
const longNumberSteps = 200

func (s *Survey) number(f *big.Float) {
	exponent := f.MantExp(nil)
	exponent = max(exponent, -exponent)
	bits := min(int(f.Prec())+exponent, 1<<20)
	steps := 150 + bits*bits/100
	s.Exponent, s.Digits = max(s.Exponent, exponent), s.Digits+steps
	if whole := f.IsInt(); !whole || exponent > exactBits {
		s.Fraction = s.Fraction || !whole
		s.Weight += steps / longNumberSteps
	}
}

func (s *Survey) visitAll(elements []any, depth int) {
	for _, element := range elements {
		s.visit(element, depth)
	}
}

// Elements yields the elements of a known collection, tuple or object that is neither null nor marked,
// in go-cty's order. For a list or a tuple it allocates nothing.
func Elements(v cty.Value) iter.Seq2[int, cty.Value] {
	return func(yield func(int, cty.Value) bool) {
		raw, ordered := payload(v).([]any)
		if !ordered {
			for i, element := range v.AsValueSlice() {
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

// Same is RawEquals, but goes over a type once, not again at each depth, and sorts no keys.
func Same(a, b cty.Value) bool {
	return a.Type().Equals(b.Type()) && samePayload(a.Type(), payload(a), payload(b))
}

func samePayload(ty cty.Type, a, b any) bool {
	switch a := a.(type) {
	case nil, bool, string:
		return a == b
	case *big.Float:
		if b, ok := b.(*big.Float); ok && a.Prec() == b.Prec() && a.Cmp(b) == 0 {
			return true
		}
	case []any:
		b, ok := b.([]any)
		if !ok || len(a) != len(b) {
			return false
		}
		for i := range a {
			if !samePayload(partType(ty, i, ""), a[i], b[i]) {
				return false
			}
		}
		return true
	case map[string]any:
		b, ok := b.(map[string]any)
		if !ok || len(a) != len(b) {
			return false
		}
		for key, part := range a {
			if other, ok := b[key]; !ok || !samePayload(partType(ty, 0, key), part, other) {
				return false
			}
		}
		return true
	}
	return typed(ty, a).RawEquals(typed(ty, b))
}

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
