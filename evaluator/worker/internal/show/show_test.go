package show

import (
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/value"
)

func TestPreview(t *testing.T) {
	many := make([]cty.Value, 100)
	for i := range many {
		many[i] = cty.NumberIntVal(int64(i))
	}
	for want, v := range map[string]cty.Value{
		`"a\n$${b}"`:                               cty.StringVal("a\n${b}"),
		`"` + strings.Repeat("é", 10) + `…"`:       cty.StringVal(strings.Repeat("é", 50)),
		`{ "a b" = null, c = [] }`:                 cty.ObjectVal(map[string]cty.Value{"a b": cty.NullVal(cty.Bool), "c": cty.EmptyTupleVal}),
		"[(sensitive value), (known after apply)]": cty.ListVal([]cty.Value{cty.StringVal("x").Mark(value.Sensitive), cty.UnknownVal(cty.String)}),
		"[0, 1, 2, 3, 4, 5, 6, … 93 more]":         cty.ListVal(many),
	} {
		if got := Preview(v, 21).String(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestColourLeavesStringsAlone(t *testing.T) {
	text := "{\n  \"null\" = tostring(null)\n  a = <<-EOT\n  (known after apply)\n  EOT\n  b = (known after apply)\n}"
	spans := Colour(text)
	var special []string
	for _, span := range spans {
		if span.Look == Null || span.Look == Unknown {
			special = append(special, span.Text)
		}
	}
	if got := strings.Join(special, "|"); got != "null|(known after apply)" || spans.String() != text {
		t.Errorf("coloured %q of %q", got, spans)
	}
}

func TestPlacesCountAsTheEditorDoes(t *testing.T) {
	const text = "# 🙂é\r\na = \"界\""
	start := strings.Index(text, `"`)
	r := hcl.Range{Filename: "f", Start: hcl.Pos{Line: 2, Byte: start}, End: hcl.Pos{Byte: len(text)}}
	if got, want := *PlaceIn(map[string]string{"f": text}, r), (Place{"f", 2, 10, 13}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
	if got := ByteOffset(text, 10); got != start {
		t.Errorf("unit 10 is byte %d, want %d", got, start)
	}
}
