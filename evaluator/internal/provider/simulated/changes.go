package simulated

import (
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/value"
	"github.com/hclplay/hclplay/internal/facts"
)

// changes sorts the differences between a prior object and a planned one.
type changes struct {
	*planner
	replace, assumed []cty.Path
}

// A stop is one field on the way down to a change.
type stop struct {
	field *field
	// index is the position of the object within the field, at every stop but the last.
	index int
}

func (c *changes) field(f *field, prior, planned cty.Value, way []stop) {
	if value.Same(prior, planned) || !f.Settable() {
		return
	}
	way = append(slices.Clip(way), stop{field: f})
	if f.body == nil {
		c.note(way, transition(prior, planned))
		return
	}
	before, after := f.Objects(prior), f.Objects(planned)
	implied := f.kept() && len(before) == 0 && len(after) == 1
	if implied {
		// A real cloud would have answered with such a block all along, holding its defaults.
		before = []cty.Value{cty.UnknownAsNull(c.object(f.body, at(nil, 0), f.body.blank(), ""))}
	}
	switch {
	case !planned.IsKnown():
		c.note(way, facts.Replace)
		return
	case len(after) > len(before):
		c.note(way, facts.ReplaceOnSet)
	case len(after) < len(before):
		c.note(way, facts.ReplaceOnClear)
	}
	if f.Is(facts.Set) {
		before, after = c.alignSets(f.body, before, after)
	}
	for i := range max(len(before), len(after)) {
		way[len(way)-1].index = i
		a, b := at(before, i), at(after, i)
		paired := !a.IsNull() && !b.IsNull() && !implied
		for _, inner := range f.body.fields {
			// A block that comes or goes takes its empty fields with it, unnoticed.
			if old, now := inner.of(a), inner.of(b); paired || !empty(old) || !empty(now) && now.IsKnown() {
				c.field(inner, old, now, way)
			}
		}
	}
}

func at(objects []cty.Value, i int) cty.Value {
	if i < len(objects) {
		return objects[i]
	}
	return cty.NullVal(cty.DynamicPseudoType)
}

// alignSets drops the elements that two sets share, and puts each new one opposite the old one most like it.
func (c *changes) alignSets(b *body, before, after []cty.Value) (removed, added []cty.Value) {
	c.call.Meter.Spend(len(before) * len(after) * comparisonSteps)
	removed = slices.DeleteFunc(slices.Clone(before), func(v cty.Value) bool { return among(after, v) })
	added = slices.DeleteFunc(slices.Clone(after), func(v cty.Value) bool { return among(before, v) })
	for i := range min(len(removed), len(added)) {
		best, most := i, -1
		for j := i; j < len(removed); j++ {
			alike := 0
			for _, f := range b.fields {
				if value.Same(f.of(removed[j]), f.of(added[i])) {
					alike++
				}
			}
			if alike > most {
				best, most = j, alike
			}
		}
		removed[i], removed[best] = removed[best], removed[i]
	}
	return removed, added
}

func among(values []cty.Value, v cty.Value) bool {
	return slices.ContainsFunc(values, func(other cty.Value) bool { return value.Same(v, other) })
}

// transition returns the flags, any of which makes this change force a replacement.
func transition(prior, planned cty.Value) facts.Flag {
	switch {
	case empty(prior):
		return facts.ReplaceOnSet
	case !planned.IsKnown():
		return facts.ReplaceOnRise | facts.ReplaceOnFall
	case empty(planned):
		return facts.ReplaceOnClear
	case prior.Type() == cty.Number && planned.Type() == cty.Number && planned.LessThan(prior).True():
		return facts.ReplaceOnFall
	default:
		return facts.ReplaceOnRise
	}
}

// note records what one change means: cloud.hcl has the first word, then the facts.
func (c *changes) note(way []stop, flags facts.Flag) {
	f := way[len(way)-1].field
	replaces, known := f.Is(flags), f.Is(facts.Probed) || way[0].field.Name == "timeouts"
	names := make([]string, len(way))
	for i, s := range way {
		names[i] = s.field.Name
		for _, b := range c.governing(strings.Join(names[:i+1], "."), c.config) {
			if b.Replaces != nil {
				replaces, known = *b.Replaces, true
			}
		}
	}
	if replaces {
		c.replace = addPath(c.replace, way[:len(way)-min(f.Up, len(way)-1)])
	} else if !known {
		c.assumed = addPath(c.assumed, way)
	}
}

// addPath adds the path of a way, which ends at the first set: an element of a set has no address.
func addPath(paths []cty.Path, way []stop) []cty.Path {
	var path cty.Path
	for i, s := range way {
		if path = path.GetAttr(s.field.Name); s.field.Is(facts.Set) {
			break
		}
		if i < len(way)-1 && !s.field.Is(facts.Single) {
			path = path.IndexInt(s.index)
		}
	}
	if slices.ContainsFunc(paths, path.Equals) {
		return paths
	}
	return append(paths, path)
}
