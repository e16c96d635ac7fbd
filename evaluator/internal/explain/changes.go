package explain

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/addr"
	"github.com/hclplay/hclplay/evaluator/internal/plan"
	"github.com/hclplay/hclplay/evaluator/internal/value"
)

// mostCasualties bounds the other changes that are examined for what one takes down with it.
const mostCasualties = 200

// Change says why the plan does what it does to an instance, and what else is replaced because of that.
func (x *Explainer) Change(change *plan.Change) []Step {
	defer x.Survive()
	c := x.newChain(WhyChanged)
	c.run(c.change(change))
	if x.Cycle.Plan == nil || (!change.Action.Replaces() && change.Action != plan.Update) {
		return c.steps
	}
	examined := 0
	for _, other := range x.Cycle.Plan.Changes {
		if other == change || !other.Action.Replaces() || other.Addr.Block() == change.Addr.Block() {
			continue
		}
		if examined++; examined > mostCasualties {
			break
		}
		theirs := x.newChain(WhyChanged)
		if theirs.run(theirs.change(other)); slices.Contains(theirs.explained, change.Addr.String()) {
			place := theirs.steps[0].Place
			c.note(place, place.Declaration().Range, "It takes %s down with it.", other.Addr)
		}
	}
	return c.run(nil)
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
	say := func(format string, args ...any) {
		c.note(in.place, in.Range, "%s "+format, append([]any{address}, args...)...)
	}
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
	for _, site := range in.arguments() {
		name, _, _ := strings.Cut(site.Record.Site, ".")
		if !value.Bare(in.Change.Before).GetAttr(name).RawEquals(value.Bare(in.Change.After).GetAttr(name)) {
			return c.difference(in, cty.GetAttrPath(name), " It is updated in place.")
		}
	}
	if path, differs := firstDifference(in.Change.Before, in.Change.After, nil); differs {
		return c.difference(in, path, " It is updated in place.")
	}
	c.note(in.place, in.Range, "%s keeps its values, but which of them are sensitive changes.", in.addr)
	return nil
}

func (c *chain) triggered(in instance) hop {
	for _, trigger := range in.Resource.ReplaceTriggers {
		p, _, ok := in.place.Resolve(trigger.Steps)
		if !ok || p.Declaration().Resource == nil {
			continue
		}
		for _, member := range p.Members() {
			changes := member.Change != nil && (member.Change.Action == plan.Update || member.Change.Action.Replaces())
			if changes && (len(trigger.Keys) == 0 || member.Key == in.Key) {
				c.note(in.place, trigger.Range, "%s is replaced because replace_triggered_by watches %s, which changes.", in.addr, member.Change.Addr)
				return c.action(instanceOf(p, member))
			}
		}
	}
	c.note(in.place, in.Range, "%s is replaced because something in its replace_triggered_by changes.", in.addr)
	return nil
}

// deferred explains why a data source is not read in the plan.
func (c *chain) deferred(in instance) hop {
	for _, site := range in.arguments() {
		if path, unknown := WhyUnknown.find(site.Record.Value); unknown {
			c.note(in.place, site.Record.Expr.Range(), "%s cannot be read in the plan, because its %s is unknown.", in.addr, site.Record.Site)
			c.question = WhyUnknown
			return c.enter(site, path)
		}
	}
	awaited, ok := in.place.Awaited()
	if !ok {
		c.note(in.place, in.Range, "%s is read again during the apply.", in.addr)
		return nil
	}
	at := in.Range
	if len(in.Resource.DependsOn) > 0 {
		at = in.Resource.DependsOn[0].SourceRange()
	} else if call, _, inModule := in.place.Caller(); inModule && len(call.Declaration().Call.DependsOn) > 0 {
		at = call.Declaration().Call.DependsOn[0].SourceRange()
	}
	c.note(in.place, at, "%s waits for the apply, because it depends on %s, which has a change in this plan.", in.addr, awaited.Declaration().Address)
	for _, member := range awaited.Members() {
		if member.Change != nil && member.Change.Action != plan.NoOp {
			return c.action(instanceOf(awaited, member))
		}
	}
	return nil
}

// gone explains the end of an object that no configured instance is bound to.
func (c *chain) gone(change *plan.Change) hop {
	a, w := change.Addr, c.Cycle.Planned
	p, declared := w.At(a.Module, a.Resource.String())
	at := hcl.Range{}
	if declared {
		at = p.Declaration().Range
	}
	switch {
	case c.Cycle.Action == "destroy":
		c.note(p, at, "%s is destroyed because this is a destroy cycle.", a)
	case change.Deposed != "":
		c.note(p, at, "This object of %s is left over from a replacement that did not finish.", a)
	case change.Action == plan.Forget:
		c.note(p, at, "A removed block takes %s out of the state, and leaves the object as it is.", a)
	case change.Reason == plan.DeleteWrongKeyKind:
		c.note(p, at, "%s is destroyed because the block now has another kind of key. Without a moved block, a new address is a new object.", a)
	case declared:
		c.note(p, at, "%s is destroyed because the block no longer makes that instance.", a)
		c.lastOfShift(p, change)
		return c.instances(p)
	default:
		for depth, step := range a.Module {
			call, ok := w.At(a.Module[:depth], "module."+step.Name)
			if ok && !slices.ContainsFunc(call.Members(), func(m plan.Member) bool { return m.Key == step.Key }) {
				c.note(call, call.Declaration().Range, "%s is destroyed because there is no longer a %s.", a, a.Module[:depth+1])
				return c.instances(call)
			}
		}
		c.note(p, at, "%s is destroyed because no block declares it any more. If it was renamed, a moved block would keep it.", a)
	}
	return nil
}

func (c *chain) lastOfShift(p plan.Place, gone *plan.Change) {
	for _, member := range p.Members() {
		if member.Change == nil || member.Change.Action == plan.NoOp || member.Change.Before.IsNull() {
			continue
		}
		in := instanceOf(p, member)
		for _, site := range in.arguments() {
			if from, ok := shiftedFrom(in, cty.GetAttrPath(site.Record.Site), site.Record.Value); ok && from == gone.Addr.Key {
				c.note(p, in.Resource.Count.Range(), "This is an index shift: what %s held has moved to %s.", from, member.Key)
				return
			}
		}
	}
}
