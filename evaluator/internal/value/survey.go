package value

import (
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

func boxed(v any) cty.Value {
	return *(*cty.Value)(unsafe.Pointer(&rawValue{cty.DynamicPseudoType, v}))
}

// BytesPerWeight is how many bytes of a string weigh as much as one element of a collection.
const BytesPerWeight = 16

// A Survey is what one pass over a value finds.
type Survey struct {
	// Weight counts the value as a tree, however much of it is shared: one for each element,
	// and one for each BytesPerWeight bytes of text.
	Weight int
	// Depth is the deepest nesting of collections.
	Depth int
	// Exponent is the largest binary exponent of any number, without its sign.
	Exponent        int
	Marked, Unknown bool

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
	case nil, bool:
	case string:
		s.Weight += len(v) / BytesPerWeight
	case *big.Float:
		exponent := v.MantExp(nil)
		s.Exponent = max(s.Exponent, exponent, -exponent)
	case []any:
		s.visitAll(v, depth+1)
	case map[string]any:
		for key, element := range v {
			s.Weight += len(key) / BytesPerWeight
			s.visit(element, depth+1)
		}
	case set.Set[any]:
		for _, bucket := range (*rawSet)(unsafe.Pointer(&v)).buckets {
			s.visitAll(bucket, depth+1)
		}
	default:
		if box := boxed(v); box.IsMarked() {
			s.Marked = true
			s.Weight--
			inner, _ := box.Unmark()
			s.visit(payload(inner), depth)
		} else if !box.IsKnown() {
			s.Unknown = true
		}
	}
}

func (s *Survey) visitAll(elements []any, depth int) {
	for _, element := range elements {
		s.visit(element, depth)
	}
}
