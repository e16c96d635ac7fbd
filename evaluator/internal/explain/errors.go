package explain

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/expr"
	"github.com/hclplay/hclplay/evaluator/internal/plan"
)

// A Cause is what lies behind a diagnostic.
type Cause struct {
	// Place is the declaration that has the diagnostic, if Placed.
	Place  plan.Place
	Placed bool
	// Site is the expression that the diagnostic is in or about, if Culprit is not nil.
	Site Site
	// Culprit is the expression that failed, and Operand the one whose value it could not take; that may
	// be the same, or nil if no one value is at fault. Path is the part of Operand that matters. For a traversal that failed, Operand has
	// just the steps that succeeded.
	Culprit, Operand *expr.Trace
	Path             cty.Path
	// Fault is the summary of the culprit's own error, which within try() is not the diagnostic's.
	Fault    string
	Question Question
	Steps    []Step
}

// Simulated reports whether the diagnostic is only the playground's: it comes from a value that we made up.
func (c Cause) Simulated() bool {
	return slices.ContainsFunc(c.Steps, func(s Step) bool { return s.Simulated })
}

// Because explains one of the cycle's diagnostics. Steps is empty where it is not about a value.
func (x *Explainer) Because(d *hcl.Diagnostic) Cause {
	defer x.Survive()
	c := x.newChain(WhyThis)
	cause, own := x.locate(d)
	switch {
	case !x.Cycle.Parsed:
	case strings.HasPrefix(d.Summary, "Cycle: "):
		c.referenceCycle(d)
	case d.Summary == "Instance cannot be destroyed":
		c.prevented(d)
	case cause.Placed:
		c.start(&cause, own)
	case d.Summary == "Invalid default value for variable":
		c.unfitDefault(d)
	}
	if advice := x.wishedFor(d); advice != "" {
		c.note(cause.Place, *d.Subject, "%s", advice)
	}
	if cause.Steps = c.run(nil); cause.Simulated() && d.Severity == hcl.DiagError {
		last := cause.Steps[slices.IndexFunc(cause.Steps, func(s Step) bool { return s.Simulated })]
		last.Text = "So this error comes from what the playground simulates, and the real tool may not have it."
		cause.Steps = append(cause.Steps, last)
	}
	return cause
}

// A failure is what tells one diagnostic from another, and a fault is where it arose.
type (
	failure struct {
		summary, detail string
		subject         hcl.Range
	}
	fault struct {
		place plan.Place
		own   *hcl.Diagnostic
	}
)

// locate finds the place that has a diagnostic, and its own copy, whose ranges are relative.
func (x *Explainer) locate(d *hcl.Diagnostic) (Cause, *hcl.Diagnostic) {
	if !x.Cycle.Parsed || d.Subject == nil {
		return Cause{}, nil
	}
	if x.failures == nil {
		x.failures = map[failure]fault{}
		for _, w := range x.Cycle.Planned.Walks() {
			for _, p := range w.Places() {
				for _, own := range p.Diagnostics() {
					if own.Subject == nil {
						continue
					}
					key := failure{own.Summary, x.Cycle.Config.Located(own).Detail, x.Locate(*own.Subject)}
					if _, seen := x.failures[key]; !seen {
						x.failures[key] = fault{p, own}
					}
				}
			}
		}
	}
	found, ok := x.failures[failure{d.Summary, d.Detail, *d.Subject}]
	return Cause{Place: found.place, Placed: ok}, found.own
}

func (c *chain) start(cause *Cause, d *hcl.Diagnostic) {
	if !c.findInside(cause, d) && !c.findAbout(cause, d) {
		c.declarationFault(cause.Place, d)
		return
	}
	s := spot{cause.Site, cause.Operand, nil}
	c.surroundings(s.to(cause.Culprit, nil))
	c.hidden = cause.Operand != nil && s.secret()
	switch {
	case cause.Fault == "Inconsistent conditional result types":
		c.inconsistent(s.to(cause.Culprit, nil))
		return
	case cause.Operand == nil:
		return
	case cause.Fault == "Duplicate object key":
		c.duplicate(s)
		return
	}
	if e, ok := cause.Culprit.Expr.(*hclsyntax.IndexExpr); ok && cause.Culprit.Diagnostics.HasErrors() && len(e.Key.Variables()) > 0 {
		if key := cause.Culprit.Part(e.Key); key != cause.Operand && !cause.Operand.Value.IsNull() {
			c.say(s.to(key, nil), "The key that is asked for is %s.", c.show(key.Value))
		}
	}
	cause.Question, cause.Path = questionOf(cause, d)
	c.question, s.path = cause.Question, cause.Path
	if cause.Place.Declaration().Variable != nil && cause.Site.Record.Site == "condition" {
		c.open(s, func() hop { return c.place(cause.Place, nil) })
	} else {
		c.open(s, c.follow(s))
	}
}

// open runs a chain from the value at fault, and first says what that is, unless the next step does.
func (c *chain) open(s spot, next hop) {
	name := c.Source(s.trace.Expr.Range())
	if strings.HasSuffix(name, "…") {
		name = "the value"
	}
	text := c.state(name, s.trace.Value, s.path)
	if rest, cut := strings.CutPrefix(text, "the value"); cut {
		text = "The value" + rest
	}
	worthSaying := len(s.trace.Expr.Variables()) > 0 && (s.trace.Value.IsKnown() || !s.Place.Walk().Validating())
	first := len(c.steps)
	if c.run(next); worthSaying && (len(c.steps) == first || !strings.HasPrefix(c.steps[first].Text, text)) {
		rest := slices.Clone(c.steps[first:])
		c.steps = c.steps[:first]
		c.say(s, "%s.", text)
		c.steps = append(c.steps, rest...)
	}
}

// questionOf tells from the value what is wrong with it.
func questionOf(cause *Cause, d *hcl.Diagnostic) (Question, cty.Path) {
	v := cause.Operand.Value
	if v.IsNull() {
		return WhyNull, nil
	}
	var asked []Question
	switch site := cause.Site.Record.Site; {
	case cause.Culprit.Diagnostics.HasErrors() && FunctionName(cause.Culprit) != "":
		if path, ok := WhyNull.find(v); ok && len(path) == 1 {
			return WhyNull, path
		}
	case cause.Culprit.Diagnostics.HasErrors():
	case cause.Place.Walk().Validating() && !v.IsKnown() && !v.IsMarked(): // it knows only types
	case site == "count", site == "enabled":
		asked = []Question{WhyEphemeral, WhyUnknown}
	case site == "for_each" && v.Type().IsSetType():
		asked = []Question{WhySensitive, WhyEphemeral, WhyUnknown, WhyNull}
	case site == "for_each":
		for _, q := range []Question{WhySensitive, WhyEphemeral, WhyUnknown} {
			if q.holds(v) {
				return q, nil
			}
		}
	case strings.Contains(strings.ToLower(d.Summary), "ephemeral"):
		asked = []Question{WhyEphemeral}
	case d.Summary == "Output refers to sensitive values":
		asked = []Question{WhySensitive}
	case site == "condition", site == "id":
		asked = []Question{WhyUnknown}
	}
	for _, q := range asked {
		if path, ok := q.find(v); ok {
			return q, path
		}
	}
	return WhyThis, nil
}
