package lesson

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/budget"
	"github.com/hclplay/hclplay/evaluator/internal/diag"
	"github.com/hclplay/hclplay/evaluator/internal/disk"
	"github.com/hclplay/hclplay/evaluator/internal/engine"
	"github.com/hclplay/hclplay/evaluator/internal/expr"
	"github.com/hclplay/hclplay/evaluator/internal/funcs"
	"github.com/hclplay/hclplay/evaluator/internal/plan"
	"github.com/hclplay/hclplay/evaluator/internal/syntax"
	"github.com/hclplay/hclplay/evaluator/worker/internal/show"
)

// An evaluator evaluates the checks' own expressions. They are in today's language whatever the lesson's
// engine, and have a budget of their own.
type evaluator struct {
	env *funcs.Env
	// These hold the functions, as they are in a plan and in an apply.
	planning, applying *hcl.EvalContext
}

func newEvaluator(assets fs.FS) *evaluator {
	env := &funcs.Env{Parser: &syntax.Parser{Engine: engine.All[0], Meter: budget.NewMeter()}, Assets: assets, Disk: disk.New("")}
	return &evaluator{env, &hcl.EvalContext{Functions: funcs.Table(env, funcs.Plan)}, &hcl.EvalContext{Functions: funcs.Table(env, funcs.Apply)}}
}

// attempt does some work, and returns the error for the limit that it passed, if it did.
func (e *evaluator) attempt(at hcl.Range, work func()) hcl.Diagnostics {
	if exceeded := e.env.Parser.Meter.Attempt(work); exceeded != nil {
		return hcl.Diagnostics{diag.OverBudget(exceeded, at)}
	}
	return nil
}

// A scope is what the expressions of one run see.
type scope struct {
	*evaluator
	functions *hcl.EvalContext
	// values are by address. Something that is declared and has no value is cty.NilVal.
	values map[string]cty.Value
}

// The summaries for an expression that reads what the student's code does not give.
const (
	undeclared  = "Something is missing"
	unavailable = "Value is not available"
)

func (s scope) evaluate(e hcl.Expression) (cty.Value, hcl.Diagnostics) {
	var names expr.Names
	for _, t := range e.Variables() {
		words := subjectOf(t)
		switch v, declared := s.values[address(words)]; {
		case !declared:
			return cty.DynamicVal, hcl.Diagnostics{s.missing(address(words), t.SourceRange())}
		case v == cty.NilVal:
			return cty.DynamicVal, hcl.Diagnostics{diag.Error(t.SourceRange(), unavailable,
				"This check reads %s, which has no value here, because of an error or of a target.", address(words))}
		case words[0] == "run" && len(t) > 2 && isAttribute(t[2]) && !v.Type().HasAttribute(syntax.StepName(t[2])):
			return cty.DynamicVal, hcl.Diagnostics{s.missing("output."+syntax.StepName(t[2]), t.SourceRange())}
		default:
			names.Set(words, v)
		}
	}
	ctx := s.functions.NewChild()
	ctx.Variables = names.Variables()
	v, diags := cty.DynamicVal, hcl.Diagnostics(nil)
	if overrun := s.attempt(e.Range(), func() { v, diags = e.Value(ctx) }); overrun != nil {
		return cty.DynamicVal, overrun
	}
	return v, diags
}

func (s scope) missing(address string, at hcl.Range) *hcl.Diagnostic {
	advice := "Add it, or if you have renamed it, give it that name again."
	if near := diag.Closest(address, slices.Collect(maps.Keys(s.values))); near != "" && near != address {
		advice = "It has " + near + ": is that the one?"
	}
	return diag.Error(at, undeclared, "This check looks for %s, which your code does not declare. %s", address, advice)
}

// addCode adds the root module's declarations, and returns its outputs as one object.
func (s scope) addCode(w *plan.Walk) cty.Value {
	outputs := map[string]cty.Value{}
	for _, n := range w.Named() {
		switch {
		case len(n.Module) > 0 || n.Kind == plan.KindScratch || n.Kind == plan.KindProvider:
		case !show.HasValue(n):
			s.values[n.Name] = cty.NilVal
		default:
			if s.values[n.Name] = n.Value; n.Kind == plan.KindOutput {
				outputs[strings.TrimPrefix(n.Name, "output.")] = n.Value
			}
		}
	}
	s.values["path.module"], s.values["path.root"] = cty.StringVal("."), cty.StringVal(".")
	s.values["path.cwd"] = cty.StringVal(path.Join(disk.Mount, w.Config.RootDir))
	s.values["terraform.workspace"] = cty.StringVal(w.Workspace)
	return cty.ObjectVal(outputs)
}

// planParts are the attributes of plan, which is the one addition to the real syntax.
var planParts = []string{"create", "update", "replace", "destroy", "move", "read", "import", "forget", "empty"}

// addPlan adds the parts of plan. The lists are tuples, so that they equal a list that is written out.
func (s scope) addPlan(p *plan.Plan) {
	if p == nil {
		for _, part := range planParts {
			s.values["plan."+part] = cty.NilVal
		}
		return
	}
	lists := map[string][]cty.Value{}
	for _, c := range p.Changes {
		parts := map[string]bool{"move": c.Moved(), "import": c.ImportID != ""}
		parts[show.VerbOf(c).Word] = true
		for part, has := range parts {
			if has && slices.Contains(planParts, part) {
				lists[part] = append(lists[part], cty.StringVal(c.Addr.String()))
			}
		}
	}
	for _, part := range planParts {
		s.values["plan."+part] = cty.TupleVal(lists[part])
	}
	s.values["plan.empty"] = cty.BoolVal(len(lists) == 0 && len(changedOutputs(p)) == 0)
}

func changedOutputs(p *plan.Plan) (names []cty.Value) {
	for _, o := range p.Outputs {
		// An output that is null before and after is no change, though its action may say so.
		if o.Action != plan.NoOp && (!o.Before.IsNull() || !o.After.IsNull()) {
			names = append(names, cty.StringVal(o.Name))
		}
	}
	return names
}
