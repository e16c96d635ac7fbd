package explain

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/addr"
	"github.com/hclplay/hclplay/evaluator/internal/expr"
	"github.com/hclplay/hclplay/evaluator/internal/plan"
)

// An instance is one instance of a resource, at its place.
type instance struct {
	plan.Member
	plan.Declaration
	place plan.Place
	addr  addr.Instance
}

func instanceOf(p plan.Place, m plan.Member) instance {
	d := p.Declaration()
	return instance{m, d, p, addr.Instance{Module: d.Module, Resource: d.Resource.Addr, Key: m.Key}}
}

// argument returns the site that sets a part of the instance, and the path within that site's value.
func (in instance) argument(path cty.Path) (Site, cty.Path, bool) {
	if in.Type == nil || in.Body == nil {
		return Site{}, nil, false
	}
	name, groups := "", in.Body.Groups
	for len(path) > 0 {
		step := nameOf(path[0])
		group := slices.IndexFunc(groups, func(g *expr.Group) bool { return g.Name == step })
		if group < 0 {
			site, ok := siteOf(in.place, in.addr.String(), name+step)
			return site, path[1:], ok
		}
		if len(path) < 2 {
			break
		}
		index := 0
		if key, keyed := path[1].(cty.IndexStep); keyed {
			if index, path = indexOf(key), path[1:]; key.Key.Type().IsObjectType() {
				index = in.blockFor(name+step, key.Key)
			}
		}
		blocks := groups[group].Blocks
		name, groups, path = name+step+"."+strconv.Itoa(index)+".", nil, path[1:]
		for _, block := range blocks {
			groups = append(groups, block.Body.Groups...)
		}
	}
	return Site{}, nil, false
}

// arguments returns the sites of the instance's body.
func (in instance) arguments() []Site {
	address := in.addr.String()
	for _, p := range []plan.Place{in.place, in.place.Planned()} {
		var sites []Site
		for _, r := range p.Records() {
			name, _, _ := strings.Cut(r.Site, ".")
			if r.Instance == address && in.Type != nil && in.Type.Schema.Type().HasAttribute(name) {
				sites = append(sites, Site{p, r})
			}
		}
		if len(sites) > 0 {
			return sites
		}
	}
	return nil
}

// within returns the sites of the nested blocks at a path, with the for_each of any that are dynamic.
func (in instance) within(path cty.Path) []Site {
	var names []string
	for _, step := range path {
		names = append(names, nameOf(step))
	}
	prefix := strings.Join(names, ".") + "."
	return slices.DeleteFunc(in.arguments(), func(s Site) bool { return !strings.HasPrefix(s.Record.Site+".", prefix) })
}

// blockFor returns the number of the block that made an element of a set of blocks, or -1. Of those that
// agree with the element, it is the one that sets the most.
func (in instance) blockFor(group string, element cty.Value) int {
	agreeing := map[int]int{}
	for _, site := range in.arguments() {
		rest, inside := strings.CutPrefix(site.Record.Site, group+".")
		number, name, _ := strings.Cut(rest, ".")
		i, _ := strconv.Atoi(number)
		if part, walked := reach(element, cty.GetAttrPath(name)); !inside || len(walked) == 0 || site.Record.Value.IsNull() || agreeing[i] < 0 {
			continue
		} else if agreeing[i]++; !same(site.Record.Value, part) {
			agreeing[i] = -1
		}
	}
	best := -1
	for _, i := range slices.Sorted(maps.Keys(agreeing)) {
		if agreeing[i] > agreeing[best] {
			best = i
		}
	}
	return best
}

// typed reports whether the schema gives a part of the instance a type, to which its argument is converted.
func (in instance) typed(path cty.Path) bool {
	return len(path) > 0 && !in.Type.Schema.Type().AttributeType(nameOf(path[0])).HasDynamicTypes()
}
