package fix

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/explain"
	"github.com/hclplay/hclplay/evaluator/internal/value"
)

// absentInstance mends a[0].id where there may be no a[0], and a.id where a has count or for_each.
func absentInstance(p problem) []Fix {
	if p.Summary == "Missing resource instance key" {
		return missingKey(p)
	}
	ref, ok := failedAs[*hclsyntax.ScopeTraversalExpr](p)
	if !ok || p.Operand == nil || p.Operand == p.Culprit || !isIndexed(p.Operand.Value) || value.Bare(p.Operand.Value).LengthInt() > 0 {
		return nil
	}
	index := ref.Traversal[len(p.Operand.Expr.(*hclsyntax.ScopeTraversalExpr).Traversal)].SourceRange()
	holder := p.text(p.Operand.Expr.Range())
	rest := p.text(hcl.Range{Filename: index.Filename, Start: index.End, End: ref.SrcRange.End})
	fixes := one("Use one(), which gives null when there is no instance", p.replace(ref.SrcRange, "one(%s[*]%s)", holder, rest))
	for _, otherwise := range []string{"null", `""`, "[]", "0", "false"} {
		fixes = append(fixes, Fix{
			Title: "Read it only when there is an instance",
			Edits: p.loose(p.Culprit, "length(%s) > 0 ? %s : %s", holder, p.text(ref.SrcRange), otherwise),
		})
	}
	return fixes
}

// isIndexed is true of a list or a tuple that has its elements.
func isIndexed(v cty.Value) bool {
	return v.IsKnown() && !v.IsNull() && (v.Type().IsTupleType() || v.Type().IsListType())
}

func missingKey(p problem) []Fix {
	holder := p.text(*p.Subject)
	return []Fix{
		{Title: "Read the instance with the same index", Edits: []Edit{p.after(*p.Subject, "[count.index]")}},
		{Title: "Read the instance with the same key", Edits: []Edit{p.after(*p.Subject, "[each.key]")}},
		{Title: "Read it from every instance", Edits: []Edit{p.replace(*p.Subject, "values(%s)[*]", holder)}},
		{Title: "Read it from every instance", Edits: []Edit{p.after(*p.Subject, "[*]")}},
		{Title: "Read the first instance", Edits: []Edit{p.after(*p.Subject, "[0]")}},
	}
}

// indexAfterSplat mends a[*].b[0], where the index was meant for the list and not for each b.
func indexAfterSplat(p problem) []Fix {
	for _, step := range p.Steps {
		if step.Trace == nil {
			continue
		}
		if index := explain.MisplacedIndex(step.Trace); index != nil {
			return one("Index the list that the splat makes", p.before(step.Trace.Parts[0].Expr.Range(), "("), p.before(*index, ")"))
		}
	}
	return nil
}
