package state

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/addr"
	"github.com/hclplay/hclplay/evaluator/internal/jsontree"
	"github.com/hclplay/hclplay/evaluator/internal/provider"
)

// Decode reads a terraform.tfstate, or what `show -json` prints for a state or a plan.
//
// typeOf is asked for the type of each object. An attribute that its schema lacks is dropped, and one
// that only its schema has is null, as when a provider is upgraded.
func Decode(data []byte, typeOf func(providerSource string, r addr.Resource, attributes json.RawMessage) (*provider.Type, error)) (*State, error) {
	f, err := readFile(data)
	if err != nil {
		return nil, err
	}
	s := New(f.lineage)
	s.Serial = f.serial
	c := &converter{typed: f.typed}
	for _, r := range f.records {
		var attributes jsontree.Writer
		attributes.Value(r.attributes)
		o := r.Object
		if o.Type, err = typeOf(r.source, o.Addr.Resource, attributes.Bytes); err != nil {
			return nil, fmt.Errorf("the state's %s cannot be read: %w", o.ID(), err)
		}
		if o.Value, err = c.object(r.attributes, o.Type.Schema); err != nil {
			return nil, fmt.Errorf("the state's %s%w", o.ID(), err)
		}
		if s.Objects[o.ID()] != nil {
			return nil, fmt.Errorf("the state holds %s twice", o.ID())
		}
		s.Put(&o)
	}
	c.typed = false
	for _, output := range f.outputs.Children() {
		ty, ok := toType(output.Get("type"))
		if !ok {
			ty = cty.DynamicPseudoType
		}
		v, err := c.whole(output.Get("value"), ty)
		if err != nil {
			return nil, fmt.Errorf("the state's output.%s%w", output.Key, err)
		}
		s.Outputs[output.Key] = Output{v, isTrue(output.Get("sensitive"))}
	}
	return s, nil
}

// A TypeUse is a resource type or a data source that a state holds objects of.
type TypeUse struct {
	// Provider is a source address, as in registry.terraform.io/hashicorp/aws.
	Provider string
	Mode     addr.Mode
	Type     string
}

// Types returns, in order, the types that Decode would ask for.
func Types(data []byte) ([]TypeUse, error) {
	f, err := readFile(data)
	if err != nil {
		return nil, err
	}
	used := map[TypeUse]bool{}
	for _, r := range f.records {
		used[TypeUse{r.source, r.Addr.Resource.Mode, r.Addr.Resource.Type}] = true
	}
	return slices.SortedFunc(maps.Keys(used), func(a, b TypeUse) int {
		return cmp.Or(cmp.Compare(a.Provider, b.Provider), cmp.Compare(a.Mode, b.Mode), cmp.Compare(a.Type, b.Type))
	}), nil
}
