package simulated

import (
	"path"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/provider"
	"github.com/hclplay/hclplay/internal/facts"
)

// A Quirk is what learning cannot see of how one field is planned.
type Quirk struct {
	// Type may hold *. Field is dotted if it is nested.
	Type, Field string

	// Blank is a string that the provider cannot tell from no value.
	Blank string
	// AnyCase is facts.SameCase.
	AnyCase bool
	// Ignored reports, from the whole configuration, whether the provider overlooks the field.
	Ignored func(config cty.Value) bool
	// Default gives the value of an unset field, from the configuration of the block that holds it.
	Default func(block cty.Value) cty.Value

	// Zeroed reports, from a new block's configuration, whether the provider writes the block back whole.
	// The old SDK then plans a zero for each number, bool and block within that is not set.
	Zeroed func(block cty.Value) bool
	// Derive plans some attributes of each block. The prior is null for a new one.
	Derive func(c *provider.Call, prior, planned cty.Value) map[string]cty.Value
}

func (q *Quirk) governs(typeName string) bool {
	matched, _ := path.Match(q.Type, typeName) // the patterns are our own
	return matched
}

var noQuirk Quirk

// quirk returns a field's quirk, which for most is empty.
func (k *kind) quirk(f *field, prefix string) *Quirk {
	for _, q := range k.quirks {
		if around, ok := strings.CutSuffix(q.Field, f.Name); ok && around == prefix {
			return q
		}
	}
	return &noQuirk
}

// overlooks reports whether the provider sees no change from a prior value to a configured one.
func (q *Quirk) overlooks(whole, prior, config cty.Value) bool {
	if q.Ignored != nil {
		return q.Ignored(whole)
	}
	return q.Blank != "" && (empty(prior) && Text(config) == q.Blank || empty(config) && Text(prior) == q.Blank)
}

// overlooked returns what the old SDK plans for a field of a new object when it sees no change to it.
func (f *field) overlooked() cty.Value {
	switch {
	case f.Is(facts.Required):
		return zero(f.ty)
	case f.Is(facts.Computed):
		return cty.UnknownVal(f.ty)
	default:
		return f.absent()
	}
}

func (k *kind) anyCase(f *field, prefix string) bool {
	return f.Is(facts.SameCase) || k.quirk(f, prefix).AnyCase
}
