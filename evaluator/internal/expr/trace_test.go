package expr

import (
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/budget"
	"github.com/hclplay/hclplay/evaluator/internal/engine"
	"github.com/hclplay/hclplay/evaluator/internal/syntax"
)

func TestTraceGivesEachEnginesOwnAnswer(t *testing.T) {
	ctx := &hcl.EvalContext{Variables: map[string]cty.Value{
		"object": cty.UnknownVal(cty.Object(map[string]cty.Type{"a": cty.String})),
		"maybe":  cty.UnknownVal(cty.Bool),
	}}
	for _, source := range []string{`object["absent"]`, `[(object)["a"]]`, `maybe ? "a" : "b"`} {
		answers := map[string]bool{}
		for _, e := range engine.All {
			parsed, diags := (&syntax.Parser{Engine: e, Meter: budget.NewMeter()}).Expression(source, "test", hcl.InitialPos)
			if diags.HasErrors() {
				t.Fatal(diags)
			}
			want, diags := parsed.Value(ctx)
			if got := TraceOf(parsed, ctx); !got.Value.RawEquals(want) || len(got.Diagnostics) != len(diags) {
				t.Errorf("%s on %s is traced as %#v, %v; want %#v, %v", source, e, got.Value, got.Diagnostics, want, diags)
			}
			answers[want.GoString()+diags.Error()] = true
		}
		if len(answers) < 2 {
			t.Errorf("%s is the same on every engine", source)
		}
	}
}
