package value

import (
	"maps"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/set"
)

// Slice is AsValueSlice. go-cty orders a set of collections by their spellings, and spells both out for
// each comparison; this spells each once.
func Slice(v cty.Value) []cty.Value {
	s, ok := payload(v).(set.Set[any])
	if !ok || s.Length() < 2 || v.Type().ElementType() == cty.Number || v.Type().ElementType() == cty.Bool {
		return v.AsValueSlice()
	}
	type spelt struct {
		element  cty.Value
		spelling string
	}
	var all []spelt
	buckets := bucketsOf(s)
	for _, hash := range slices.Sorted(maps.Keys(buckets)) {
		for _, raw := range buckets[hash] {
			element := typed(v.Type().ElementType(), raw)
			if !element.IsKnown() || element.IsNull() {
				return v.AsValueSlice()
			}
			spelling, isString := raw.(string)
			if !isString {
				spelling = string(spell(nil, element))
			}
			all = append(all, spelt{element, spelling})
		}
	}
	slices.SortStableFunc(all, func(a, b spelt) int { return strings.Compare(a.spelling, b.spelling) })
	elements := make([]cty.Value, len(all))
	for i := range all {
		elements[i] = all[i].element
	}
	return elements
}

func spell(b []byte, v cty.Value) []byte {
	ty := v.Type()
	switch raw := payload(v).(type) {
	case nil:
		return append(b, '~')
	case bool:
		if raw {
			return append(b, 'T')
		}
		return append(b, 'F')
	case string:
		return strconv.AppendQuote(b, raw)
	case *big.Float:
		return raw.Append(b, 'g', 10)
	}
	if !v.IsKnown() || !v.CanIterateElements() {
		return append(b, '?')
	}
	brackets := "[]"
	if ty.IsMapType() {
		brackets = "{}"
	} else if !ty.IsCollectionType() {
		brackets = "<>"
	}
	b = append(b, brackets[0])
	if attrs, keyed := payload(v).(map[string]any); keyed {
		for _, key := range slices.Sorted(maps.Keys(attrs)) {
			if ty.IsMapType() {
				b = append(strconv.AppendQuote(b, key), ':')
			}
			b = append(spell(b, typed(partType(ty, 0, key), attrs[key])), ';')
		}
	} else {
		for _, element := range Elements(v) {
			b = append(spell(b, element), ';')
		}
	}
	return append(b, brackets[1])
}
