package addr

import (
	"errors"
	"math/big"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// A Target names a module or a resource, or one instance of either. Where its last step has no key,
// it stands for every instance.
type Target Instance

// IsModule reports whether the target names a module.
func (t Target) IsModule() bool { return t.Resource == Resource{} }

// LastKey returns the key of the target's last step.
func (t Target) LastKey() Key {
	if t.IsModule() {
		return t.Module[len(t.Module)-1].Key
	}
	return t.Key
}

// Within returns the target as seen from the root, for one that is written in module m.
func (t Target) Within(m Module) Target {
	t.Module = append(m[:len(m):len(m)], t.Module...)
	return t
}

// Static returns the target with no keys.
func (t Target) Static() Target { return Target{Module: t.Module.Static(), Resource: t.Resource} }

func (t Target) String() string {
	if t.IsModule() {
		return t.Module.String()
	}
	return Instance(t).String()
}

// Contains reports whether an instance is, or lies within, the target.
func (t Target) Contains(i Instance) bool {
	if !t.IsModule() {
		return t.Resource == i.Resource && t.Module.Compare(i.Module) == 0 && (t.Key.Kind == NoKey || t.Key == i.Key)
	}
	if len(i.Module) < len(t.Module) {
		return false
	}
	last := len(t.Module) - 1
	step := t.Module[last]
	return t.Module[:last].Compare(i.Module[:last]) == 0 && step.Name == i.Module[last].Name &&
		(step.Key.Kind == NoKey || step.Key == i.Module[last].Key)
}

// KeyOf returns the key that a value stands for, if it is a string or a whole number.
func KeyOf(v cty.Value) (Key, bool) {
	switch {
	case v.IsMarked() || !v.IsKnown() || v.IsNull():
	case v.Type() == cty.String:
		return Name(v.AsString()), true
	case v.Type() == cty.Number:
		if n, accuracy := v.AsBigFloat().Int64(); accuracy == big.Exact {
			return Index(int(n)), true
		}
	}
	return Key{}, false
}

// ParseTarget reads an address from text.
func ParseTarget(text string) (Target, error) {
	traversal, diags := hclsyntax.ParseTraversalAbs([]byte(text), "", hcl.InitialPos)
	if diags.HasErrors() {
		return Target{}, ErrAddress
	}
	return TargetOf(traversal)
}

// TargetOf reads an address from a traversal.
func TargetOf(traversal hcl.Traversal) (Target, error) {
	var t Target
	r := stepReader{rest: traversal}
	word := r.name()
	for word == "module" {
		t.Module = append(t.Module, Step{r.name(), r.key()})
		if len(r.rest) == 0 {
			return t, r.err()
		}
		word = r.name()
	}
	t.Resource.Mode = Managed
	switch word {
	case string(Data), string(Ephemeral):
		t.Resource.Mode, word = Mode(word), r.name()
	case "resource":
		word = r.name()
	}
	t.Resource.Type, t.Resource.Name, t.Key = word, r.name(), r.key()
	return t, r.err()
}

type stepReader struct {
	rest   hcl.Traversal
	failed bool
}

func (r *stepReader) name() string {
	if len(r.rest) > 0 {
		step := r.rest[0]
		r.rest = r.rest[1:]
		switch step := step.(type) {
		case hcl.TraverseRoot:
			return step.Name
		case hcl.TraverseAttr:
			return step.Name
		}
	}
	r.failed = true
	return ""
}

func (r *stepReader) key() Key {
	if len(r.rest) == 0 {
		return Key{}
	}
	index, ok := r.rest[0].(hcl.TraverseIndex)
	if !ok {
		return Key{}
	}
	r.rest = r.rest[1:]
	key, ok := KeyOf(index.Key)
	r.failed = r.failed || !ok
	return key
}

// ErrAddress says what an address looks like.
var ErrAddress = errors.New(`an address is TYPE.NAME or module.NAME, each with an optional key such as [0] or ["a"], after any module.NAME steps`)

func (r *stepReader) err() error {
	if r.failed || len(r.rest) > 0 {
		return ErrAddress
	}
	return nil
}
