package explain

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/addr"
	"github.com/hclplay/hclplay/evaluator/internal/plan"
	"github.com/hclplay/hclplay/evaluator/internal/provider"
	"github.com/hclplay/hclplay/evaluator/internal/value"
)

func (c *chain) resource(p plan.Place, path cty.Path) hop {
	d := p.Declaration()
	if c.question == WhyEphemeral && d.Resource.Addr.Mode == addr.Ephemeral {
		c.note(p, d.Range, "%s is an ephemeral resource.", d.Address)
		return nil
	}
	whole, _ := p.Value()
	if part, walked := reach(whole, path); c.question.spreads() && len(walked) == len(path) {
		inner, _ := c.question.find(part)
		path = join(path, inner)
	}
	member, path, ok := memberAt(p, path)
	if !ok {
		return c.instances(p)
	}
	in := instanceOf(p, member)
	if len(path) == 0 {
		c.note(p, d.Range, "%s is an object, with every attribute that its resource type has.", in.addr)
		return nil
	}
	is := c.state(in.addr.String(), in.Value, path)
	part, _ := reach(in.Value, path)
	attribute := d.Type.Schema.Attributes[nameOf(path[0])]
	if c.question == WhySensitive && attribute != nil && attribute.Sensitive {
		c.note(p, d.Range, "The provider declares %s of %s sensitive.", nameOf(path[0]), d.Type.Name)
		return nil
	}
	if site, rest, ok := in.argument(path); ok {
		if set, _ := reach(site.Record.Value, rest); same(set, part) && (!set.IsNull() || attribute == nil || !attribute.Computed) {
			c.note(p, site.Record.Expr.Range(), "%s, as its block sets it.", is)
			return c.enter(site, rest)
		}
	}
	switch {
	case p.Walk().Validating():
		c.note(p, d.Range, "Validation comes before any plan, and knows nothing of %s but its type.", in.addr)
		return nil
	case p.Walk().Refreshing():
		return c.stale(in, is)
	case !part.IsKnown():
		return c.computed(in, is)
	default:
		return c.answered(in, path, is)
	}
}

// stale explains a value that an engine with a refresh phase took from the old state.
func (c *chain) stale(in instance, is string) hop {
	c.note(in.place, in.Range, "%s, as in the old state: %s evaluates the new configuration against that before it plans any change.", is, c.Result.Engine)
	return nil
}

// computed explains an attribute that only the apply will fill in.
func (c *chain) computed(in instance, is string) hop {
	c.question = WhyUnknown
	if in.Change == nil {
		c.note(in.place, in.Range, "%s, because the playground cannot read it.", is)
		c.simulated()
		return nil
	}
	if in.Change.Action == plan.Read {
		c.note(in.place, in.Range, "%s, because the data source is not read until the apply.", is)
	} else {
		c.note(in.place, in.Range, "%s: the provider computes it during the apply.", is)
		c.steps[len(c.steps)-1].Simulated = in.Type.Level == provider.Inferred
	}
	return c.action(in)
}

// answered explains a known attribute that the block does not set.
func (c *chain) answered(in instance, path cty.Path, is string) hop {
	name, world := nameOf(path[0]), c.Cycle.World()
	if at, ok := world.File.Source(in.addr, name); ok {
		c.note(in.place, at, "%s: that is the cloud's answer, as given here.", is)
		return nil
	}
	whole, _ := reach(in.Value, path[:1])
	for _, site := range in.arguments() {
		if (in.Type.Level == provider.Exact || whole.Type() == cty.String) && !whole.IsNull() && value.Bare(site.Record.Value).RawEquals(value.Bare(whole)) {
			c.note(in.place, site.Record.Expr.Range(), "%s, the same as its %s.", is, site.Record.Site)
			return c.enter(site, path[1:])
		}
	}
	blocks := slices.DeleteFunc(in.within(path[:1]), func(s Site) bool { return s.Record.Site == name })
	switch attribute := in.Type.Schema.Attributes[name]; {
	case slices.Contains(world.MadeUp(in.addr, value.Bare(in.Value)), name):
		c.note(in.place, in.Range, "%s. The playground made that value up; cloud.hcl can give the real one.", is)
		c.simulated()
	case len(blocks) > 0 && len(path) <= 2:
		c.note(in.place, blocks[0].Record.Expr.Range(), "%s, made from its %s blocks.", is, name)
	case len(blocks) > 0:
		c.note(in.place, blocks[0].Record.Expr.Range(), "%s, as the provider filled in its %s block.", is, name)
	case attribute == nil || !attribute.Computed:
		c.note(in.place, in.Range, "%s, because its block does not set %s.", is, name)
	default:
		c.note(in.place, in.Range, "%s, as the provider returned it.", is)
	}
	return nil
}
