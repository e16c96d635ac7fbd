package lesson

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/run"
	"github.com/hclplay/hclplay/evaluator/internal/syntax"
	"github.com/hclplay/hclplay/evaluator/internal/value"
	"github.com/hclplay/hclplay/evaluator/worker/internal/show"
)

// assert fails the run if an assertion does not hold. As in the real tool, so does an error in its message.
func (t *trial) assert(s scope, a assertion, c *run.Cycle) {
	result, diags := s.evaluate(a.condition)
	message, messageDiags := s.evaluate(a.message)
	result, err := value.Convert(value.Bare(result), cty.Bool)
	if !diags.HasErrors() && err == nil && result.RawEquals(cty.True) {
		if messageDiags.HasErrors() {
			t.fail(errorAt(a.message.Range().Start.Line, messageDiags[0]))
		}
		return
	}
	at := a.condition.Range()
	if diags.HasErrors() && diags[0].Summary == undeclared {
		t.fail(errorAt(at.Start.Line, diags[0]))
		return
	}
	f := Failure{Message: "Test assertion failed", Condition: t.checks.source(at), Line: at.Start.Line}
	if text, err := value.Convert(message, cty.String); err == nil && !messageDiags.HasErrors() && !text.IsMarked() && text.IsKnown() && !text.IsNull() {
		f.Message = strings.TrimSpace(text.AsString())
	}
	culprit := s.culprit(a.condition)
	switch {
	case diags.HasErrors():
		f.Detail = "The check could not read the result. " + diags[0].Summary + ": " + diags[0].Detail
	case err != nil || result.IsNull():
		f.Detail = "The condition is neither true nor false."
	case !result.IsKnown():
		f.Detail = "The check needs a value that the plan does not know yet: it is known only after apply."
	}
	if !diags.HasErrors() {
		t.compare(s, culprit, &f)
	}
	f.Values = t.valuesIn(s, culprit, f.Comparison, c)
	t.fail(f)
}

// culprit returns the first part of `a && b` that is not true.
func (s scope) culprit(condition hcl.Expression) hcl.Expression {
	and, ok := syntax.Plain(condition).(*hclsyntax.BinaryOpExpr)
	if !ok || and.Op != hclsyntax.OpLogicalAnd {
		return condition
	}
	if left, _ := s.evaluate(and.LHS); value.Bare(left).RawEquals(cty.True) {
		return s.culprit(and.RHS)
	}
	return s.culprit(and.LHS)
}

// compare fills in what was expected and what came, if a condition is `a == b`. What came is on the
// left, unless only the right reads the student's code.
func (t *trial) compare(s scope, condition hcl.Expression, f *Failure) {
	equality, ok := syntax.Plain(condition).(*hclsyntax.BinaryOpExpr)
	if !ok || equality.Op != hclsyntax.OpEqual {
		return
	}
	actual, expected := equality.LHS, equality.RHS
	if !readsCode(actual) && readsCode(expected) {
		actual, expected = expected, actual
	}
	came, _ := s.evaluate(actual)
	wanted, _ := s.evaluate(expected)
	shown := func(e hcl.Expression) show.Spans {
		v, _ := s.evaluate(unconverted(e))
		return show.Preview(v, valueWidth)
	}
	subject := t.checks.source(unconverted(actual).Range())
	f.Comparison = &Comparison{show.OneLine(subject), shown(expected), shown(actual)}
	if f.Detail == "" && f.Comparison.Expected.String() == f.Comparison.Actual.String() && !came.Type().Equals(wanted.Type()) {
		f.Detail = "They look alike, but their types differ: " + typeexpr.TypeString(wanted.Type()) + " was expected, and " + typeexpr.TypeString(came.Type()) + " came."
	}
}

func readsCode(e hcl.Expression) bool {
	return slices.ContainsFunc(e.Variables(), func(t hcl.Traversal) bool { return t.RootName() != "var" && t.RootName() != "run" })
}

// conversions are the functions with which a check makes types not matter. A student is shown what is inside them.
var conversions = []string{"jsonencode", "tolist", "tomap"}

func unconverted(e hcl.Expression) hcl.Expression {
	call, ok := syntax.Plain(e).(*hclsyntax.FunctionCallExpr)
	if !ok || len(call.Args) != 1 || call.ExpandFinal {
		return e
	}
	inner, _ := syntax.Plain(call.Args[0]).(*hclsyntax.FunctionCallExpr)
	if slices.Contains(conversions, call.Name) || call.Name == "jsondecode" && inner != nil && inner.Name == "jsonencode" {
		return unconverted(call.Args[0])
	}
	return e
}

// valuesIn returns the values of the student's that a condition reads, other than the one compared.
func (t *trial) valuesIn(s scope, condition hcl.Expression, compared *Comparison, c *run.Cycle) []NamedValue {
	values := []NamedValue{}
	add := func(name string, v cty.Value) {
		if (compared == nil || compared.Subject != name) && !slices.ContainsFunc(values, func(n NamedValue) bool { return n.Name == name }) {
			values = append(values, named(name, v))
		}
	}
	for _, reference := range condition.Variables() {
		if _, given := t.variables[nameIn("var", reference)]; given {
			continue
		}
		if nameIn("plan", reference) == "empty" && c.Plan != nil {
			for _, part := range planParts {
				if list := s.values["plan."+part]; part != "empty" && list.LengthInt() > 0 {
					add("plan."+part, list)
				}
			}
			if outputs := changedOutputs(c.Plan); len(outputs) > 0 {
				add("outputs that change", cty.TupleVal(outputs))
			}
		} else if found, v := s.longest(reference); found != nil {
			add(t.checks.source(found.SourceRange()), v)
		}
	}
	return values
}

// longest returns as much of a reference as has a value, and that value. A whole resource is too much to show.
func (s scope) longest(reference hcl.Traversal) (hcl.Traversal, cty.Value) {
	words := subjectOf(reference)
	isResource := !slices.Contains([]string{"var", "local", "output", "module", "plan", "run", "path", "terraform"}, words[0])
	for ; len(reference) >= len(words); reference = reference[:len(reference)-1] {
		v, diags := s.evaluate(&hclsyntax.ScopeTraversalExpr{Traversal: reference, SrcRange: reference.SourceRange()})
		if diags.HasErrors() {
			continue
		}
		if isResource && !slices.ContainsFunc(reference[len(words):], isAttribute) && !v.RawEquals(cty.EmptyTupleVal) && !v.RawEquals(cty.EmptyObjectVal) {
			break
		}
		return reference, v
	}
	return nil, cty.NilVal
}

func isAttribute(step hcl.Traverser) bool { return syntax.StepName(step) != "" }
