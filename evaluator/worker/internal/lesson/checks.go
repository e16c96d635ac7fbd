// Package lesson reads a lesson's code, and grades a student's work by its checks, which are in the syntax of
// `terraform test`. testdata/real holds what the real tool makes of that syntax.
package lesson

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/hclplay/hclplay/evaluator/internal/addr"
	"github.com/hclplay/hclplay/evaluator/internal/config"
	"github.com/hclplay/hclplay/evaluator/internal/diag"
	"github.com/hclplay/hclplay/evaluator/internal/scenario"
)

// ChecksFile is the name of a lesson's checks.
const ChecksFile = "checks.tftest.hcl"

// checks are a test file.
type checks struct {
	text string
	// variables are in an order in which each refers only to those before it.
	variables []*hcl.Attribute
	answers   []answer
	runs      []*runBlock
}

type runBlock struct {
	name      string
	at        hcl.Range
	action    scenario.Action
	variables []*hcl.Attribute
	// answers are its own, and those of the file that it does not replace.
	answers         []answer
	asserts         []assertion
	expected        []expectation
	replace, target []string
}

type assertion struct{ condition, message hcl.Expression }

// An expectation is an item of expect_failures.
type expectation struct {
	address string
	at      hcl.Range
}

// unsupported holds what the real syntax has and checks lack, with what to do about it.
var unsupported = map[string]string{
	"module":          "A check runs the student's code. To give it a state, put cycles before the last one of start.txtar.",
	"provider":        "Providers are simulated and need no settings. Put a provider block in the lesson's code, if it matters there.",
	"providers":       "Each provider is as the lesson's code configures it.",
	"variable":        "Give the value in a variables block.",
	"test":            "Checks run one after another.",
	"parallel":        "Checks run one after another.",
	"state_key":       "All checks share one state.",
	"alias":           "A mock holds for every configuration of its provider.",
	"source":          "Write the mocks in this block, or in a .tfmock.hcl file of start.txtar.",
	"override_during": "Set it in each mock or override.",
}

// A reader decodes a test file.
type reader struct {
	diag.List
	*evaluator
	checks
}

func readChecks(text string, e *evaluator) (*checks, hcl.Diagnostics) {
	r := &reader{evaluator: e, checks: checks{text: text}}
	overrun := e.attempt(hcl.Range{Filename: ChecksFile, Start: hcl.InitialPos}, func() {
		if body, diags := e.env.Parser.Body(text, ChecksFile); r.Add(diags...) {
			r.file(body)
		}
	})
	r.Add(overrun...)
	return &r.checks, hcl.Diagnostics(r.List)
}

func (r *reader) file(body *hclsyntax.Body) {
	content := r.content(body, nil, append([]string{"variables", "run", "mock_provider"}, overrides...))
	answering := body.Blocks
	for _, b := range body.Blocks {
		if b.Type == "mock_provider" {
			r.content(b.Body, nil, []string{"mock_resource", "mock_data", "override_resource", "override_data"})
			answering = slices.Concat(b.Body.Blocks, answering)
		}
	}
	r.answers, r.variables = r.readAnswers(answering), r.inOrderOfUse(r.readVariables(content))
	for _, b := range content.Blocks.OfType("run") {
		r.runs = append(r.runs, r.run(b))
	}
	if len(r.runs) == 0 && !r.Failed() {
		r.Error(body.SrcRange, "No run block", "Checks with no run block would pass any answer.")
	}
}

var labels = map[string][]string{"run": {"name"}, "mock_provider": {"name"}, "mock_resource": {"type"}, "mock_data": {"type"}}

// content reads a body that may hold the given arguments and blocks, none of which is required.
func (r *reader) content(body hcl.Body, arguments, blocks []string) *hcl.BodyContent {
	schema := &hcl.BodySchema{}
	for _, name := range arguments {
		schema.Attributes = append(schema.Attributes, hcl.AttributeSchema{Name: name})
	}
	for _, name := range blocks {
		schema.Blocks = append(schema.Blocks, hcl.BlockHeaderSchema{Type: name, LabelNames: labels[name]})
	}
	content, diags := body.Content(schema)
	for _, d := range diags {
		switch word := r.source(*d.Subject); {
		case unsupported[word] != "":
			d.Summary, d.Detail = "Not supported in a lesson: "+word, unsupported[word]
		case word == "mock_resource" || word == "mock_data":
			d.Detail = `It belongs in a block such as mock_provider "aws" { … }, outside any run.`
		}
	}
	r.Add(diags...)
	return content
}

// only returns the body of the one block of a type, or an empty one.
func (r *reader) only(content *hcl.BodyContent, name string) hcl.Body {
	blocks := content.Blocks.OfType(name)
	if len(blocks) == 0 {
		return hcl.EmptyBody()
	}
	for _, extra := range blocks[1:] {
		r.Error(extra.DefRange, `Multiple "`+name+`" blocks`, "There is already one on line %d.", blocks[0].DefRange.Start.Line)
	}
	return blocks[0].Body
}

func (r *reader) readVariables(content *hcl.BodyContent) []*hcl.Attribute {
	attrs, diags := r.only(content, "variables").JustAttributes()
	r.Add(diags...)
	return config.InOrder(attrs)
}

func (r *reader) run(b *hcl.Block) *runBlock {
	run := &runBlock{name: b.Labels[0], at: b.DefRange, action: scenario.Apply}
	if !hclsyntax.ValidIdentifier(run.name) {
		r.Error(b.DefRange, "Invalid run block name", "A name is letters, digits, dashes and underscores. Students see an underscore as a space.")
	} else if r.hasRun(run.name) {
		r.Error(b.DefRange, `Duplicate "run" block names`, "There is already a run named %q.", run.name)
	}
	content := r.content(b.Body, []string{"command", "expect_failures"}, append([]string{"variables", "assert", "plan_options"}, overrides...))
	if command := content.Attributes["command"]; command != nil {
		if run.action = scenario.Action(hcl.ExprAsKeyword(command.Expr)); run.action != scenario.Plan && run.action != scenario.Apply {
			r.Error(command.Range, `Invalid "command" keyword`, "Write plan or apply, with no quotes.")
		}
	}
	run.variables = r.readVariables(content)
	for _, v := range run.variables {
		r.checkValue(v.Expr)
	}
	own := r.readAnswers(b.Body.(*hclsyntax.Body).Blocks)
	run.answers = append(slices.DeleteFunc(slices.Clone(r.answers), func(a answer) bool { return a.isAmong(own) }), own...)
	for _, block := range content.Blocks.OfType("assert") {
		r.assert(run, block)
	}
	for _, item := range r.traversals(content.Attributes["expect_failures"]) {
		run.expected = append(run.expected, expectation{r.checkable(item), item.SourceRange()})
	}
	r.planOptions(run, r.only(content, "plan_options"))
	return run
}

func (r *reader) assert(run *runBlock, b *hcl.Block) {
	content, diags := b.Body.Content(&hcl.BodySchema{Attributes: []hcl.AttributeSchema{
		{Name: "condition", Required: true}, {Name: "error_message", Required: true},
	}})
	if !r.Add(diags...) {
		return
	}
	a := assertion{content.Attributes["condition"].Expr, content.Attributes["error_message"].Expr}
	if len(a.condition.Variables()) == 0 {
		r.Error(a.condition.Range(), "Invalid assert expression", "A condition that refers to nothing always gives the same answer, so it checks nothing.")
	}
	r.checkCondition(a.condition)
	r.checkCondition(a.message)
	run.asserts = append(run.asserts, a)
}

func (r *reader) planOptions(run *runBlock, body hcl.Body) {
	options := r.content(body, []string{"mode", "refresh", "replace", "target"}, nil).Attributes
	for _, usual := range [][2]string{{"mode", "normal"}, {"refresh", "true"}} {
		if a := options[usual[0]]; a != nil && hcl.ExprAsKeyword(a.Expr) != usual[1] {
			r.Error(a.Range, "Not supported in a lesson: "+a.Name, "Only %s = %s is simulated.", a.Name, usual[1])
		}
	}
	run.replace, run.target = r.addresses(options["replace"]), r.addresses(options["target"])
}

func (r *reader) addresses(list *hcl.Attribute) (all []string) {
	for _, item := range r.traversals(list) {
		if target, err := addr.TargetOf(item); err == nil {
			all = append(all, target.String())
		} else {
			r.Error(item.SourceRange(), "Invalid address", "%s takes addresses, such as aws_instance.web[0].", list.Name)
		}
	}
	return all
}

func (r *reader) traversals(list *hcl.Attribute) (all []hcl.Traversal) {
	if list == nil {
		return nil
	}
	items, diags := hcl.ExprList(list.Expr)
	r.Add(diags...)
	for _, item := range items {
		if traversal, diags := hcl.AbsTraversalForExpr(item); r.Add(diags...) {
			all = append(all, traversal)
		}
	}
	return all
}

func (c *checks) hasRun(name string) bool {
	return slices.ContainsFunc(c.runs, func(run *runBlock) bool { return run.name == name })
}

func (c *checks) source(at hcl.Range) string { return string(at.SliceBytes([]byte(c.text))) }
