package noise

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
)

// spell writes a document on one line, with its keys in order. A missing one is no text at all.
func spell(document any) string { return string(appendSpelling(nil, document)) }

func appendSpelling(b []byte, document any) []byte {
	comma := func(i int) {
		if i > 0 {
			b = append(b, ',')
		}
	}
	switch v := document.(type) {
	case map[string]any:
		b = append(b, '{')
		keys := slices.DeleteFunc(slices.Sorted(maps.Keys(v)), func(key string) bool { return v[key] == Absent{} })
		for i, key := range keys {
			if comma(i); key == Partial {
				b = append(b, "…"...)
			} else {
				b = appendSpelling(append(strconv.AppendQuote(b, key), ':'), v[key])
			}
		}
		return append(b, '}')
	case []any:
		b = append(b, '[')
		for i := range v {
			comma(i)
			b = appendSpelling(b, v[i])
		}
		return append(b, ']')
	case string:
		return strconv.AppendQuote(b, v)
	case json.Number:
		return append(b, v...)
	case Opaque:
		return append(b, v...)
	case bool:
		return strconv.AppendBool(b, v)
	case nil:
		return append(b, "null"...)
	default:
		return b
	}
}
