package plan

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/addr"
	"github.com/hclplay/hclplay/evaluator/internal/config"
	"github.com/hclplay/hclplay/evaluator/internal/diag"
	"github.com/hclplay/hclplay/evaluator/internal/expr"
	"github.com/hclplay/hclplay/evaluator/internal/state"
	"github.com/hclplay/hclplay/evaluator/internal/syntax"
	"github.com/hclplay/hclplay/evaluator/internal/value"
)

// triggered reports whether replace_triggered_by asks for a replacement.
func (s *subject) triggered() bool {
	triggered := false
	for _, trigger := range s.node.resource.ReplaceTriggers {
		steps, ok := s.fill(trigger, s.ctx, "Invalid replace_triggered_by expression")
		if !ok {
			continue
		}
		ref := expr.ParseRef(steps, s.engine)
		watched := s.node.module.byLabel[ref.Resource.String()]
		if watched == nil {
			continue
		}
		var planned []*instance
		if watched != s.node {
			planned = s.scope.cells[watched.slot].instances
		}
		found := false
		for _, in := range planned {
			if in.change != nil && (ref.Key.Kind == addr.NoKey || ref.Key == in.key) {
				found = true
				triggered = triggered || changes(in.change, syntax.PathOf(ref.Rest))
			}
		}
		if !found && (watched == s.node || !s.hadInstance(watched, ref.Key)) {
			s.Error(diag.Nowhere, "no change found for "+ref.Resource.String()+ref.Key.String()+" in "+s.scope.describe(),
				"replace_triggered_by in %s names an instance that is not in the plan.", s.Instance)
		}
	}
	return triggered
}

// hadInstance reports whether the state has an instance that a reference names, which the plan then deletes.
func (s *subject) hadInstance(n *node, key addr.Key) bool {
	return slices.ContainsFunc(s.prior.byBlock[s.scope.prefix+n.label], func(o *state.Object) bool {
		return key.Kind == addr.NoKey || key == o.Addr.Key
	})
}

func (s *scope) describe() string {
	if s.parent == nil {
		return "the root module"
	}
	return s.addr.String()
}

func changes(c *Change, path cty.Path) bool {
	if c.Action != Update && !c.Action.Replaces() {
		return false
	}
	return len(path) == 0 || !valueAt(value.Bare(c.Before), path).RawEquals(valueAt(value.Bare(c.After), path))
}

// fill evaluates the keys of an address.
func (e *evaluation) fill(a *config.Address, ctx *hcl.EvalContext, summary string) (hcl.Traversal, bool) {
	steps := slices.Clone(a.Steps)
	for _, key := range a.Keys {
		v, ok := e.Value("key", key.Expr, ctx)
		if !ok || (e.phase == validating && !v.IsKnown()) {
			return nil, false
		}
		if _, ok := addr.KeyOf(v); !ok {
			return nil, e.Add(diag.About(key.Expr, ctx, summary, "A key is a string or a whole number that is known, and not sensitive."))
		}
		steps[key.Step] = hcl.TraverseIndex{Key: v, SrcRange: key.Expr.Range()}
	}
	return steps, true
}
