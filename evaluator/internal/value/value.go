// Package value holds the marks that values carry, and small helpers that go-cty lacks.
package value

import "github.com/zclconf/go-cty/cty"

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
	return v.MarkWithPaths(marks)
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
