// Package value holds the marks that values carry, and small helpers that go-cty lacks.
package value

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/addr"
)

// A Mark is a property that follows a value through expressions.
type Mark string

const (
	// Sensitive hides a value in plans and in the console.
	Sensitive Mark = "sensitive"
	// Ephemeral keeps a value out of plans and state.
	Ephemeral Mark = "ephemeral"
	// TypeResult is on what the console's type() returns, which no other expression may use.
	TypeResult Mark = "type"
)

// Holds reports whether v or anything inside it carries the mark.
func Holds(v cty.Value, mark Mark) bool {
	return Marked(v) && v.HasMarkDeep(mark)
}

// Split returns v with no marks, and the marks to put back with Join.
func Split(v cty.Value) (cty.Value, []cty.PathValueMarks) {
	if !Marked(v) {
		return v, nil
	}
	return v.UnmarkDeepWithPaths()
}

// Join puts marks back on a value.
func Join(v cty.Value, marks []cty.PathValueMarks) cty.Value {
	if len(marks) == 0 {
		return v
	}
	// MarkWithPaths would compare each part's path with that of every mark.
	byName := map[string][]cty.PathValueMarks{}
	for _, m := range marks {
		name := roughName(m.Path)
		byName[name] = append(byName[name], m)
	}
	joined, _ := cty.Transform(v, func(path cty.Path, part cty.Value) (cty.Value, error) {
		for _, m := range byName[roughName(path)] {
			if path.Equals(m.Path) {
				return part.WithMarks(m.Marks), nil
			}
		}
		return part, nil
	})
	return joined
}

// roughName is the same for equal paths, and seldom for others.
func roughName(path cty.Path) string {
	var name []byte
	for _, step := range path {
		switch step := step.(type) {
		case cty.GetAttrStep:
			name = append(append(name, '.'), step.Name...)
		case cty.IndexStep:
			if key, ok := addr.KeyOf(step.Key); ok {
				name = append(name, key.String()...)
			}
		}
	}
	return string(name)
}

// SamePaths reports whether two lists, neither of which repeats a path, hold the same ones.
func SamePaths(a, b []cty.Path) bool {
	byName := map[string][]cty.Path{}
	for _, path := range b {
		name := roughName(path)
		byName[name] = append(byName[name], path)
	}
	return len(a) == len(b) && !slices.ContainsFunc(a, func(path cty.Path) bool { return !slices.ContainsFunc(byName[roughName(path)], path.Equals) })
}

// Bare returns v with no marks at any depth.
func Bare(v cty.Value) cty.Value {
	bare, _ := Split(v)
	return bare
}

// Paths returns the paths within v that carry the mark.
func Paths(v cty.Value, mark Mark) []cty.Path {
	_, marks := Split(v)
	var paths []cty.Path
	for _, m := range marks {
		if _, ok := m.Marks[mark]; ok {
			paths = append(paths, m.Path)
		}
	}
	return paths
}

// With returns an object with some of its attributes replaced. The object is known, not null and not marked.
func With(object cty.Value, changed map[string]cty.Value) cty.Value {
	attrs := make(map[string]cty.Value, len(object.Type().AttributeTypes()))
	for name := range object.Type().AttributeTypes() {
		attrs[name] = Attr(object, name)
	}
	for name, v := range changed {
		attrs[name] = v
	}
	return cty.ObjectVal(attrs)
}

// Unrefined drops what is known about each unknown value but its type.
func Unrefined(v cty.Value) cty.Value {
	bare, marks := Split(v)
	bare, _ = cty.Transform(bare, func(_ cty.Path, v cty.Value) (cty.Value, error) {
		if !v.IsKnown() {
			return cty.UnknownVal(v.Type()), nil
		}
		return v, nil
	})
	return Join(bare, marks)
}
