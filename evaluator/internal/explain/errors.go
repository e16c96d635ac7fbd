package explain

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/expr"
	"github.com/hclplay/hclplay/evaluator/internal/plan"
	"github.com/hclplay/hclplay/evaluator/internal/syntax"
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
	Question         Question
	Steps            []Step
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

// locate finds the place that has a diagnostic, and its own copy, whose ranges are relative.
func (x *Explainer) locate(d *hcl.Diagnostic) (Cause, *hcl.Diagnostic) {
	if !x.Cycle.Parsed {
		return Cause{}, nil
	}
	for _, w := range x.Cycle.Planned.Walks() {
		for _, p := range w.Places() {
			for _, own := range p.Diagnostics() {
				if own.Summary == d.Summary && own.Subject != nil && d.Subject != nil && x.Locate(*own.Subject) == *d.Subject &&
					x.Cycle.Config.Located(own).Detail == d.Detail {
					return Cause{Place: p, Placed: true}, own
				}
			}
		}
	}
	return Cause{}, nil
}

func (c *chain) start(cause *Cause, d *hcl.Diagnostic) {
	if !c.findInside(cause, d) && !c.findAbout(cause, d) {
		c.declarationFault(cause.Place, d)
		return
	}
	s := spot{cause.Site, cause.Operand, nil}
	switch {
	case d.Summary == "Inconsistent conditional result types":
		c.inconsistent(s.to(cause.Culprit, nil))
		return
	case cause.Operand == nil:
		return
	case d.Summary == "Duplicate object key":
		c.duplicate(s)
		return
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
	if c.run(next); worthSaying && (len(c.steps) == 0 || !strings.HasPrefix(c.steps[0].Text, text)) {
		rest := c.steps
		c.steps = nil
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

// findInside finds the sub-expression whose evaluation gave the diagnostic.
func (c *chain) findInside(cause *Cause, d *hcl.Diagnostic) bool {
	has := func(t *expr.Trace) bool {
		return slices.ContainsFunc(t.Diagnostics, func(other *hcl.Diagnostic) bool {
			return other.Subject != nil && *other.Subject == *d.Subject && other.Detail == d.Detail
		})
	}
	for _, r := range cause.Place.Records() {
		if !r.Failed || !r.Expr.Range().Overlaps(*d.Subject) {
			continue
		}
		t := c.Trace(Site{cause.Place, r})
		if t == nil || !has(t) {
			continue
		}
		for i := slices.IndexFunc(t.Parts, has); i >= 0; i = slices.IndexFunc(t.Parts, has) {
			t = t.Parts[i]
		}
		cause.Site, cause.Culprit, cause.Operand = Site{cause.Place, r}, t, operandOf(t, d)
		return true
	}
	return false
}

// operandOf returns the part of a failed expression whose value is at fault, or nil if no value is.
func operandOf(t *expr.Trace, d *hcl.Diagnostic) *expr.Trace {
	switch e := t.Expr.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		for n := len(e.Traversal) - 1; n > 0; n-- {
			if v, diags := e.Traversal[:n].TraverseAbs(t.Context); !diags.HasErrors() {
				shorter := &hclsyntax.ScopeTraversalExpr{Traversal: e.Traversal[:n], SrcRange: e.Traversal[:n].SourceRange()}
				return &expr.Trace{Expr: shorter, Context: t.Context, Value: v, Parent: t.Parent}
			}
		}
		return nil
	case *hclsyntax.RelativeTraversalExpr:
		v, walked := reach(t.Parts[0].Value, syntax.PathOf(e.Traversal))
		if len(walked) == 0 {
			return t.Parts[0]
		}
		steps := e.Traversal[:len(walked)]
		shorter := &hclsyntax.RelativeTraversalExpr{Source: e.Source, Traversal: steps, SrcRange: hcl.RangeBetween(e.Source.Range(), steps.SourceRange())}
		return &expr.Trace{Expr: shorter, Context: t.Context, Value: v, Parent: t.Parent, Parts: t.Parts}
	case *hclsyntax.IndexExpr:
		if key := t.Part(e.Key); key.Value.IsNull() {
			return key
		}
		return t.Part(e.Collection)
	}
	var named []*expr.Trace
	for _, part := range t.Parts {
		if d.Expression != nil && d.Expression.Range().ContainsOffset(part.Expr.Range().Start.Byte) {
			named = append(named, part)
		}
	}
	if _, loop := t.Expr.(*hclsyntax.ForExpr); loop && len(named) > 1 { // one for each element
		return faultyRow(named, d)
	}
	for _, test := range []func(*expr.Trace) bool{
		func(part *expr.Trace) bool { return part.Value.IsNull() },
		func(part *expr.Trace) bool { return len(part.Expr.Variables()) > 0 },
		func(*expr.Trace) bool { return len(named) == 1 },
	} {
		if i := slices.IndexFunc(named, test); i >= 0 {
			return named[i]
		}
	}
	return nil
}

// faultyRow picks, among the evaluations of a for's key or condition, the one that the diagnostic saw.
func faultyRow(parts []*expr.Trace, d *hcl.Diagnostic) *expr.Trace {
	for _, part := range slices.Backward(parts) {
		if d.EvalContext != nil && maps.EqualFunc(part.Context.Variables, d.EvalContext.Variables, cty.Value.RawEquals) {
			return part
		}
	}
	return parts[len(parts)-1]
}

// findAbout finds the expression whose value the planner or a provider refused.
func (c *chain) findAbout(cause *Cause, d *hcl.Diagnostic) bool {
	for _, r := range cause.Place.Records() {
		about := r.Expr == d.Expression && r.Context == d.EvalContext
		if r.Failed || (!about && (d.Expression != nil || r.Expr.Range() != *d.Subject)) {
			continue
		}
		if t := c.Trace(Site{cause.Place, r}); t != nil {
			cause.Site, cause.Culprit, cause.Operand = Site{cause.Place, r}, t, t
			return true
		}
	}
	return false
}

// declarationFault explains an error that stands at a block: a variable's value, or a provider's refusal.
func (c *chain) declarationFault(p plan.Place, d *hcl.Diagnostic) {
	declared := p.Declaration()
	if declared.Variable != nil {
		if text, _, isFlag := p.Flag(); isFlag && !declared.Variable.Sensitive {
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
			if v.DefaultExpr != nil && v.Constraint.Expr != nil && c.Locate(v.DefaultExpr.Range()) == *d.Subject {
				c.note(plan.Place{}, v.Constraint.Expr.Range(), "var.%s is declared as %s.", v.Name, article(typeName(v.Type)))
				c.note(plan.Place{}, v.DefaultExpr.Range(), "Its default is written here.")
				return
			}
		}
	}
}

func (c *chain) duplicate(second spot) {
	for _, row := range second.trace.Parent.Rows() {
		if row.NewKey != nil && row.NewKey != second.trace && same(row.NewKey.Value, second.trace.Value) {
			c.say(second, "Two elements give the key %s. An object has each key once, unless ... after the value groups them.", c.show(second.trace.Value))
			c.run(c.follow(second.to(row.NewKey, nil)))
			first := len(c.steps)
			c.say(second, "And for the later element:")
			if c.run(c.follow(second)); len(c.steps) == first+1 {
				c.steps = c.steps[:first]
			}
			return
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
