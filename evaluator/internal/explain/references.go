package explain

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/addr"
	"github.com/hclplay/hclplay/evaluator/internal/plan"
	"github.com/hclplay/hclplay/evaluator/internal/syntax"
)

// reference goes from a name to what gives it its value.
func (c *chain) reference(s spot, traversal hcl.Traversal) hop {
	root, path := traversal.RootName(), join(syntax.PathOf(traversal[1:]), s.path)
	if next, ok := c.loopVariable(s, root, path); ok {
		return c.follow(next)
	}
	if site, key, ok := iterator(s, root); ok {
		return c.repeated(s, site, key, path)
	}
	if target, rest, ok := s.Place.Resolve(traversal); ok {
		return c.place(target, join(syntax.PathOf(rest), s.path))
	}
	holder, key := s.Place, instanceKey(s)
	if s.Place.Declaration().Variable != nil {
		holder, key, _ = s.Place.Caller()
	}
	switch root {
	case "each":
		if site, ok := siteOf(holder, "", "for_each"); ok {
			return c.repeated(s, site, key.Value(), path)
		}
	case "self":
		if key.Kind != addr.NoKey {
			path = join(cty.IndexPath(key.Value()), path)
		}
		return c.place(holder, path)
	}
	c.say(s, "%s is %s here.", c.Source(traversal.SourceRange()), c.show(s.trace.Value))
	return nil
}

// instanceKey returns the key of the instance that a site was evaluated for.
func instanceKey(s spot) addr.Key {
	suffix := strings.TrimPrefix(s.Record.Instance, s.Place.Declaration().Address)
	for _, member := range s.Place.Members() {
		if member.Key.String() == suffix {
			return member.Key
		}
	}
	return addr.Key{}
}

// place follows a part of the value of a declaration.
func (c *chain) place(p plan.Place, path cty.Path) hop {
	d := p.Declaration()
	v, evaluated := p.Value()
	switch {
	case d.Resource != nil:
		return c.resource(p, path)
	case d.Call != nil:
		return c.module(p, path)
	case d.Variable != nil:
		return c.variable(p, path)
	case d.Input:
		c.note(p, d.Range, "%s, as its input says: it is not declared.", c.state(d.Address, v, path))
		c.simulated()
		return nil
	case d.Output != nil && c.question == WhySensitive && d.Output.Sensitive, d.Output != nil && c.question == WhyEphemeral && d.Output.Ephemeral:
		c.note(p, d.Range, "%s is declared with %s = true.", d.Address, c.question)
		return nil
	}
	name := ""
	if d.Output != nil {
		name, c.hidden = "value", c.hidden || d.Output.Sensitive
	}
	site, ok := siteOf(p, "", name)
	if !ok || !evaluated {
		return nil
	}
	c.note(p, d.Range, "%s.", c.state(d.Address, v, path))
	c.steps[len(c.steps)-1].Path = path
	return c.enter(site, path)
}

// state says what a named value is at a path, as in "local.a.b is null".
func (c *chain) state(name string, v cty.Value, path cty.Path) string {
	part, walked := reach(v, path)
	text, complete := pathWithin(v, walked)
	switch {
	case c.hidden && len(path) > 0:
		return "A part of " + name + " is " + c.show(part)
	case !complete:
		return "A part of " + name + text + " is " + c.show(part)
	default:
		return name + text + " is " + c.show(part)
	}
}

func (c *chain) module(p plan.Place, path cty.Path) hop {
	d := p.Declaration()
	if p.StandsIn() {
		c.note(p, d.Range, "%s is not among the files, so its outputs are unknown unless cloud.hcl gives them.", d.Address)
		c.simulated()
		return nil
	}
	whole, _ := p.Value()
	if inner, ok := c.question.find(whole); len(path) == 0 && ok {
		path = inner
	}
	member, path, ok := memberAt(p, path)
	if !ok {
		return c.instances(p)
	}
	if len(path) > 0 {
		if output, ok := p.Walk().At(d.Module.Child(d.Call.Name, member.Key), "output."+nameOf(path[0])); ok {
			return c.place(output, path[1:])
		}
	}
	var names []string
	if child := d.Tree.Children[d.Call.Name]; child != nil {
		for _, o := range child.Outputs {
			names = append(names, o.Name)
		}
	}
	c.note(p, d.Range, "%s has %s: %s.", d.Address, plural(len(names), "output"), list(names))
	return nil
}

// memberAt returns the instance that a path starts with, and the rest of the path.
func memberAt(p plan.Place, path cty.Path) (plan.Member, cty.Path, bool) {
	members := p.Members()
	if p.Keyed() == addr.NoKey || p.Walk().Validating() {
		if p.Keyed() != addr.NoKey && len(path) > 0 {
			path = path[1:]
		}
		if len(members) == 0 {
			return plan.Member{}, nil, false
		}
		return members[0], path, true
	}
	if len(path) == 0 {
		return plan.Member{}, nil, false
	}
	key := addr.Name(nameOf(path[0]))
	if p.Keyed() == addr.IntKey {
		key = addr.Index(indexOf(path[0]))
	}
	i := slices.IndexFunc(members, func(m plan.Member) bool { return m.Key == key })
	if i < 0 {
		return plan.Member{}, nil, false
	}
	return members[i], path[1:], true
}

// instances says why a block has the instances that it has.
func (c *chain) instances(p plan.Place) hop {
	for _, name := range []string{"count", "for_each", "enabled"} {
		if site, ok := siteOf(p, "", name); ok {
			c.note(p, site.Record.Expr.Range(), "%s has %s, because its %s is %s.",
				p.Declaration().Address, plural(len(p.Members()), "instance"), name, c.show(site.Record.Value))
			if c.question != WhyChanged {
				c.question = WhyThis
			}
			return c.enter(site, nil)
		}
	}
	return nil
}
