package render

import (
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/engine"
)

// The recordings in testdata/expressions test today's console. Terraform 0.13 cannot load their
// prelude, so its answers are here.
func TestOldConsole(t *testing.T) {
	old, err := engine.Named("terraform-0.13")
	if err != nil {
		t.Fatal(err)
	}
	for want, v := range map[string]cty.Value{
		`a"b`:                cty.StringVal(`a"b`),
		"null":               cty.NullVal(cty.String),
		"0.3333333333333333": cty.MustParseNumberVal("1").Divide(cty.NumberIntVal(3)),
		"1e+30":              cty.MustParseNumberVal("1e30"),
		"9007199254740995":   cty.MustParseNumberVal("9007199254740995"),
		"[\n  \"a\\nb\",\n]": cty.SetVal([]cty.Value{cty.StringVal("a\nb")}),
		"{\n  \"list\" = [\n    null,\n  ]\n}": cty.ObjectVal(map[string]cty.Value{
			"list": cty.ListVal([]cty.Value{cty.NullVal(cty.Bool)}),
			"none": cty.NullVal(cty.Bool),
		}),
	} {
		if got := Console(v, old); got != want {
			t.Errorf("%#v prints as %q, want %q", v, got, want)
		}
	}
}
