package explain

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/addr"
	"github.com/hclplay/hclplay/evaluator/internal/expr"
	"github.com/hclplay/hclplay/evaluator/internal/plan"
	"github.com/hclplay/hclplay/evaluator/internal/provider/normal"
	"github.com/hclplay/hclplay/evaluator/internal/syntax"
	"github.com/hclplay/hclplay/evaluator/internal/value"
)

// firstDifference returns the deepest path at which two values first differ.
func firstDifference(before, after cty.Value, path cty.Path) (cty.Path, bool) {
	if value.Bare(before).RawEquals(value.Bare(after)) {
		return nil, false
	}
	if !after.Type().IsSetType() && length(before) == length(after) {
		for key, element := range elements(after) {
			step := cty.Path{stepInto(after, key)}
			if old, walked := reach(before, step); len(walked) > 0 {
				if found, ok := firstDifference(old, element, join(path, step)); ok {
					return found, true
				}
			}
		}
	}
	return path, true
}

func length(v cty.Value) (n int) {
	for range elements(v) {
		n++
	}
	return n
}

// difference explains why a part of an instance is not what is stored.
func (c *chain) difference(in instance, path cty.Path, outcome string) hop {
	before, _ := reach(in.Change.Before, path)
	after, _ := reach(in.Change.After, path)
	site, rest, isSet := in.argument(path)
	if isSet && in.Change.Action.Replaces() { // a replacement's planned value is unknown in more places than its configuration
		after, _ = reach(site.Record.Value, rest)
	}
	inner, _ := firstDifference(before, after, nil)
	before, _ = reach(before, inner)
	after, _ = reach(after, inner)
	path, rest = join(path, inner), join(rest, inner)
	at := in.Range
	if isSet {
		at = site.Record.Expr.Range()
	}
	text, _ := pathWithin(in.Change.After, path)
	c.hidden = c.hidden || before.IsMarked() || after.IsMarked()
	if within, from, to, ok := c.jsonDifference(in, path, before, after); ok && !c.hidden {
		c.note(in.place, at, "The JSON in %s%s changes at %s, from %s to %s.%s", in.addr, text, strings.TrimPrefix(within, "."), shorten(from), shorten(to), outcome)
		rest = join(rest, PathOf(within))
	} else {
		c.note(in.place, at, "%s%s changes from %s to %s.%s", in.addr, text, c.show(before), c.show(after), outcome)
	}

	if other, shifted := shiftedFrom(in, path, after); shifted {
		c.note(in.place, in.Resource.Count.Range(),
			"This is an index shift: that value was at %s. count knows instances only by position, so taking out or putting in one element moves all after it.", other)
	}
	if drift := c.drifted(in.addr); drift != nil {
		if stored, _ := reach(drift.Before, path); !same(stored, before) {
			where, given := c.Cycle.World().File.Source(in.addr, nameOf(path[0]))
			if !given {
				where = in.Range
			}
			c.note(in.place, where, "It was changed outside Terraform: the last apply left %s.", c.show(stored))
			return nil
		}
	}
	if !isSet {
		c.note(in.place, in.Range, "The block does not set %s now.", nameOf(path[0]))
		return nil
	}
	c.question = WhyChanged
	if unknown, ok := WhyUnknown.find(after); ok {
		c.question, rest = WhyUnknown, join(rest, unknown)
	} else if c.sentBefore(in, site) {
		c.note(in.place, at, "The last apply sent this same value, but the cloud stored another, which the provider does not count as equal. No apply will end that.")
		c.question = WhyThis
	}
	return c.enter(site, rest)
}

// jsonDifference returns the first difference that matters between two strings of JSON.
func (c *chain) jsonDifference(in instance, path cty.Path, before, after cty.Value) (within, from, to string, ok bool) {
	if c.hidden || after.Type() != cty.String || !after.IsKnown() || !before.IsKnown() {
		return "", "", "", false
	}
	differences := normal.Differences(before, after)
	if contrast, modelled := c.Cycle.World().Contrast(in.Type, in.Change.Before, in.Change.After, nameOf(path[0])); modelled && len(path) == 1 {
		differences = contrast.Real
	}
	if len(differences) == 0 || differences[0].Path == "" {
		return "", "", "", false
	}
	return differences[0].Path, differences[0].From, differences[0].To, true
}

// PathOf reads a path such as [0].ports[1].name. It is empty if the text is none.
func PathOf(text string) cty.Path {
	if !strings.HasPrefix(text, "[") && !strings.HasPrefix(text, ".") {
		text = "." + text
	}
	traversal, diags := hclsyntax.ParseTraversalAbs([]byte("value"+text), "", hcl.InitialPos)
	if diags.HasErrors() {
		return nil
	}
	return syntax.PathOf(traversal[1:])
}

// sentBefore reports whether the last apply gave an argument the value that it has now.
func (c *chain) sentBefore(in instance, site Site) bool {
	_, earlier := c.LastApplied()
	if earlier == nil {
		return false
	}
	p, ok := earlier.Applied.At(in.Module, in.Label)
	return ok && slices.ContainsFunc(p.Records(), func(r expr.Record) bool {
		return r.Instance == site.Record.Instance && r.Site == site.Record.Site && r.Value.RawEquals(site.Record.Value)
	})
}

// shiftedFrom returns the other instance of a counted resource that had a value until now.
func shiftedFrom(in instance, path cty.Path, after cty.Value) (addr.Key, bool) {
	if in.Key.Kind != addr.IntKey || in.Resource.Count == nil || !after.IsKnown() {
		return addr.Key{}, false
	}
	var holders []addr.Key
	for _, object := range in.place.Stored() {
		if old, walked := reach(object.Value, path); len(walked) == len(path) && same(old, after) {
			holders = append(holders, object.Addr.Key)
		}
	}
	if len(holders) != 1 {
		return addr.Key{}, false
	}
	kept := slices.ContainsFunc(in.place.Members(), func(m plan.Member) bool {
		now, _ := reach(m.Value, path)
		return m.Key == holders[0] && same(now, after)
	})
	return holders[0], !kept
}
