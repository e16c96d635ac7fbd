package syntax

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/hclplay/hclplay/evaluator/internal/engine"
)

// An olderWay evaluates an expression as an earlier release of HCL did.
type olderWay func(hclsyntax.Expression, *hcl.EvalContext) (cty.Value, hcl.Diagnostics)

// olderWayOf returns nil if the engine evaluates an expression as our release of HCL does.
func (p *Parser) olderWayOf(expr hclsyntax.Expression) olderWay {
	if _, conditional := expr.(*hclsyntax.ConditionalExpr); conditional && !p.Engine.Has(engine.Refinements) {
		return olderConditional
	}
	if !p.Engine.Has(engine.TypedIndexes) {
		if _, _, ok := bracketed(expr); ok {
			return untypedPath
		}
	}
	return nil
}

// An older is an expression with its way. Only instrumented copies hold one; elsewhere the guard has the way.
type older struct {
	*hclsyntax.ParenthesesExpr
	way olderWay
}

func (o *older) UnwrapExpression() hcl.Expression { return o.Expression }

func (o *older) Value(ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	return o.way(o.Expression, ctx)
}

// olderConditional evaluates a conditional as the engines without refinements do. An unknown condition
// gives a bare unknown even if both results are the same (see count-refined-unknowns.txtar), and a known
// one gives only the marks of the result that it picks (see legacy-1-5-conditional-marks.txtar).
func olderConditional(expr hclsyntax.Expression, ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	e := expr.(*hclsyntax.ConditionalExpr)
	condition, whenTrue, whenFalse := unmarking(e.Condition), unmarking(e.TrueResult), unmarking(e.FalseResult)
	bare := &hclsyntax.ConditionalExpr{Condition: condition, TrueResult: whenTrue, FalseResult: whenFalse, SrcRange: e.SrcRange}
	v, diags := bare.Value(ctx)
	for _, d := range diags {
		if part, ok := d.Expression.(*unmarked); ok {
			d.Expression = part.Expression
		} else if d.Expression == hcl.Expression(bare) {
			d.Expression = e
		}
	}
	if diags.HasErrors() {
		return v, diags
	}
	switch picked, err := convert.Convert(condition.value, cty.Bool); {
	case err != nil || !picked.IsKnown():
		return cty.UnknownVal(v.Type()), diags
	case picked.True():
		return v.WithMarks(whenTrue.marks), diags
	default:
		return v.WithMarks(whenFalse.marks), diags
	}
}

// unmarked evaluates to an expression's value without its own marks, and remembers both.
type unmarked struct {
	*hclsyntax.ParenthesesExpr
	value cty.Value
	marks cty.ValueMarks
}

func unmarking(expr hclsyntax.Expression) *unmarked {
	return &unmarked{ParenthesesExpr: &hclsyntax.ParenthesesExpr{Expression: expr, SrcRange: expr.Range()}}
}

func (u *unmarked) Value(ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	v, diags := u.Expression.Value(ctx)
	u.value, u.marks = v.Unmark()
	return u.value, diags
}

// untyped returns a collection as the engines without engine.TypedIndexes see it when it is read with
// brackets: an unknown object has no type (see unknown-object-in-brackets.txtar).
func untyped(v cty.Value) cty.Value {
	if !v.IsKnown() && v.Type().IsObjectType() {
		return cty.DynamicVal.WithSameMarks(v)
	}
	return v
}

// bracketed splits a path that has a key written out in brackets into its start and its steps.
func bracketed(expr hclsyntax.Expression) (start hclsyntax.Expression, steps hcl.Traversal, ok bool) {
	switch e := expr.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		if slices.ContainsFunc(e.Traversal, isIndex) {
			return &hclsyntax.ScopeTraversalExpr{Traversal: e.Traversal[:1], SrcRange: e.SrcRange}, e.Traversal[1:], true
		}
	case *hclsyntax.RelativeTraversalExpr:
		return e.Source, e.Traversal, slices.ContainsFunc(e.Traversal, isIndex)
	}
	return nil, nil, false
}

func isIndex(step hcl.Traverser) bool {
	_, ok := step.(hcl.TraverseIndex)
	return ok
}

// untypedPath evaluates a bracketed path a step at a time.
func untypedPath(path hclsyntax.Expression, ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	start, steps, _ := bracketed(path)
	v, diags := start.Value(ctx)
	for _, step := range steps {
		if isIndex(step) {
			v = untyped(v)
		}
		var problems hcl.Diagnostics
		v, problems = step.TraversalStep(v)
		if diags = append(diags, problems...); problems.HasErrors() {
			v = cty.DynamicVal
			break
		}
	}
	_, named := path.(*hclsyntax.ScopeTraversalExpr)
	for _, d := range diags {
		if d.Expression == nil || named {
			d.Expression, d.EvalContext = path, ctx
		}
	}
	return v, diags
}
