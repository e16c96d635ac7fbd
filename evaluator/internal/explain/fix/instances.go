package fix

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/explain"
	"github.com/hclplay/hclplay/evaluator/internal/expr"
	"github.com/hclplay/hclplay/evaluator/internal/plan"
	"github.com/hclplay/hclplay/evaluator/internal/scenario"
	"github.com/hclplay/hclplay/evaluator/internal/syntax"
	"github.com/hclplay/hclplay/evaluator/internal/value"
)

// absentInstance mends a[0].id where there may be no a[0], and a.id where a has count or for_each.
func absentInstance(p problem) []Fix {
	if p.Summary == "Missing resource instance key" {
		return missingKey(p)
	}
	ref, ok := failedAs[*hclsyntax.ScopeTraversalExpr](p)
	if !ok || p.Operand == nil || p.Operand == p.Culprit || !isSequence(p.Operand.Value) || value.Bare(p.Operand.Value).LengthInt() > 0 {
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

func isSequence(v cty.Value) bool {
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

// notAMap turns a list, or a set of what are not strings, into something that for_each takes.
func notAMap(p problem) []Fix {
	if !p.refused("for_each") || p.Question != explain.WhyThis {
		return nil
	}
	v, t := value.Bare(p.Operand.Value), p.Operand
	if !v.IsKnown() { // validation has only its type
		v = p.plannedValue()
	}
	if explain.FunctionName(t) == "toset" && len(t.Parts) == 1 {
		t = t.Parts[0]
	}
	list, whole := p.text(t.Expr.Range()), p.Operand.Expr.Range()
	fixes := one("Make it a set, so that each string is a key", p.replace(whole, "toset(%s)", list))
	names := distinguishing(v)
	if !v.IsKnown() && v.Type().IsCollectionType() && v.Type().ElementType().IsObjectType() {
		names = likelyKeys(slices.Sorted(maps.Keys(v.Type().ElementType().AttributeTypes())))
	}
	for _, name := range names[:min(len(names), 2)] {
		fixes = append(fixes, one("Make it a map, keyed by each element's "+name, p.replace(whole, "{ for item in %s : item.%s => item }", list, name))...)
	}
	fixes = append(fixes, one("Make it a map, keyed by each element", p.replace(whole, "{ for item in %s : item => item }", list))...)
	if len(names) == 0 {
		fixes = append(fixes, one("Make it a map, keyed by position", p.replace(whole, "{ for i, item in %s : i => item }", list))...)
	}
	if v.Type().IsCollectionType() && v.Type().ElementType() == cty.String || allStrings(v) {
		return fixes[:1]
	}
	return fixes
}

// plannedValue returns the value in the plan of an operand that is a reference, which validation did not know.
func (p problem) plannedValue() cty.Value {
	if ref, ok := p.Operand.Expr.(*hclsyntax.ScopeTraversalExpr); ok {
		if target, rest, ok := p.Place.Resolve(ref.Traversal); ok {
			d := target.Declaration()
			if planned, ok := p.x.Cycle.Planned.At(d.Module, d.Label); ok {
				whole, _ := planned.Value()
				if v, diags := rest.TraverseRel(whole); !diags.HasErrors() && v.IsKnown() {
					return value.Bare(v)
				}
			}
		}
	}
	return value.Bare(p.Operand.Value)
}

func elementsOf(v cty.Value) []cty.Value {
	if v = value.Bare(v); !v.IsKnown() || v.IsNull() || !v.CanIterateElements() {
		return nil
	}
	return v.AsValueSlice()
}

func allStrings(v cty.Value) bool {
	all := elementsOf(v)
	return len(all) > 0 && !slices.ContainsFunc(all, func(e cty.Value) bool { return e.Type() != cty.String })
}

// textOf returns an attribute of an object as a key, or nothing if it cannot be one.
func textOf(object cty.Value, name string) string {
	part, diags := hcl.GetAttr(object, name, nil)
	text, err := value.Convert(part, cty.String)
	if diags.HasErrors() || err != nil || !text.IsKnown() || text.IsNull() {
		return ""
	}
	return text.AsString()
}

// attributeNames returns the names, in the first of some objects, that could make keys: the likeliest first.
func attributeNames(objects []cty.Value) []string {
	if len(objects) == 0 || isSequence(objects[0]) || elementsOf(objects[0]) == nil || objects[0].Type().IsSetType() {
		return nil
	}
	return likelyKeys(slices.Sorted(maps.Keys(objects[0].AsValueMap())))
}

func likelyKeys(names []string) []string {
	rank := func(name string) int { return slices.Index([]string{"id", "key", "name"}, name) }
	names = slices.DeleteFunc(names, func(name string) bool { return !hclsyntax.ValidIdentifier(name) })
	slices.SortStableFunc(names, func(a, b string) int { return rank(b) - rank(a) })
	return names
}

// distinguishing returns the attributes that have another value in each element of a collection.
func distinguishing(collection cty.Value) []string {
	objects := elementsOf(collection)
	return slices.DeleteFunc(attributeNames(objects), func(name string) bool {
		seen := map[string]bool{"": true}
		for _, object := range objects {
			seen[textOf(object, name)] = true
		}
		return len(seen) <= len(objects)
	})
}

func duplicateKeys(p problem) []Fix {
	loop, ok := failedAs[*hclsyntax.ForExpr](p)
	if !ok || p.Summary != "Duplicate object key" {
		return nil
	}
	var fixes []Fix
	key := "${" + p.text(loop.KeyExpr.Range()) + "}"
	if template, ok := syntax.Plain(loop.KeyExpr).(*hclsyntax.TemplateExpr); ok && strings.HasPrefix(p.text(template.SrcRange), `"`) {
		key = strings.TrimSuffix(strings.TrimPrefix(p.text(template.SrcRange), `"`), `"`)
	}
	names := attributeNames(elementsOf(p.Culprit.Parts[0].Value))
	for _, name := range names[:min(len(names), 6)] {
		fixes = append(fixes, one("Make each key unique", p.replace(loop.KeyExpr.Range(), `"${%s.%s}/%s"`, loop.ValVar, name, key))...)
	}
	if loop.KeyVar != "" {
		fixes = append(fixes, one("Make each key unique", p.replace(loop.KeyExpr.Range(), `"${%s}/%s"`, loop.KeyVar, key))...)
	}
	grouped := " ..."
	if last := p.text(loop.ValExpr.Range()); !strings.ContainsAny(last[len(last)-1:], "0123456789") {
		grouped = "..."
	}
	return slices.Concat(one("Drop the repeated elements", p.wrap(loop.CollExpr.Range(), "distinct(", ")")...), fixes,
		one("Group the values that share a key into lists", p.after(loop.ValExpr.Range(), grouped)))
}

// unknownKeys gives for_each keys that are known in the plan, and keeps what is computed in its values.
func unknownKeys(p problem) []Fix {
	if !p.refused("for_each") || p.Question != explain.WhyUnknown {
		return nil
	}
	t := p.Operand
	if explain.FunctionName(t) == "toset" && len(t.Parts) == 1 {
		t = t.Parts[0]
	}
	var fixes []Fix
	for _, text := range keyedForms(p, t) {
		edits := []Edit{p.replace(p.Operand.Expr.Range(), "%s", text)}
		if loop, ok := t.Expr.(*hclsyntax.ForExpr); !ok || loop.KeyExpr == nil {
			edits = append(edits, p.renameEach("each.value")...) // in a set, each.key was the value
		} else if key, ok := strings.CutPrefix(p.text(loop.KeyExpr.Range()), p.text(loop.ValExpr.Range())); ok {
			edits = append(edits, p.renameEach("each.value"+key)...)
		} else if len(p.renameEach("")) > 0 {
			continue // the body needs the old key, which the new map would not hold
		}
		fixes = append(fixes, one("Use keys that are known in the plan", edits...)...)
	}
	return fixes
}

func keyedForms(p problem, t *expr.Trace) []string {
	byPosition := "{ for i, item in " + p.text(t.Expr.Range()) + " : i => item }"
	switch e := t.Expr.(type) {
	case *hclsyntax.ForExpr:
		key, filter := e.KeyVar, ""
		if key == "" {
			key = "key"
		}
		if e.CondExpr != nil {
			filter = " if " + p.text(e.CondExpr.Range())
		}
		return []string{"{ for " + key + ", " + e.ValVar + " in " + p.text(e.CollExpr.Range()) + " : " + key + " => " + p.text(e.ValExpr.Range()) + filter + " }"}
	case *hclsyntax.SplatExpr:
		if source := t.Parts[0]; explain.FunctionName(source) == "values" && len(source.Parts) == 1 {
			attribute := p.text(hcl.Range{Filename: e.SrcRange.Filename, Start: e.MarkerRange.End, End: e.Range().End})
			return []string{"{ for key, item in " + p.text(source.Parts[0].Expr.Range()) + " : key => item" + attribute + " }"}
		}
	case *hclsyntax.TupleConsExpr:
		var items []string
		for _, element := range e.Exprs {
			if traversal, diags := hcl.AbsTraversalForExpr(element); !diags.HasErrors() && len(traversal) > 1 {
				name := expr.ParseRef(traversal, p.x.Result.Engine).Name
				if !slices.ContainsFunc(items, func(item string) bool { return strings.HasPrefix(item, name+" ") }) {
					items = append(items, name+" = "+p.text(element.Range()))
				}
			}
		}
		if len(items) == len(e.Exprs) {
			return []string{"{ " + strings.Join(items, ", ") + " }", byPosition}
		}
	}
	return []string{byPosition}
}

// renameEach rewrites each.key in the block that has the problem.
func (p problem) renameEach(to string) (edits []Edit) {
	eachNode(blockOf(p.Place.Declaration()), func(node hclsyntax.Node) {
		if ref, ok := p.referenceTo(node, "each.key"); ok {
			edits = append(edits, p.replace(ref[:2].SourceRange(), "%s", to))
		}
	})
	return edits
}

func blockOf(d plan.Declaration) *hcl.Block {
	switch {
	case d.Resource != nil:
		return d.Resource.Block()
	case d.Call != nil:
		return d.Call.Block()
	default:
		return &hcl.Block{}
	}
}

// targetedApply first applies the resource that an unknown count or for_each is waiting for.
func targetedApply(p problem) []Fix {
	if p.Question != explain.WhyUnknown || (!p.refused("count") && !p.refused("for_each") && !p.refused("enabled")) {
		return nil
	}
	var fixes []Fix
	for _, step := range p.Steps {
		if step.Trace == nil && step.Placed() && step.Place.Declaration().Resource != nil {
			first := p.x.Cycle.Given.Clone()
			first.Action, first.Target, first.Console = scenario.Apply, []string{step.Place.Declaration().Address}, nil
			fixes = append(fixes, Fix{Title: "First apply just " + first.Target[0] + ", with -target", Cycles: []scenario.Cycle{first}})
			break
		}
	}
	return fixes
}
