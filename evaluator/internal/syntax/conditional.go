package syntax

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
)

// olderConditional evaluates a conditional as the engines without refinements do. An unknown condition
// gives a bare unknown even if both results are the same (see count-refined-unknowns.txtar), and a known
// one gives only the marks of the result that it picks (see legacy-1-5-conditional-marks.txtar).
func olderConditional(e *hclsyntax.ConditionalExpr, ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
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
