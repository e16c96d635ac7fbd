package syntax

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/budget"
	"github.com/hclplay/hclplay/evaluator/internal/engine"
	"github.com/hclplay/hclplay/evaluator/internal/value"
)

// A guard charges the meter for one expression and checks its value. It embeds a ParenthesesExpr
// because walks go through that to the expression inside; they would not through a bare interface.
type guard struct {
	*hclsyntax.ParenthesesExpr
	meter *budget.Meter
	// numeric is set where HCL converts a string to a number.
	numeric bool
	// unrefined is set for engines whose unknown values say nothing about themselves.
	unrefined bool
}

// UnwrapExpression lets hcl.ExprList, hcl.AbsTraversalForExpr and the like see through the guard.
func (g *guard) UnwrapExpression() hcl.Expression { return g.Expression }

func (g *guard) Value(ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	defer g.meter.Blame(g)
	g.meter.Spend(budget.ExpressionSteps)
	v, diags := g.Expression.Value(ctx)
	survey := g.meter.Admit(v)
	if g.numeric && v.Type() == cty.String && !survey.Unknown && !v.IsNull() {
		if text, _ := v.Unmark(); budget.HugeNumber(text.AsString()) {
			g.meter.NumberOutOfRange()
		}
	}
	if g.unrefined && survey.Unknown {
		v = withoutRefinements(v)
	}
	// Errors pile up as fast as values do: each iteration of a for can add its own.
	g.meter.Spend(len(diags) * budget.ExpressionSteps)
	return v, diags
}

func withoutRefinements(v cty.Value) cty.Value {
	bare, marks := value.Split(v)
	bare, _ = cty.Transform(bare, func(_ cty.Path, v cty.Value) (cty.Value, error) {
		if !v.IsKnown() {
			return cty.UnknownVal(v.Type()), nil
		}
		return v, nil
	})
	return value.Join(bare, marks)
}

// Unguarded returns the expression that a guard stands for, or expr itself.
func Unguarded(expr hcl.Expression) hcl.Expression {
	if g, ok := expr.(*guard); ok {
		return g.Expression
	}
	return expr
}

func (p *Parser) guardBody(body *hclsyntax.Body) {
	for _, attr := range body.Attributes {
		attr.Expr = p.guarded(attr.Expr)
	}
	for _, block := range body.Blocks {
		p.guardBody(block.Body)
	}
}

// guarded splices guards into expr, and puts one around it.
func (p *Parser) guarded(expr hclsyntax.Expression) hclsyntax.Expression {
	if expr == nil {
		return nil
	}
	p.splice(expr)
	return &guard{
		ParenthesesExpr: &hclsyntax.ParenthesesExpr{Expression: expr, SrcRange: expr.Range()},
		meter:           p.Meter,
		unrefined:       !p.Engine.Has(engine.Refinements),
	}
}

func (p *Parser) operand(expr hclsyntax.Expression, numeric bool) hclsyntax.Expression {
	if _, literal := expr.(*hclsyntax.LiteralValueExpr); literal {
		return expr
	}
	g := p.guarded(expr).(*guard)
	g.numeric = numeric
	return g
}

// part guards an element of a constructor only if it is a call, so that a call's refusal names the call.
func (p *Parser) part(expr hclsyntax.Expression) hclsyntax.Expression {
	if _, call := expr.(*hclsyntax.FunctionCallExpr); call {
		return p.guarded(expr)
	}
	p.splice(expr)
	return expr
}

func (p *Parser) splice(expr hclsyntax.Expression) {
	switch e := expr.(type) {
	case *hclsyntax.ForExpr:
		e.CollExpr, e.KeyExpr = p.guarded(e.CollExpr), p.guarded(e.KeyExpr)
		e.ValExpr, e.CondExpr = p.guarded(e.ValExpr), p.guarded(e.CondExpr)
	case *hclsyntax.ConditionalExpr:
		e.Condition = p.operand(e.Condition, false)
		e.TrueResult, e.FalseResult = p.operand(e.TrueResult, false), p.operand(e.FalseResult, false)
	case *hclsyntax.BinaryOpExpr:
		numeric := e.Op.Impl.Params()[0].Type == cty.Number
		e.LHS, e.RHS = p.operand(e.LHS, numeric), p.operand(e.RHS, numeric)
		if e.Op.ShortCircuit != nil && !p.Engine.Has(engine.ShortCircuit) {
			e.Op = &hclsyntax.Operation{Impl: e.Op.Impl, Type: e.Op.Type}
		}
	case *hclsyntax.UnaryOpExpr:
		e.Val = p.operand(e.Val, e.Op == hclsyntax.OpNegate)
	case *hclsyntax.FunctionCallExpr:
		for i, arg := range e.Args {
			e.Args[i] = p.operand(arg, false)
		}
	case *hclsyntax.TemplateExpr:
		for i, part := range e.Parts {
			e.Parts[i] = p.operand(part, false)
		}
	case *hclsyntax.TemplateJoinExpr:
		e.Tuple = p.guarded(e.Tuple)
	case *hclsyntax.TemplateWrapExpr:
		e.Wrapped = p.part(e.Wrapped)
	case *hclsyntax.TupleConsExpr:
		for i, element := range e.Exprs {
			e.Exprs[i] = p.part(element)
		}
	case *hclsyntax.ObjectConsExpr:
		for i, item := range e.Items {
			p.splice(item.KeyExpr)
			e.Items[i].ValueExpr = p.part(item.ValueExpr)
		}
	case *hclsyntax.ObjectConsKeyExpr:
		p.splice(e.Wrapped)
	case *hclsyntax.ParenthesesExpr:
		e.Expression = p.part(e.Expression)
	case *hclsyntax.IndexExpr:
		e.Collection, e.Key = p.part(e.Collection), p.operand(e.Key, true)
	case *hclsyntax.RelativeTraversalExpr:
		e.Source = p.part(e.Source)
	case *hclsyntax.SplatExpr:
		e.Source = p.guarded(e.Source)
		p.splice(e.Each)
	}
}
