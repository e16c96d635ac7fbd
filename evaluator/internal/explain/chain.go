package explain

import (
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/expr"
	"github.com/hclplay/hclplay/evaluator/internal/plan"
)

// Bounds on a chain. One that is longer shows its start and its end.
const (
	longestChain = 40
	mostHops     = 20_000
)

// A chain is an answer being put together.
type chain struct {
	*Explainer
	question Question
	steps    []Step
	// hidden is set once the chain has passed a sensitive value, so that it quotes nothing behind it.
	hidden bool
	// explained holds the instances whose change has been explained, in order.
	explained []string
}

// A hop is one move along a chain. It returns the next, or nil at the origin, so that following a long
// run of locals takes no stack.
type hop func() hop

func (x *Explainer) newChain(q Question) *chain { return &chain{Explainer: x, question: q} }

func (c *chain) run(next hop) []Step {
	for i := 0; next != nil && i < mostHops; i++ {
		next = next()
	}
	if extra := len(c.steps) - longestChain; extra > 1 {
		gap := Step{Text: fmt.Sprintf("It passes through %d more steps.", extra), Range: c.steps[longestChain/2].Range}
		c.steps = slices.Replace(c.steps, longestChain/2, longestChain/2+extra, gap)
	}
	return c.steps
}

// A spot is a part of the value of a traced expression.
type spot struct {
	Site
	trace *expr.Trace
	path  cty.Path
}

func (s spot) to(t *expr.Trace, path cty.Path) spot { return spot{s.Site, t, path} }

func (s spot) value() cty.Value {
	v, _ := reach(s.trace.Value, s.path)
	return v
}

// say adds a step about an expression.
func (c *chain) say(s spot, format string, args ...any) {
	c.steps = append(c.steps, Step{
		Text: fmt.Sprintf(format, args...), Range: c.Locate(s.trace.Expr.Range()), Place: s.Place, Trace: s.trace, Path: s.path,
	})
}

// note adds a step about a declaration.
func (c *chain) note(p plan.Place, at hcl.Range, format string, args ...any) {
	c.steps = append(c.steps, Step{Text: fmt.Sprintf(format, args...), Range: c.Locate(at), Place: p})
}

func (c *chain) simulated() { c.steps[len(c.steps)-1].Simulated = true }

// show describes a value, unless the chain is behind a sensitive one.
func (c *chain) show(v cty.Value) string {
	switch {
	case c.question == WhyNull && v.IsNull(): // its error has said so already
		return "null"
	case c.hidden && v.IsKnown() && !v.IsNull() && !v.IsMarked():
		return "a hidden value"
	case c.question == WhyThis && !v.IsKnown() && !v.IsMarked() && v.Type().IsTupleType(): // its type may be what is at fault
		return "an unknown tuple of " + plural(v.Type().Length(), "element")
	default:
		return Brief(v)
	}
}

// enter follows a part of the value of a site.
func (c *chain) enter(s Site, path cty.Path) hop {
	t := c.Trace(s)
	if t == nil {
		c.note(s.Place, s.Record.Expr.Range(), "This is too large to trace further.")
		return nil
	}
	return c.follow(spot{s, t, path})
}

func (c *chain) follow(s spot) hop {
	if s.trace == nil {
		return nil
	}
	return func() hop {
		c.hidden = c.hidden || s.secret() || (!c.question.spreads() && s.value().IsMarked())
		return c.through(s)
	}
}
