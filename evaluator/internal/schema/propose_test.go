package schema

import (
	"testing"

	"github.com/zclconf/go-cty/cty"
)

func disks(nesting Nesting) *Block {
	return &Block{Blocks: map[string]*Nested{"disk": {Nesting: nesting, Block: &Block{Attributes: map[string]*Attribute{
		"name": {Type: cty.String, Required: true},
		"id":   {Type: cty.String, Computed: true},
	}}}}}
}

func withDisks(b *Block, namesAndIDs ...cty.Value) cty.Value {
	var blocks []cty.Value
	for i := 0; i < len(namesAndIDs); i += 2 {
		blocks = append(blocks, cty.ObjectVal(map[string]cty.Value{"name": namesAndIDs[i], "id": namesAndIDs[i+1]}))
	}
	return cty.ObjectVal(map[string]cty.Value{"disk": b.Blocks["disk"].Gather(blocks)})
}

func TestProposePairsListsByPositionAndSetsByContent(t *testing.T) {
	s, null := cty.StringVal, cty.NullVal(cty.String)
	for nesting, ids := range map[Nesting][2]cty.Value{List: {s("1"), s("2")}, Set: {s("2"), null}} {
		b := disks(nesting)
		got := b.Propose(withDisks(b, s("a"), s("1"), s("b"), s("2")), withDisks(b, s("b"), null, s("c"), null))
		if want := withDisks(b, s("b"), ids[0], s("c"), ids[1]); !got.RawEquals(want) {
			t.Errorf("nesting %d: got %#v, want %#v", nesting, got, want)
		}
	}
}

func TestDeferredLeavesNestedComputedAttributesUnknown(t *testing.T) {
	b := disks(List)
	got := b.Deferred(withDisks(b, cty.StringVal("a"), cty.NullVal(cty.String)))
	if want := withDisks(b, cty.StringVal("a"), cty.UnknownVal(cty.String)); !got.RawEquals(want) {
		t.Errorf("got %#v, want %#v", got, want)
	}
}
