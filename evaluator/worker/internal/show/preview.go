package show

import (
	"strconv"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/addr"
	"github.com/hclplay/hclplay/evaluator/internal/engine"
	"github.com/hclplay/hclplay/evaluator/internal/render"
	"github.com/hclplay/hclplay/evaluator/internal/value"
)

// What the real tools print in place of a value.
const (
	unknownText   = "(known after apply)"
	sensitiveText = "(sensitive value)"
	ephemeralText = "(ephemeral value)"
)

// Preview returns a value on one line of about width characters.
func Preview(v cty.Value, width int) Spans {
	p := previewer{room: width}
	p.value(v)
	return p.spans
}

type previewer struct {
	spans Spans
	room  int
}

func (p *previewer) add(text string, look Look) {
	p.spans = p.spans.Add(text, look)
	p.room -= len(text)
}

func (p *previewer) value(v cty.Value) {
	ty := v.Type()
	switch {
	case v.HasMark(value.Sensitive):
		p.add(sensitiveText, Sensitive)
	case v.HasMark(value.Ephemeral):
		p.add(ephemeralText, Sensitive)
	case v.HasMark(value.TypeResult):
		p.add(Cut(OneLine(render.Console(v, engine.All[0])), max(p.room, 12)), Keyword)
	case v.IsMarked():
		bare, _ := v.Unmark()
		p.value(bare)
	case !v.IsKnown():
		p.add(unknownText, Unknown)
	case v.IsNull():
		p.add("null", Null)
	case ty == cty.String:
		p.add(addr.Quote(Cut(v.AsString(), max(p.room, 12))), String)
	case ty == cty.Number:
		p.add(Cut(render.Console(v, engine.All[0]), max(p.room, 24)), Number)
	case ty == cty.Bool:
		p.add(strconv.FormatBool(v.True()), Keyword)
	case !v.CanIterateElements():
		p.add(ty.FriendlyName(), Quiet)
	case !value.IsMapping(ty):
		p.elements(v, "[", "]")
	case v.LengthInt() == 0:
		p.add("{}", Plain)
	default:
		p.elements(v, "{ ", " }")
	}
}

func (p *previewer) elements(v cty.Value, opening, closing string) {
	p.add(opening, Plain)
	for it, shown := v.ElementIterator(), 0; it.Next(); shown++ {
		if shown > 0 {
			p.add(", ", Plain)
		}
		if p.room <= 0 {
			p.add("… "+strconv.Itoa(v.LengthInt()-shown)+" more", Quiet)
			break
		}
		key, element := it.Element()
		if value.IsMapping(v.Type()) {
			p.add(keyText(key.AsString())+" = ", Plain)
		}
		p.value(element)
	}
	p.add(closing, Plain)
}

func keyText(key string) string {
	if len(key) <= 60 && isName(key) {
		return key
	}
	return addr.Quote(Cut(key, 60))
}

// isName spares the common case the lexer.
func isName(s string) bool {
	for i := range len(s) {
		if c := s[i]; c != '_' && (c < 'a' || c > 'z') {
			return hclsyntax.ValidIdentifier(s)
		}
	}
	return s != ""
}

// TypeName returns a type's short name, which leaves out what objects and tuples hold.
func TypeName(ty cty.Type) string {
	switch {
	case ty.IsListType():
		return "list(" + TypeName(ty.ElementType()) + ")"
	case ty.IsSetType():
		return "set(" + TypeName(ty.ElementType()) + ")"
	case ty.IsMapType():
		return "map(" + TypeName(ty.ElementType()) + ")"
	default:
		return ty.FriendlyName()
	}
}
