package syntax

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// Calls returns every function call in an expression.
func Calls(expr hcl.Expression) []*hclsyntax.FunctionCallExpr {
	native := Native(expr)
	if native == nil {
		return nil
	}
	var calls []*hclsyntax.FunctionCallExpr
	_ = hclsyntax.VisitAll(native, func(node hclsyntax.Node) hcl.Diagnostics {
		if call, ok := node.(*hclsyntax.FunctionCallExpr); ok {
			calls = append(calls, call)
		}
		return nil
	})
	return calls
}

// StepName returns the name in a step that is written as a root or as .name, or nothing.
func StepName(step hcl.Traverser) string {
	switch step := step.(type) {
	case hcl.TraverseRoot:
		return step.Name
	case hcl.TraverseAttr:
		return step.Name
	default:
		return ""
	}
}

// PathOf returns the path that the steps of a traversal take.
func PathOf(traversal hcl.Traversal) cty.Path {
	path := make(cty.Path, 0, len(traversal))
	for _, step := range traversal {
		if index, ok := step.(hcl.TraverseIndex); ok {
			path = append(path, cty.IndexStep{Key: index.Key})
		} else {
			path = append(path, cty.GetAttrStep{Name: StepName(step)})
		}
	}
	return path
}
