package value

import (
	"math"
	"unsafe"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/set"
)

// Tangle counts the visits that go-cty pays, in one pass over a value, to what lies within three sets or more.
// It sorts a set by the hashes of its elements, and hashes a set by sorting it, so each level multiplies them.
func Tangle(v cty.Value) float64 {
	v, _ = v.Unmark()
	return tangle(payload(v), 0, 1)
}

func tangle(v any, sets int, visits float64) (sum float64) {
	const harmless = 2
	if sets > harmless {
		sum = visits
	}
	switch v := v.(type) {
	case []any:
		for _, element := range v {
			sum += tangle(element, sets, visits)
		}
	case map[string]any:
		for _, element := range v {
			sum += tangle(element, sets, visits)
		}
	case set.Set[any]:
		visits *= 2 + 2*math.Log2(float64(max(1, v.Length())))
		for _, bucket := range (*rawSet)(unsafe.Pointer(&v)).buckets {
			sum += tangle(bucket, sets+1, visits)
		}
	}
	return sum
}
