package settle

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/hclplay/hclplay/evaluator/internal/addr"
	"github.com/hclplay/hclplay/evaluator/internal/config"
	"github.com/hclplay/hclplay/evaluator/internal/jsontree"
	"github.com/hclplay/hclplay/evaluator/internal/run"
	"github.com/hclplay/hclplay/evaluator/internal/state"
)

// A Fight is between instances that each undo the others' work on one thing.
type Fight struct {
	// Owner takes the whole of the thing, and Rivals are the others that write to it.
	Owner  addr.Instance
	Rivals []addr.Instance
	// Text says what they fight over, and what to do about it.
	Text string
	// Range is the header of the owner's block.
	Range hcl.Range
}

// Fights finds the fights among the objects that a cycle leaves.
func Fights(c *run.Cycle) (fights []Fight) {
	if !c.Parsed {
		return nil
	}
	f := field{blocks: map[string]*config.Resource{}, objects: map[string][]*state.Object{}}
	for _, m := range c.Config.Root.All() {
		for _, r := range m.Resources {
			f.blocks[m.Path.Prefix()+r.Addr.String()] = r
		}
	}
	for _, o := range c.State.Sorted() {
		if o.Addr.Resource.Mode == addr.Managed && o.Deposed == "" && f.blocks[o.Addr.Static()] != nil {
			f.objects[o.Addr.Resource.Type] = append(f.objects[o.Addr.Resource.Type], o)
		}
	}
	for _, r := range rivalries {
		for _, fight := range f.fights(r) {
			fight.Range = c.Config.Locate(f.blocks[fight.Owner.Static()].Range)
			fights = append(fights, fight)
		}
	}
	return fights
}

// A field holds the blocks by their static addresses, and the objects by type.
type field struct {
	blocks  map[string]*config.Resource
	objects map[string][]*state.Object
}

// A claimant is an object that makes a claim.
type claimant struct {
	at         addr.Instance
	attributes *jsontree.Node
	thing      string
}

func (f field) fights(r rivalry) (fights []Fight) {
	owners := f.claimants(r.whole)
	if len(owners) == 0 {
		return nil
	}
	byThing := map[string][]claimant{}
	for _, c := range slices.Concat(owners, f.claimants(r.part)) {
		byThing[c.thing] = append(byThing[c.thing], c)
	}
	for _, owner := range owners {
		fight := Fight{Owner: owner.at}
		var names []string
		for _, rival := range byThing[owner.thing] {
			agree := r.unlessSame != "" && spell(rival.attributes.Get(r.unlessSame)) == spell(owner.attributes.Get(r.unlessSame))
			if rival.attributes != owner.attributes && !agree {
				fight.Rivals, names = append(fight.Rivals, rival.at), append(names, rival.at.String())
			}
		}
		delete(byThing, owner.thing)
		if len(names) > 0 {
			fight.Text = fmt.Sprintf("%s fights with %s over %s: each apply undoes the other's work. %s", owner.at, some(names), r.over, r.advice)
			fights = append(fights, fight)
		}
	}
	return fights
}

func (f field) claimants(claims []claim) (found []claimant) {
	for _, c := range claims {
		for _, o := range f.objects[c.of] {
			attributes := jsontree.From(o.Value)
			if c.when != "" && spell(attributes.Get(c.when)) != c.is {
				continue
			}
			if c.inline != "" && !writesInline(f.blocks[o.Addr.Static()], c.inline, attributes.Get(c.inline)) {
				continue
			}
			// One name in two provider configurations may well be two things.
			thing := []string{o.Provider}
			for _, name := range c.by {
				thing = append(thing, spell(attributes.Get(name)))
			}
			if c.by[0] == "filename" {
				thing[1] = path.Clean(thing[1])
			}
			if thing[1] != "" {
				found = append(found, claimant{o.Addr, attributes, strings.Join(thing, "\x00")})
			}
		}
	}
	return found
}

// spell returns a primitive's text, a collection's JSON, and nothing for a null or an empty collection.
func spell(n *jsontree.Node) string {
	if !n.Present() {
		return ""
	}
	if len(n.Items) == 0 {
		return n.Text
	}
	var w jsontree.Writer
	w.Value(n)
	return string(w.Bytes)
}

// writesInline reports whether a block sets an argument, and does not ignore changes to it. The stored value
// alone cannot say, since a refresh fills it with what separate resources have made.
func writesInline(r *config.Resource, name string, stored *jsontree.Node) bool {
	if r.IgnoreAll || slices.ContainsFunc(r.IgnoreChanges, func(t hcl.Traversal) bool { return firstName(t) == name }) {
		return false
	}
	content, _, _ := r.Body.PartialContent(&hcl.BodySchema{
		Attributes: []hcl.AttributeSchema{{Name: name}},
		Blocks:     []hcl.BlockHeaderSchema{{Type: name}, {Type: "dynamic", LabelNames: []string{"type"}}},
	})
	if a := content.Attributes[name]; a != nil {
		// An empty list says that there must be none, unlike a dynamic block that makes none.
		_, notLiteral := hcl.ExprList(a.Expr)
		return !notLiteral.HasErrors() || spell(stored) != ""
	}
	return spell(stored) != "" && slices.ContainsFunc(content.Blocks, func(b *hcl.Block) bool { return b.Type == name || b.Labels[0] == name })
}

func firstName(t hcl.Traversal) string {
	switch first := t[0].(type) {
	case hcl.TraverseRoot:
		return first.Name
	case hcl.TraverseAttr:
		return first.Name
	default:
		return ""
	}
}
