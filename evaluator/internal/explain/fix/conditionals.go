package fix

import (
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/hclplay/hclplay/evaluator/internal/explain"
)

// inconsistentTypes chooses between two results in a way that does not need them to have one type.
func inconsistentTypes(p problem) []Fix {
	e, ok := failedAs[*hclsyntax.ConditionalExpr](p)
	if !ok || p.Fault != "Inconsistent conditional result types" || len(indexAfterSplat(p)) > 0 {
		return nil
	}
	yes, no, condition := p.text(e.TrueResult.Range()), p.text(e.FalseResult.Range()), p.text(e.Condition.Range())
	kept, empty, test := yes, no, condition
	if yes == "[]" || yes == "{}" {
		kept, empty, test = no, yes, "!"+p.operand(e.Condition)
	}
	var fixes []Fix
	for _, result := range []hclsyntax.Expression{e.TrueResult, e.FalseResult} {
		if other := map[string]string{"[]": "{}", "{}": "[]"}[p.text(result.Range())]; other != "" {
			fixes = append(fixes, one("Write "+other+", to match the other result", p.replace(result.Range(), "%s", other))...)
		}
	}
	if p.guards(e) { // the other ways evaluate both results, so they would work only until the guard is needed
		return fixes
	}
	const filter = "Filter with a for, which keeps each element's own type"
	switch empty {
	case "[]":
		fixes = append(fixes, one(filter, p.replace(e.SrcRange, "[for item in %s : item if %s]", kept, test))...)
	case "{}":
		fixes = append(fixes, one(filter, p.replace(e.SrcRange, "{ for key, item in %s : key => item if %s }", kept, test))...)
	}
	return append(fixes, one("Pick from a tuple, whose elements may differ in type",
		p.replace(e.SrcRange, "[%s, %s][%s ? 0 : 1]", yes, no, condition))...)
}

// presenceTest matches a condition that asks whether something is there.
var presenceTest = regexp.MustCompile(`\bnull\b|\b(length|can|contains)\(`)

// guards reports whether a conditional tests for the presence of something that one of its results reads.
func (s source) guards(e *hclsyntax.ConditionalExpr) bool {
	read := slices.Concat(e.TrueResult.Variables(), e.FalseResult.Variables())
	return presenceTest.MatchString(s.text(e.Condition.Range())) && slices.ContainsFunc(e.Condition.Variables(), func(tested hcl.Traversal) bool {
		return slices.ContainsFunc(read, func(t hcl.Traversal) bool {
			return strings.HasPrefix(s.text(t.SourceRange()), s.text(tested.SourceRange()))
		})
	})
}

// shortCircuit turns a guard with && or ||, which older engines do not honour, into a conditional.
func shortCircuit(p problem) []Fix {
	if p.Culprit == nil {
		return nil
	}
	guard := explain.UnhonouredGuard(p.Culprit)
	if guard == nil {
		return nil
	}
	e, form := guard.Expr.(*hclsyntax.BinaryOpExpr), "%s ? %s : false"
	if e.Op.Impl == hclsyntax.OpLogicalOr.Impl {
		form = "%s ? true : %s"
	}
	return one("Guard it with a conditional, which every release honours", p.loose(guard, form, p.text(e.LHS.Range()), p.text(e.RHS.Range()))...)
}
