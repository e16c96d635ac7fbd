package explain

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/config"
	"github.com/hclplay/hclplay/evaluator/internal/expr"
	"github.com/hclplay/hclplay/evaluator/internal/plan"
	"github.com/hclplay/hclplay/evaluator/internal/value"
)

func (c *chain) variable(p plan.Place, path cty.Path) hop {
	d := p.Declaration()
	v := d.Variable
	site, isGiven := siteOf(p, "", "value")
	final, evaluated := p.Value()
	if !evaluated { // its own validation is what failed
		final = ownValue(p)
	}
	c.hidden = c.hidden || v.Sensitive || v.Ephemeral
	is := c.state(d.Address, final, path)
	_, isInput, isFlag := p.Flag()
	switch {
	case c.question == WhySensitive && v.Sensitive, c.question == WhyEphemeral && v.Ephemeral:
		c.note(p, d.Range, "%s is declared with %s = true.", d.Address, c.question)
		return nil
	case p.Walk().Validating():
		c.note(p, d.Range, "Validation comes before any value is given, and knows only that %s is %s.", d.Address, article(typeName(final.Type())))
		return nil
	case isFlag:
		c.note(p, d.Range, "%s, as %s says.", is, map[bool]string{true: "its input", false: "a -var flag"}[isInput])
		c.steps[len(c.steps)-1].Simulated = isInput && c.question == WhyUnknown
		return nil
	case isGiven && site.Record.Value.IsNull() && !v.Nullable:
		c.note(p, site.Record.Expr.Range(), "%s is given null, and with nullable = false it takes its default.", d.Address)
	case isGiven && site.Record.Value.IsNull() && v.DefaultExpr != nil && !v.Default.IsNull():
		c.note(p, d.Range, "%s. It has a default, but a null that is passed in counts as a value, so the default is not used.", is)
		c.passed(site)
		return c.enter(site, nil)
	case isGiven:
		c.note(p, d.Range, "%s%s.", is, c.conversion(site.Record.Value, final, path))
		c.passed(site)
		return c.given(site, v, path)
	default:
		c.note(p, d.Range, "%s: nothing sets %s, so it takes its default.", is, d.Label)
	}
	if v.DefaultExpr == nil {
		return nil
	}
	return c.given(Site{p, expr.Record{Expr: v.DefaultExpr, Instance: d.Address, Site: "default"}}, v, path)
}

// passed points at the argument of a module call, unless it is a constant, at which the chain is about to end.
func (c *chain) passed(argument Site) {
	if call, _, inModule := argument.Place.Caller(); inModule && len(argument.Record.Expr.Variables()) > 0 {
		at := argument.Record.Expr.Range()
		c.note(call, at, "%s is called with %s = %s.", call.Declaration().Address, argument.Place.Declaration().Variable.Name, c.Source(at))
	}
}

// ownValue returns a variable's value as its validation saw it.
func ownValue(p plan.Place) cty.Value {
	if site, ok := siteOf(p, "", "condition"); ok {
		own, _ := reach(cty.ObjectVal(site.Record.Context.Variables), cty.GetAttrPath("var").GetAttr(p.Declaration().Variable.Name))
		return own
	}
	return cty.DynamicVal
}

func typeName(ty cty.Type) string {
	if ty == cty.DynamicPseudoType {
		return "value of any type"
	}
	return ty.FriendlyName()
}

// conversion returns a clause for a value that a variable's type has changed, or nothing.
func (c *chain) conversion(given, final cty.Value, path cty.Path) string {
	before, walked := reach(given, path)
	after, _ := reach(final, path)
	if c.question != WhyThis || len(walked) < len(path) || before.IsNull() || kindOf(before.Type()) == kindOf(after.Type()) {
		return ""
	}
	return ", which its type made out of " + c.show(before)
}

// given follows a part of what a variable was given, which may have been filled in by optional().
func (c *chain) given(site Site, v *config.Variable, path cty.Path) hop {
	t := c.Trace(site)
	if t == nil {
		return nil
	}
	path = throughSets(t.Value, v, path)
	part, walked := reach(t.Value, path)
	if len(walked) < len(path) && part.IsKnown() && !part.IsNull() {
		walked = path[:len(walked)+1]
	} else if !part.IsNull() || len(walked) == 0 {
		return c.follow(spot{site, t, path})
	}
	optional, fallback := optionalAt(v.Expr, walked)
	switch name := nameOf(walked[len(walked)-1]); {
	case fallback != nil:
		c.note(site.Place, optional.Range(), "%s is optional and was left out or null, so it takes the default in the type.", name)
		return c.enter(Site{site.Place, expr.Record{Expr: fallback}}, path[len(walked):])
	case optional != nil && !part.IsNull():
		c.note(site.Place, optional.Range(), "%s is optional with no default, so it is null when it is left out.", name)
	}
	return c.follow(spot{site, t, path})
}

// throughSets turns a path into a variable's converted value into one into what it was given, where a
// list has become a set and so has lost its indexes.
func throughSets(given cty.Value, v *config.Variable, path cty.Path) cty.Path {
	filled := v.WithDefaults(value.Bare(given))
	final, err := value.Convert(filled, v.Type)
	if err != nil {
		return path
	}
	mapped := path.Copy()
	for i, step := range path {
		container, _ := reach(final, path[:i])
		before, _ := reach(filled, mapped[:i])
		for key, element := range elements(before) {
			if !container.Type().IsSetType() || before.Type().IsSetType() {
				break
			}
			if became(element, value.StepKey(step)) {
				mapped[i] = cty.IndexStep{Key: key}
				break
			}
		}
	}
	return mapped
}

// optionalAt returns the optional(…) that a path leads to in a type, and its default; either may be nil.
func optionalAt(ty hcl.Expression, path cty.Path) (optional, fallback hcl.Expression) {
	for _, step := range path {
		if ty == nil {
			return nil, nil
		}
		call, diags := hcl.ExprCall(ty)
		if !diags.HasErrors() && call.Name == "optional" && len(call.Arguments) > 0 {
			call, diags = hcl.ExprCall(call.Arguments[0])
		}
		if diags.HasErrors() || len(call.Arguments) != 1 {
			return nil, nil
		}
		if ty = call.Arguments[0]; call.Name == "object" {
			pairs, _ := hcl.ExprMap(ty)
			ty = nil
			for _, pair := range pairs {
				if hcl.ExprAsKeyword(pair.Key) == nameOf(step) {
					ty = pair.Value
				}
			}
		}
	}
	if ty == nil {
		return nil, nil
	}
	call, diags := hcl.ExprCall(ty)
	switch {
	case diags.HasErrors() || call.Name != "optional":
		return nil, nil
	case len(call.Arguments) > 1:
		return ty, call.Arguments[1]
	default:
		return ty, nil
	}
}
