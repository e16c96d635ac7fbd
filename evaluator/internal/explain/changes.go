package explain

import (
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/addr"
	"github.com/hclplay/hclplay/evaluator/internal/plan"
	"github.com/hclplay/hclplay/evaluator/internal/value"
)

// Bounds on what a change takes down with it: the instances of each block that are examined, and those that are named.
const (
	mostCasualties  = 200
	casualtiesNamed = 10
)

// Change says why the plan does what it does to an instance, and what else is replaced because of that.
func (x *Explainer) Change(change *plan.Change) []Step {
	defer x.Survive()
	c := x.newChain(WhyChanged)
	c.run(c.change(change))
	if x.Cycle.Plan == nil || (!change.Action.Replaces() && change.Action != plan.Update) {
		return c.steps
	}
	taken := slices.DeleteFunc(slices.Clone(x.casualtiesOf(change)), func(other casualty) bool { return other.Addr.Block() == change.Addr.Block() })
	for i, other := range taken {
		if i == casualtiesNamed {
			c.note(other.place, other.place.Declaration().Range, "And it takes down at least %d more.", len(taken)-i)
			break
		}
		c.note(other.place, other.place.Declaration().Range, "It takes %s down with it.", other.Addr)
	}
	return c.steps
}

// A casualty is a replacement whose chain passes through another change.
type casualty struct {
	*plan.Change
	place plan.Place
}

func (x *Explainer) casualtiesOf(change *plan.Change) []casualty {
	if x.casualties == nil {
		x.casualties = map[string][]casualty{}
		examined := map[string]int{}
		for _, other := range x.Cycle.Plan.Changes {
			if !other.Action.Replaces() {
				continue
			}
			if examined[other.Addr.Static()]++; examined[other.Addr.Static()] > mostCasualties {
				continue
			}
			c := x.newChain(WhyChanged)
			c.run(c.change(other))
			for _, cause := range c.explained {
				x.casualties[cause] = append(x.casualties[cause], casualty{other, c.steps[0].Place})
			}
		}
	}
	return x.casualties[change.Addr.String()]
}

// Attribute says why one part of an instance differs from what is stored.
func (x *Explainer) Attribute(change *plan.Change, path cty.Path) []Step {
	defer x.Survive()
	in, ok := x.instanceFor(change)
	if !ok {
		return nil
	}
	c := x.newChain(WhyChanged)
	c.explained = []string{change.Addr.String()}
	return c.run(c.difference(in, path, ""))
}

// Origin follows a part of what an instance's block sets to where it is written. The path may go on into JSON.
func (x *Explainer) Origin(change *plan.Change, path cty.Path) []Step {
	c := x.newChain(WhyThis)
	if in, ok := x.instanceFor(change); ok {
		if site, rest, ok := in.argument(path); ok {
			c.run(c.enter(site, rest))
		}
	}
	return c.steps
}

func (x *Explainer) instanceFor(change *plan.Change) (instance, bool) {
	p, ok := x.Cycle.Planned.At(change.Addr.Module, change.Addr.Resource.String())
	if !ok {
		return instance{}, false
	}
	for _, member := range p.Members() {
		if member.Change == change {
			return instanceOf(p, member), true
		}
	}
	return instance{}, false
}

func (c *chain) change(change *plan.Change) hop {
	if in, ok := c.instanceFor(change); ok {
		return c.action(in)
	}
	return c.gone(change)
}

// action explains the change of an instance that is configured.
func (c *chain) action(in instance) hop {
	change, address := in.Change, in.addr.String()
	if slices.Contains(c.explained, address) {
		return nil
	}
	c.explained = append(c.explained, address)
	say := func(text string) { c.note(in.place, in.Range, "%s %s", address, text) }
	switch {
	case change.Action == plan.NoOp:
		say("is as its block asks, so nothing is done to it.")
	case change.Action == plan.Create && c.vanished(in.addr):
		say("is created again, because it was deleted or overwritten outside Terraform.")
	case change.Action == plan.Create:
		say("is to be created: the state has nothing at that address.")
	case change.Action == plan.Read:
		return c.deferred(in)
	case change.Reason == plan.ReplaceTainted:
		say("is replaced because it is tainted: an earlier apply failed while creating it.")
	case change.Reason == plan.ReplaceByRequest:
		say("is replaced because -replace asks for that.")
	case change.Reason == plan.ReplaceByTriggers:
		return c.triggered(in)
	case len(change.ReplacePaths) > 0:
		return c.difference(in, change.ReplacePaths[0], " The provider cannot do that in place, so the instance is replaced.")
	default:
		return c.updated(in)
	}
	return nil
}

func (c *chain) drifted(a addr.Instance) *plan.Change {
	if c.Cycle.Plan != nil {
		for _, drift := range c.Cycle.Plan.Drift {
			if drift.Addr.Compare(a) == 0 {
				return drift
			}
		}
	}
	return nil
}

func (c *chain) vanished(a addr.Instance) bool {
	drift := c.drifted(a)
	return drift != nil && drift.Action == plan.Delete
}

func (c *chain) updated(in instance) hop {
	before, after := value.Bare(in.Change.Before), value.Bare(in.Change.After)
	for _, site := range in.arguments() {
		name, _, _ := strings.Cut(site.Record.Site, ".")
		if !before.GetAttr(name).RawEquals(after.GetAttr(name)) {
			return c.difference(in, cty.GetAttrPath(name), " It is updated in place.")
		}
	}
	if path, differs := firstDifference(in.Change.Before, in.Change.After, nil); differs {
		return c.difference(in, path, " It is updated in place.")
	}
	c.note(in.place, in.Range, "%s keeps its values, but which of them are sensitive changes.", in.addr)
	return nil
}
