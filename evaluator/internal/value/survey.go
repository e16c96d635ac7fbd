package value

import (
	"math/big"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/set"
)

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
		buckets := bucketsOf(v)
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
