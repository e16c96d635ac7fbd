package normal

import (
	"maps"
	"slices"
	"strconv"

	"github.com/zclconf/go-cty/cty"
)

// A Difference is one place at which two documents differ.
type Difference struct {
	// Path reads like [0].portMappings[0].protocol. It is empty for the whole value.
	Path string
	// From and To are JSON, and null for a part that is missing.
	From, To string
}

// Differences compares two wholly known values, within any JSON that they hold.
func Differences(from, to cty.Value) []Difference { return differences(open(from), open(to), "") }

func open(v cty.Value) any {
	plain, _ := Plain(v)
	if text, ok := plain.(string); ok {
		if document, ok := Decode(text); ok {
			return document
		}
	}
	return plain
}

func differences(from, to any, path string) (found []Difference) {
	fromList, isList := from.([]any)
	toList, stillList := to.([]any)
	fromObject, isObject := from.(map[string]any)
	toObject, stillObject := to.(map[string]any)
	switch {
	case isList && stillList && len(fromList) == len(toList):
		for i := range fromList {
			found = append(found, differences(fromList[i], toList[i], path+"["+strconv.Itoa(i)+"]")...)
		}
	case isObject && stillObject:
		keys := slices.AppendSeq(slices.Collect(maps.Keys(fromObject)), maps.Keys(toObject))
		slices.Sort(keys)
		for _, key := range slices.Compact(keys) {
			found = append(found, differences(fromObject[key], toObject[key], path+"."+key)...)
		}
	case Encode(from) != Encode(to):
		found = append(found, Difference{path, Encode(from), Encode(to)})
	}
	return found
}
