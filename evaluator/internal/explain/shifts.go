package explain

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/addr"
	"github.com/hclplay/hclplay/evaluator/internal/plan"
)

// shiftedFrom returns the other instance of a resource that had a value until now.
func shiftedFrom(in instance, path cty.Path, after cty.Value) (addr.Key, bool) {
	if in.byPosition() == nil || !after.IsKnown() {
		return addr.Key{}, false
	}
	var holders []addr.Key
	for _, object := range in.place.Stored() {
		if old, walked := reach(object.Value, path); len(walked) == len(path) && same(old, after) {
			if holders = append(holders, object.Addr.Key); len(holders) > 1 {
				break
			}
		}
	}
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
		if from, ok := shiftedFrom(in, path, held); ok && from == gone.Addr.Key {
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
