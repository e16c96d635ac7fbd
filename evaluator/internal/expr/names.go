package expr

import "github.com/zclconf/go-cty/cty"

// Names gathers the values that some expressions refer to, and nothing else.
type Names struct {
	value    cty.Value
	children map[string]*Names
}

// Set gives a value to a dotted name, such as data.a.b.
func (n *Names) Set(words []string, v cty.Value) {
	for _, word := range words {
		if n.children == nil {
			n.children = map[string]*Names{}
		}
		if n.children[word] == nil {
			n.children[word] = &Names{}
		}
		n = n.children[word]
	}
	n.value = v
}

// Variables returns the names as an hcl.EvalContext holds them.
func (n *Names) Variables() map[string]cty.Value {
	variables := make(map[string]cty.Value, len(n.children))
	for word, child := range n.children {
		if variables[word] = child.value; child.value == cty.NilVal {
			variables[word] = cty.ObjectVal(child.Variables())
		}
	}
	return variables
}
