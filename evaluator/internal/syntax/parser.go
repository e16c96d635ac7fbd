// Package syntax parses HCL for the playground: within the limits, a block at a time, and with a
// guard spliced in wherever evaluation can run away.
package syntax

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/hclplay/hclplay/evaluator/internal/budget"
	"github.com/hclplay/hclplay/evaluator/internal/engine"
)

// A Parser makes expressions that evaluate as one engine's do, and charge one meter.
type Parser struct {
	Engine *engine.Engine
	Meter  *budget.Meter
}

// Expression parses text that is one expression.
func (p *Parser) Expression(text, filename string, start hcl.Pos) (hclsyntax.Expression, hcl.Diagnostics) {
	if diags := checkLimits(text, filename, start, hclsyntax.LexExpression); diags != nil {
		return nil, diags
	}
	expr, diags := hclsyntax.ParseExpression([]byte(text), filename, start)
	if diags.HasErrors() {
		return nil, namingLookalikes(diags, text, start)
	}
	return p.guarded(expr), diags
}

// Template parses text that is a template, such as a file for templatefile.
func (p *Parser) Template(text, filename string) (hclsyntax.Expression, hcl.Diagnostics) {
	expr, diags := parseTemplate(text, filename, hcl.InitialPos)
	return p.guarded(expr), diags
}

func parseTemplate(text, filename string, start hcl.Pos) (hclsyntax.Expression, hcl.Diagnostics) {
	if diags := checkLimits(text, filename, start, hclsyntax.LexTemplate); diags != nil {
		return nil, diags
	}
	expr, diags := hclsyntax.ParseTemplate([]byte(text), filename, start)
	if diags.HasErrors() {
		return nil, diags
	}
	return expr, diags
}

// Body parses text that is arguments and blocks.
func (p *Parser) Body(text, filename string) (*hclsyntax.Body, hcl.Diagnostics) {
	if diags := checkLimits(text, filename, hcl.InitialPos, hclsyntax.LexConfig); diags != nil {
		return nil, diags
	}
	file, diags := hclsyntax.ParseConfig([]byte(text), filename, hcl.InitialPos)
	if diags.HasErrors() {
		return nil, namingLookalikes(diags, text, hcl.InitialPos)
	}
	body := file.Body.(*hclsyntax.Body)
	p.guardBody(body)
	return body, diags
}
