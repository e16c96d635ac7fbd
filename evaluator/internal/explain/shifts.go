package explain

import (
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/addr"
	"github.com/hclplay/hclplay/evaluator/internal/plan"
	"github.com/hclplay/hclplay/evaluator/internal/value"
)

// shiftedFrom returns the other instance of a resource that had a value until now.
func (c *chain) shiftedFrom(in instance, path cty.Path, after cty.Value) (addr.Key, bool) {
	if in.byPosition() == nil || !after.IsKnown() {
		return addr.Key{}, false
	}
	holders := c.holders(in.place, path)[value.Bare(after).GoString()]
	if len(holders) != 1 {
		return addr.Key{}, false
	}
	kept := slices.ContainsFunc(in.place.Members(), func(m plan.Member) bool {
		if m.Key != holders[0] {
			return false
		}
		now, _ := reach(m.Value, path)
		return same(now, after)
	})
	return holders[0], !kept
}

// lastOfShift says so if what an instance held has moved to another one.
func (c *chain) lastOfShift(p plan.Place, gone *plan.Change) {
	members := p.Members()
	if len(members) == 0 || instanceOf(p, members[0]).byPosition() == nil {
		return
	}
	for _, site := range instanceOf(p, members[0]).arguments() {
		path := cty.GetAttrPath(site.Record.Site)
		held, walked := reach(gone.Before, path)
		i := slices.IndexFunc(members, func(m plan.Member) bool {
			now, _ := reach(m.Value, path)
			return len(walked) > 0 && same(now, held)
		})
		if i < 0 || members[i].Change == nil || members[i].Change.Before.IsNull() {
			continue
		}
		in := instanceOf(p, members[i])
		if from, ok := c.shiftedFrom(in, path, held); ok && from == gone.Addr.Key {
			c.note(p, in.byPosition().Range(), "This is an index shift: what %s held has moved to %s.", from, in.Key)
			return
		}
	}
}

// byPosition returns the count or the for_each that numbers an instance, or nil if its key is a name.
func (in instance) byPosition() hcl.Expression {
	if in.Key.Kind == addr.IntKey {
		return in.Resource.Count
	}
	if in.Key.Kind == addr.NoKey || indexOf(cty.IndexStep{Key: in.Key.Value()}) < 0 {
		return nil
	}
	// Ports and ids are numbers too, but they do not start at 0.
	if first := in.place.Members()[0].Key; first != addr.Name("0") {
		return nil
	}
	return in.Resource.ForEach
}

// holders returns the keys of a resource's stored objects by their values at a path. All of a thousand
// instances may ask, so the answer is kept.
func (x *Explainer) holders(p plan.Place, path cty.Path) map[string][]addr.Key {
	question := fmt.Sprintf("%s %#v", p.Declaration().Address, path)
	if x.held[question] == nil {
		x.held[question] = map[string][]addr.Key{}
		for _, object := range p.Stored() {
			if old, walked := reach(object.Value, path); len(walked) == len(path) {
				text := value.Bare(old).GoString()
				x.held[question][text] = append(x.held[question][text], object.Addr.Key)
			}
		}
	}
	return x.held[question]
}
