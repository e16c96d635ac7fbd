package explain

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/hclplay/hclplay/evaluator/internal/expr"
)

// secret reports whether the value of a traced expression must not be shown although it may carry no mark:
// marks are put on a result, and what is evaluated on the way there sees bare values.
func (s spot) secret() bool {
	for t := s.trace; t.Parent != nil; t = t.Parent {
		switch t.Parent.Expr.(type) {
		case *hclsyntax.ForExpr, *hclsyntax.SplatExpr:
			if collection := t.Parent.Parts[0]; t != collection && collection.Value.IsMarked() {
				return true
			}
		}
		if FunctionName(t.Parent) == "sensitive" {
			return true
		}
	}
	return s.Site.secret()
}

// secret reports whether all of a site is secret, by its declaration, its schema or the dynamic block around it.
func (s Site) secret() bool {
	switch d := s.Place.Declaration(); {
	case d.Variable != nil:
		return s.Record.Site == "value" && (d.Variable.Sensitive || d.Variable.Ephemeral)
	case d.Output != nil:
		return s.Record.Site == "value" && (d.Output.Sensitive || d.Output.Ephemeral)
	case d.Type == nil:
		return false
	default:
		block := d.Type.Schema
		for name := range strings.SplitSeq(s.Record.Site, ".") {
			if nested := block.Blocks[name]; nested != nil {
				block = nested.Block
			} else if a := block.Attributes[name]; a != nil && (a.Sensitive || a.WriteOnly) {
				return true
			}
		}
		return strings.Contains(s.Record.Site, ".") && slices.ContainsFunc(s.Place.Records(), func(r expr.Record) bool {
			return r.Value.IsMarked() && r.Instance == s.Record.Instance && strings.HasPrefix(s.Record.Site, r.Site+".")
		})
	}
}

// underSecretChoice reports whether a trace lies in a result of a conditional whose condition is secret.
func underSecretChoice(t *expr.Trace) bool {
	for ; t.Parent != nil; t = t.Parent {
		if e, ok := t.Parent.Expr.(*hclsyntax.ConditionalExpr); ok {
			if condition := t.Parent.Part(e.Condition); condition != nil && condition != t && condition.Value.IsMarked() {
				return true
			}
		}
	}
	return false
}

// secretChoice ends a chain at a secret that picks one value of several, since going on would tell which.
func (c *chain) secretChoice(chooser spot) hop {
	c.say(chooser, "This chooses the value, and it is %s, so the choice is not shown.", Brief(chooser.value()))
	return nil
}

// errorsOf returns an expression's errors with their ranges in files. A detail may quote an argument, so where
// a secret is involved there is only the summary.
func (x *Explainer) errorsOf(s spot) (located hcl.Diagnostics) {
	if len(s.trace.Diagnostics) == 0 {
		return nil
	}
	open := !s.secret() && s.trace.Each(func(t *expr.Trace) bool { return !t.Value.IsMarked() })
	for _, d := range s.trace.Diagnostics {
		if d = x.Cycle.Config.Located(d); !open {
			d = &hcl.Diagnostic{Severity: d.Severity, Summary: d.Summary, Detail: "The rest is not shown, since it may quote a sensitive value.", Subject: d.Subject}
		}
		located = append(located, d)
	}
	return located
}
