package explain

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/config"
	"github.com/hclplay/hclplay/evaluator/internal/expr"
	"github.com/hclplay/hclplay/evaluator/internal/plan"
	"github.com/hclplay/hclplay/evaluator/internal/syntax"
	"github.com/hclplay/hclplay/evaluator/internal/value"
)

// changed reports whether anything that an expression refers to differs from the last apply.
func (c *chain) changed(s spot) bool {
	_, earlier := c.LastApplied()
	if earlier == nil || s.trace == nil {
		return false
	}
	return !s.trace.Each(func(t *expr.Trace) bool {
		ref, ok := t.Expr.(*hclsyntax.ScopeTraversalExpr)
		if !ok {
			return true
		}
		target, rest, ok := s.Place.Resolve(ref.Traversal)
		if !ok {
			return ref.Traversal.RootName() != "each" || !c.eachChanged(s, earlier.Applied, ref.Traversal, t.Value)
		}
		d := target.Declaration()
		then, existed := earlier.Applied.At(d.Module, d.Label)
		if !existed {
			return false
		}
		whole, _ := then.Value()
		old, _ := reach(whole, syntax.PathOf(rest))
		return value.Bare(old).RawEquals(value.Bare(t.Value))
	})
}

func (c *chain) eachChanged(s spot, earlier *plan.Walk, traversal hcl.Traversal, now cty.Value) bool {
	d := s.Place.Declaration()
	if p, ok := earlier.At(d.Module, d.Label); ok {
		if site, ok := siteOf(p, s.Record.Instance, s.Record.Site); ok {
			old, _ := traversal.TraverseAbs(site.Record.Context)
			return !value.Bare(old).RawEquals(value.Bare(now))
		}
	}
	return true
}

// edited reports whether the text of the declaration that holds an expression differs from that at the last apply.
func (c *chain) edited(s spot) bool {
	_, earlier := c.LastApplied()
	whole := s.Record.Expr.Range()
	return earlier != nil && !strings.Contains(earlier.Given.Files[config.FileOf(whole)], c.Cycle.Config.Text(whole))
}
