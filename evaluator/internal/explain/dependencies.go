package explain

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/plan"
	"github.com/hclplay/hclplay/evaluator/internal/syntax"
	"github.com/hclplay/hclplay/evaluator/internal/value"
)

// triggered follows the first entry of replace_triggered_by that has changed.
func (c *chain) triggered(in instance) hop {
	for _, trigger := range in.Resource.ReplaceTriggers {
		p, rest, ok := in.place.Resolve(trigger.Steps)
		if !ok || p.Declaration().Resource == nil {
			continue
		}
		members, path := p.Members(), syntax.PathOf(rest)
		if len(trigger.Keys) > 0 && trigger.Keys[0].Step == len(trigger.Steps)-len(rest) { // count.index or each.key
			path[0] = cty.IndexStep{Key: in.Key.Value()}
		}
		if member, within, ok := memberAt(p, path); ok {
			members, path = []plan.Member{member}, within
		}
		for _, member := range members {
			change := member.Change
			if change == nil || (change.Action != plan.Update && !change.Action.Replaces()) {
				continue
			}
			before, _ := reach(change.Before, path)
			if after, _ := reach(change.After, path); len(path) > 0 && same(before, after) {
				continue
			}
			also := ""
			if len(path) == 0 && change.Action == plan.Update {
				also = " An update in place counts too, unless it names one attribute."
			}
			c.note(in.place, trigger.Range, "%s is replaced because replace_triggered_by watches %s%s, which changes.%s", in.addr, change.Addr, value.PathText(path), also)
			return c.action(instanceOf(p, member))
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
	at, how := dependency(in, awaited.Declaration())
	c.note(in.place, at, "%s waits for the apply, because %s %s, which has a change in this plan.", in.addr, how, awaited.Declaration().Address)
	for _, member := range awaited.Members() {
		if member.Change != nil && member.Change.Action != plan.NoOp {
			return c.action(instanceOf(awaited, member))
		}
	}
	return nil
}

// dependency finds what makes a data source depend on a resource: its own block, or a module call around it.
func dependency(in instance, awaited plan.Declaration) (at hcl.Range, how string) {
	target := awaited.Module.Static().Prefix() + awaited.Label
	at, how = in.Range, "it depends on"
	for p, ok := in.place, true; ok; p, _, ok = p.Caller() {
		for _, r := range p.References() {
			named, way := strings.HasPrefix(target+".", r.Target+"."), "its depends_on leads to"
			switch {
			case r.Ordering && p != in.place:
				way = "depends_on in " + p.Declaration().Address + " holds back every data source inside it. That leads to"
			case !r.Ordering && named && p == in.place:
				way = "it refers to"
			case !r.Ordering:
				continue
			}
			if named {
				return r.Range, way
			}
			if at == in.Range { // unless one names it, it is reached through the nearest
				at, how = r.Range, way
			}
		}
	}
	return at, how
}
