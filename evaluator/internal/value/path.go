package value

import (
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/addr"
)

// StepInto returns the step from a collection to the element that has a key.
func StepInto(collection, key cty.Value) cty.PathStep {
	if collection.Type().IsObjectType() {
		return cty.GetAttrStep{Name: key.AsString()}
	}
	return cty.IndexStep{Key: key}
}

// StepKey returns a step as a key, with no marks.
func StepKey(step cty.PathStep) cty.Value {
	if attr, ok := step.(cty.GetAttrStep); ok {
		return cty.StringVal(attr.Name)
	}
	return Bare(step.(cty.IndexStep).Key)
}

// PathText writes a path as it would follow a reference, as in .tags["a b"][0].
func PathText(path cty.Path) string {
	var b strings.Builder
	for _, step := range path {
		switch step := step.(type) {
		case cty.GetAttrStep:
			if hclsyntax.ValidIdentifier(step.Name) {
				b.WriteString("." + step.Name)
			} else {
				b.WriteString(addr.Name(step.Name).String())
			}
		case cty.IndexStep:
			if key, ok := addr.KeyOf(step.Key); ok {
				b.WriteString(key.String())
			} else {
				b.WriteString("[…]")
			}
		}
	}
	return b.String()
}
