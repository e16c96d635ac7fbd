package share

import (
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/hclplay/hclplay/evaluator/internal/budget"
	"github.com/hclplay/hclplay/evaluator/internal/engine"
	"github.com/hclplay/hclplay/evaluator/internal/scenario"
	"github.com/hclplay/hclplay/evaluator/internal/syntax"
)

// A source is what one file says about variables.
type source struct {
	// sensitive names those that it declares sensitive or ephemeral.
	sensitive []string
	// values are in the order of the text.
	values []assignment
	// unparsed holds the parts of the text that have a syntax error.
	unparsed []string
}

// An assignment is an argument that gives a variable a constant: a default, a line of a .tfvars file,
// or an argument of a module call. Its offsets are in bytes.
type assignment struct {
	variable string
	from, to int
}

func readSource(name, text string) *source {
	if scenario.IsVarFile(name) {
		return readValues(name, text)
	}
	s := &source{}
	if !scenario.IsConfiguration(name) {
		return s
	}
	// A block at a time, so that a syntax error hides as little as it can.
	spans := []syntax.Span{{Text: text}}
	if path.Ext(name) != ".json" {
		spans = syntax.Split(text)
	}
	for _, span := range spans {
		if body := s.parse(name, span.Text); body != nil {
			s.readBlocks(body, span)
		}
	}
	return s.ordered()
}

// readValues takes every argument for a constant, as it is in a file of values: "${a}" in JSON is only text there.
func readValues(name, text string) *source {
	s := &source{}
	if body := s.parse(name, text); body != nil {
		arguments, _ := body.JustAttributes()
		for variable, a := range arguments {
			s.add(variable, a, 0)
		}
	}
	return s.ordered()
}

func (s *source) ordered() *source {
	slices.SortFunc(s.values, func(a, b assignment) int { return a.from - b.from })
	return s
}

func (s *source) parse(name, text string) (body hcl.Body) {
	parser := syntax.Parser{Engine: engine.All[0], Meter: budget.NewMeter()}
	var diags hcl.Diagnostics
	if path.Ext(name) == ".json" {
		body, diags = parser.JSON(text, name)
	} else {
		body, diags = parser.Body(text, name)
	}
	if diags.HasErrors() {
		s.unparsed = append(s.unparsed, text)
		return nil
	}
	return body
}

var (
	fileSchema = &hcl.BodySchema{Blocks: []hcl.BlockHeaderSchema{
		{Type: "variable", LabelNames: []string{"name"}}, {Type: "module", LabelNames: []string{"name"}},
	}}
	variableSchema = &hcl.BodySchema{Attributes: []hcl.AttributeSchema{{Name: "default"}, {Name: "sensitive"}, {Name: "ephemeral"}}}
)

func (s *source) readBlocks(body hcl.Body, span syntax.Span) {
	content, _, _ := body.PartialContent(fileSchema)
	for _, block := range content.Blocks {
		if block.Type == "module" {
			s.readCall(block.Body, span.Byte)
			continue
		}
		variable, _, _ := block.Body.PartialContent(variableSchema)
		for name, a := range variable.Attributes {
			text := strings.Trim(span.Text[a.Expr.Range().Start.Byte:a.Expr.Range().End.Byte], `"`)
			if name != "default" && text != "false" {
				s.sensitive = append(s.sensitive, block.Labels[0])
			} else if name == "default" && text != "null" && text != "" {
				s.add(block.Labels[0], a, span.Byte)
			}
		}
	}
}

func (s *source) readCall(body hcl.Body, offset int) {
	arguments, _ := body.JustAttributes()
	for name, a := range arguments {
		if len(a.Expr.Variables()) == 0 {
			s.add(name, a, offset)
		}
	}
}

func (s *source) add(variable string, a *hcl.Attribute, offset int) {
	s.values = append(s.values, assignment{variable, offset + a.Range.Start.Byte, offset + a.Range.End.Byte})
}
