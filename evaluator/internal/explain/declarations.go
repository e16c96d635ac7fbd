package explain

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/hclplay/hclplay/evaluator/internal/plan"
)

// declarationFault explains an error that stands at a block: a variable's value, or a provider's refusal.
func (c *chain) declarationFault(p plan.Place, d *hcl.Diagnostic) {
	declared := p.Declaration()
	if declared.Variable != nil {
		if text, _, isFlag := p.Flag(); isFlag && !declared.Variable.Sensitive && !declared.Variable.Ephemeral {
			c.note(p, declared.Range, "%s is given %s by a -var flag or an input.", declared.Label, shorten(text))
		} else if !isFlag && declared.Variable.DefaultExpr == nil && len(p.Records()) == 0 {
			c.note(p, declared.Range, "%s has no default, and no flag or .tfvars file sets it.", declared.Label)
		}
		return
	}
	if declared.Resource == nil || *d.Subject != declared.Range {
		return
	}
	// A provider does not say which argument it refused, so those that it names are followed, or the only one.
	for _, member := range p.Members() {
		sites := instanceOf(p, member).arguments()
		for _, site := range sites {
			if len(sites) == 1 || strings.Contains(d.Detail, site.Record.Site) {
				c.hidden = site.secret()
				c.note(p, site.Record.Expr.Range(), "Its %s is %s.", site.Record.Site, c.show(site.Record.Value))
				if len(site.Record.Expr.Variables()) > 0 {
					c.run(c.enter(site, nil))
				}
			}
		}
		if len(c.steps) > 0 {
			return
		}
	}
}

// unfitDefault explains an error of loading, which no place has.
func (c *chain) unfitDefault(d *hcl.Diagnostic) {
	for _, tree := range c.Cycle.Config.Root.All() {
		for _, v := range tree.Variables {
			if v.DefaultExpr != nil && v.Expr != nil && c.Locate(v.DefaultExpr.Range()) == *d.Subject {
				c.note(plan.Place{}, v.Expr.Range(), "var.%s is declared as %s.", v.Name, article(typeName(v.Type)))
				c.note(plan.Place{}, v.DefaultExpr.Range(), "Its default is written here.")
				return
			}
		}
	}
}

func (c *chain) prevented(d *hcl.Diagnostic) {
	for _, p := range c.Cycle.Planned.Places() {
		declared := p.Declaration()
		if declared.Resource == nil || d.Subject == nil || c.Locate(declared.Range) != *d.Subject {
			continue
		}
		for _, member := range p.Members() {
			if member.Change != nil && member.Change.Action.Replaces() {
				c.run(c.action(instanceOf(p, member)))
				return
			}
		}
		if c.Cycle.Action == "destroy" {
			c.note(p, declared.Range, "This is a destroy cycle.")
		} else if len(p.Stored()) > len(p.Members()) {
			c.question = WhyChanged
			c.run(c.instances(p))
		}
		return
	}
}

func (c *chain) referenceCycle(d *hcl.Diagnostic) {
	members := strings.Split(strings.TrimPrefix(d.Summary, "Cycle: "), ", ")
	c.Cycle.Planned.CycleReferences(func(_ int, from string, r plan.Reference) {
		if slices.Contains(members, from) {
			verb := map[bool]string{false: "refers to", true: "waits for"}[r.Ordering]
			c.note(plan.Place{}, r.Range, "%s %s %s.", from, verb, r.Target)
		}
	})
}
