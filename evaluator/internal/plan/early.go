package plan

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/budget"
	"github.com/hclplay/hclplay/evaluator/internal/config"
	"github.com/hclplay/hclplay/evaluator/internal/engine"
	"github.com/hclplay/hclplay/evaluator/internal/expr"
	"github.com/hclplay/hclplay/evaluator/internal/funcs"
)

// ResolveSource evaluates modules' sources for a job whose configuration is still being loaded.
func (p *Planner) ResolveSource(job Job) config.SourceResolver {
	return func(loaded *config.Config, in *config.Tree, source hcl.Expression) (cty.Value, hcl.Diagnostics) {
		job.Config, p.env.Disk = loaded, job.Disk
		c := &cycle{Planner: p, Job: job}
		c.readVariables()
		r := early{evaluation: &evaluation{Walk: &Walk{cycle: c}}}
		r.Env = p.env
		v := r.value(in, source)
		return v, hcl.Diagnostics(r.List)
	}
}

// early evaluates an expression from variables and locals alone, since there is no graph yet.
type early struct {
	*evaluation
	depth int
}

func (r early) value(in *config.Tree, e hcl.Expression) cty.Value {
	if r.depth++; r.depth > budget.Nesting {
		r.env.Parser.Meter.TooDeep()
	}
	var names expr.Names
	for _, traversal := range e.Variables() {
		ref := expr.ParseRef(traversal, r.engine)
		v := r.referred(in, ref)
		if v == cty.NilVal {
			r.unavailable(in, ref)
		}
		if r.Failed() {
			return cty.DynamicVal
		}
		names.Set(ref.Words(2), v)
	}
	ctx := r.functionContext(funcs.Validate).NewChild()
	ctx.Variables = names.Variables()
	v, _ := r.Value("source", e, ctx)
	return v
}

// unavailable reports a reference that has no value before the plan.
func (r early) unavailable(in *config.Tree, ref expr.Ref) {
	summary, static := "Invalid module source", r.engine.Has(engine.StaticErrors)
	switch v := in.Variable(ref.Name); {
	case ref.Root == expr.Var && v != nil && static:
		r.Error(v.Range, "Failed to request input from user for variable var."+v.Name, "A module's source needs it, and it has no value.")
		summary = "Unable to compute static value"
	case ref.Root == expr.Var && v != nil:
		summary = "No value for required variable"
	case ref.Root == expr.Var && static:
		summary = "Undefined variable"
	case ref.Root == expr.Local && static:
		summary = "Undefined local"
	case namedRoots[ref.Root] != "":
		summary = "Reference to undeclared " + namedRoots[ref.Root]
	case ref.Root == expr.Module && ref.Output() != "" && static:
		summary = "Module output not supported in static context"
	case static:
		summary = "Dynamic value in static context"
	}
	r.Error(ref.Traversal.SourceRange(), summary,
		"A source is needed before the plan, so it can use only variables and locals that are declared and have a value by then.")
}

func (r early) referred(in *config.Tree, ref expr.Ref) cty.Value {
	switch v := in.Variable(ref.Name); {
	case ref.Root == expr.Path, ref.Root == expr.Terraform:
		return r.setting(&module{Tree: in}, ref.Name)
	case ref.Root == expr.Local:
		for _, l := range in.Locals {
			if l.Name == ref.Name {
				return r.value(in, l.Expr)
			}
		}
	case ref.Root == expr.Var && v != nil:
		return r.variableValue(in, v)
	}
	return cty.NilVal
}

func (r early) variableValue(in *config.Tree, v *config.Variable) cty.Value {
	switch source := r.given[v.Name]; {
	case !v.Const && r.engine.Has(engine.ConstVariables):
		return cty.DynamicVal
	case in.Parent != nil:
		if attrs, _ := in.Call.Body.JustAttributes(); attrs[v.Name] != nil {
			return r.value(in.Parent, attrs[v.Name].Expr)
		}
	case source != nil && source.expr != nil:
		given, _ := r.Value("source", source.expr, nil)
		return given
	case source != nil:
		return r.flagValue(v, source.text)
	}
	return v.Default
}
