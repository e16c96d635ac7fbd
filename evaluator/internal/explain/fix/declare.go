package fix

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/syntax"
)

// undeclaredVariables declares all the variables that a pasted snippet uses. Each gets a placeholder for
// a default, since with none the error would only turn into another.
func undeclaredVariables(p problem) []Fix {
	if p.Summary != "Reference to undeclared input variable" || !p.Placed || p.Place.Declaration().Tree.Parent != nil {
		return nil
	}
	c, placeholders := p.x.Cycle, p.placeholders()
	var blocks []string
	for _, in := range c.Planned.Inputs() {
		if name, ok := strings.CutPrefix(in.Name, "var."); ok && c.Config.Root.Variable(name) == nil {
			placeholder := cmp.Or(placeholders[in.Name], `"`+name+`"`)
			blocks = append(blocks, fmt.Sprintf("variable %q {\n  default = %s # a placeholder\n}\n", name, placeholder))
		}
	}
	at := *p.Subject
	if path.Ext(at.Filename) != ".tf" {
		at.Filename = path.Join(c.Config.RootDir, "variables.tf")
	}
	edit := p.appendTo(at, strings.Join(blocks, "\n"))
	if p.file(at) == "" {
		edit.Text = strings.TrimLeft(edit.Text, "\n")
	}
	if len(blocks) == 1 {
		return one("Declare the variable, with a placeholder value", edit)
	}
	return one("Declare all the variables, with placeholder values", edit)
}

// firstArguments holds a value that some functions take first, and the planner's own arguments too.
var firstArguments = map[string]string{
	"length": "[]", "toset": "[]", "concat": "[]", "flatten": "[]", "distinct": "[]", "compact": "[]", "contains": "[]",
	"lookup": "{}", "merge": "{}", "keys": "{}", "values": "{}", "cidrsubnet": `"10.0.0.0/16"`, "count": "1", "for_each": "{}",
}

// placeholders guesses, from how each reference is used, a value of the right kind. It holds none for a string.
func (s source) placeholders() map[string]string {
	found := map[string]string{}
	note := func(e hcl.Expression, placeholder string) {
		if name := s.text(e.Range()); found[name] == "" {
			found[name] = placeholder
		}
	}
	visit := func(node hclsyntax.Node) {
		switch e := node.(type) {
		case *hclsyntax.Attribute:
			if e.Name == "count" || e.Name == "for_each" {
				note(e.Expr, firstArguments[e.Name])
			}
		case *hclsyntax.ForExpr:
			note(e.CollExpr, "[]")
		case *hclsyntax.SplatExpr:
			note(e.Source, "[]")
		case *hclsyntax.ConditionalExpr:
			note(e.Condition, "true")
		case *hclsyntax.UnaryOpExpr:
			note(e.Val, operandFor(e.Op))
		case *hclsyntax.BinaryOpExpr:
			note(e.LHS, operandFor(e.Op))
			note(e.RHS, operandFor(e.Op))
		case *hclsyntax.FunctionCallExpr:
			if len(e.Args) > 0 {
				note(e.Args[0], firstArguments[e.Name])
			}
		}
	}
	eachNodeIn(s.x.Cycle.Config.Root.Module, visit)
	for _, item := range s.x.Cycle.Config.Scratch {
		if !item.Broken {
			_ = hclsyntax.VisitAll(syntax.Native(item.Expr), func(node hclsyntax.Node) hcl.Diagnostics {
				visit(node)
				return nil
			})
		}
	}
	return found
}

func operandFor(op *hclsyntax.Operation) string {
	switch op.Impl.Params()[0].Type {
	case cty.Bool:
		return "true"
	case cty.Number:
		return "1"
	default:
		return ""
	}
}
