package editor

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/hclplay/hclplay/evaluator/internal/addr"
	"github.com/hclplay/hclplay/evaluator/internal/funcs"
	"github.com/hclplay/hclplay/evaluator/internal/render"
	"github.com/hclplay/hclplay/evaluator/worker/internal/show"
)

// Help describes the name between From and To.
type Help struct {
	From  int        `json:"from"`
	To    int        `json:"to"`
	Title string     `json:"title"`
	Type  string     `json:"type,omitempty"`
	Text  string     `json:"text,omitempty"`
	Value show.Spans `json:"value,omitempty"`
}

const helpWidth = 4000

// Hover returns help for the name under the cursor, or nil.
func Hover(c *show.Cycle, at Cursor) *Help {
	if at.File != "" && !IsHCL(at.File) {
		return nil
	}
	tokens, offset := lex(at.Text), show.ByteOffset(at.Text, at.Offset)
	i := slices.IndexFunc(tokens, func(t hclsyntax.Token) bool { return t.Range.ContainsOffset(offset) })
	if i < 0 || (tokens[i].Type != hclsyntax.TokenIdent && tokens[i].Type != hclsyntax.TokenQuotedLit) {
		return nil
	}
	s, where := scopeOf(c, at.File), settingAfter(tokens[:i+1], at.File)
	var help *Help
	switch {
	case !where.inExpression:
		help = s.statementHelp(where)
	case where.inText:
	case i+1 < len(tokens) && tokens[i+1].Type == hclsyntax.TokenOParen:
		help = s.functionHelp(functionAtEnd(tokens[:i+1]))
	default:
		help = s.referenceHelp(referenceAtEnd(tokens[:i+1]))
	}
	if help != nil {
		help.From = show.Units(at.Text[:tokens[i].Range.Start.Byte])
		help.To = help.From + show.Units(string(tokens[i].Bytes))
	}
	return help
}

func (s scope) functionHelp(name string) *Help {
	for _, doc := range funcs.Docs(s.Engine) {
		if doc.Name == name {
			return &Help{Title: doc.Signature, Text: doc.Description}
		}
	}
	return nil
}

func (s scope) referenceHelp(reference string) *Help {
	t, ok := s.resolve(reference)
	if !ok {
		return nil
	}
	help := &Help{Title: reference}
	if a := t.attribute(""); a != nil {
		help.Type, help.Text = describe(a), a.Doc
	} else if t.rest == "" {
		help.Text = t.declaration.Description
	}
	switch {
	case !show.HasValue(t.declaration):
		help.Value = show.Excuse(t.declaration.Status)
	case t.hasValue() && !strings.Contains(t.rest, anyKey):
		help.Type = cmp.Or(help.Type, show.TypeName(t.node.Value.Type()))
		help.Value = show.Colour(show.Cut(render.Console(t.node.Value, s.Engine), helpWidth))
	case help.Type == "":
		return nil
	}
	return help
}

var referencePrefixes = map[string]string{"variable": "var.", "output": "output.", "module": "module."}

// statementHelp describes the last word of a block's header, or the name of an argument.
func (s scope) statementHelp(at setting) *Help {
	h := headerOf(at.statement)
	mode, isResource := modes[h.word(0)]
	switch {
	case len(at.blocks) == 1 && at.blocks[0].word(0) == "locals":
		return s.referenceHelp("local." + h.word(0))
	case len(at.blocks) > 0:
		if body := s.schemaOf(at.blocks); body != nil && len(h) == 1 && body.Attributes[h[0]] != nil {
			return &Help{Title: h[0], Type: describe(body.Attributes[h[0]]), Text: body.Attributes[h[0]].Doc}
		}
	case isResource && len(h) == 2:
		if t := s.typeOf(h); t != nil {
			return &Help{Title: t.Name, Type: string(t.Level), Text: t.Doc}
		}
	case isResource && len(h) == 3:
		return s.referenceHelp(addr.Resource{Mode: mode, Type: h[1], Name: h[2]}.String())
	case len(h) == 2 && referencePrefixes[h[0]] != "":
		return s.referenceHelp(referencePrefixes[h[0]] + h[1])
	}
	return nil
}
