package syntax

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/json"
	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/budget"
	"github.com/hclplay/hclplay/evaluator/internal/engine"
	"github.com/hclplay/hclplay/evaluator/internal/value"
)

func newParser() *Parser { return &Parser{Engine: engine.All[0], Meter: budget.NewMeter()} }

var operands = []cty.Value{
	cty.StringVal("a"), cty.NumberIntVal(1), cty.MustParseNumberVal("-0"), cty.NumberFloatVal(0.5), cty.NumberFloatVal(1 << 60),
	cty.True, cty.NullVal(cty.Number), cty.NullVal(cty.DynamicPseudoType), cty.UnknownVal(cty.Number), cty.DynamicVal,
	cty.NumberIntVal(1).Mark(value.Sensitive), cty.EmptyTupleVal, cty.ListVal([]cty.Value{cty.Zero}),
	cty.ObjectVal(map[string]cty.Value{"1": cty.Zero}), cty.TupleVal([]cty.Value{cty.Zero, cty.StringVal("a")}),
}

func outcome(expr hcl.Expression, ctx *hcl.EvalContext) string {
	v, diags := expr.Value(ctx)
	if diags.HasErrors() {
		return fmt.Sprint(diags[0].Summary, diags[0].Subject, len(diags))
	}
	return fmt.Sprintf("%#v", v)
}

// Guards convert some values ahead of HCL, which must change no result, error or reference.
func TestGuardsChangeNothing(t *testing.T) {
	many := "[" + strings.Repeat("x, ", 20) + "]"
	for _, source := range []string{
		`"${x}-${y}-${7}"`, `"${x}"`, `x[y]`, `[x, x][y]`, `{ (x) = 1, 2 = y, true = 3, null = 4, x = 5 }`, `{ for k in [x] : k => y }`,
		`x == y`, `-x < y`, `x[*][y]`, `"%{ for k in x }${k}%{ if y }${1}%{ endif }%{ endfor }"`,
		`y ? ` + many + ` : []`, `y ? [] : ` + many, `y ? ` + many + ` : {}`, `true ? [y, ` + many[1:] + ` : []`,
		`y ? { for i, e in ` + many + ` : i => e } : {}`, `y ? [] : { for i, e in ` + many + ` : i => e }`,
	} {
		plain, _ := hclsyntax.ParseExpression([]byte(source), "test", hcl.InitialPos)
		guarded, diags := newParser().Expression(source, "test", hcl.InitialPos)
		if diags.HasErrors() {
			t.Fatal(diags)
		}
		if got, want := len(guarded.Variables()), len(plain.Variables()); got != want {
			t.Errorf("%s has %d references, want %d", source, got, want)
		}
		for _, x := range operands {
			for _, y := range append(operands, cty.False, cty.UnknownVal(cty.Bool)) {
				ctx := &hcl.EvalContext{Variables: map[string]cty.Value{"x": x, "y": y}}
				if got, want := outcome(guarded, ctx), outcome(plain, ctx); got != want {
					t.Fatalf("%s with %#v and %#v:\n got %s\nwant %s", source, x, y, got, want)
				}
			}
		}
	}
}

func TestJSONEvaluatesAsHCLsOwn(t *testing.T) {
	const source = `{"a": "${x}", "b": "n${x}", "c": [1.5, null, true, {"k${x}": "$${x}"}], "d": "${absent}", "e": "${", "f": ""}`
	file, _ := json.Parse([]byte(source), "test")
	body, diags := newParser().JSON(source, "test")
	if diags.HasErrors() {
		t.Fatal(diags)
	}
	want, _ := file.Body.JustAttributes()
	got, _ := body.JustAttributes()
	for _, ctx := range []*hcl.EvalContext{nil, {Variables: map[string]cty.Value{"x": cty.NumberIntVal(2)}}} {
		for name := range want {
			if got, want := outcome(got[name].Expr, ctx), outcome(want[name].Expr, ctx); got != want {
				t.Errorf("%s is %s, want %s", name, got, want)
			}
		}
	}
}
