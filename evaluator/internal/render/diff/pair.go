package diff

import (
	"strconv"

	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/jsontree"
)

type node = jsontree.Node

// A pair is the same place in the old value and in the new. A side that does not exist is nil.
type pair struct {
	before, after *node
	// wasHidden and isHidden say whether each side is sensitive, which even a missing one can be.
	wasHidden, isHidden bool
	// exposed is set below a sensitive value, where further marks do not count.
	exposed bool
	// keepsEmpty is set where an empty string is known to differ from a null. Terraform hands that
	// knowledge down by key alone: not into a sequence, a sensitive value or the old value of an unknown.
	keepsEmpty bool
	// null is what a null looks like here: nil where it is the same as a missing value.
	null *node

	replace, assumed paths
	// relevant is where changes count, if filtered is set. Elsewhere the old value stands for the new.
	relevant paths
	filtered bool
}

var explicitNull = &node{}

func (p pair) at(step string, before, after *node) pair {
	child := pair{before: before, after: after, exposed: p.exposed, null: explicitNull, keepsEmpty: p.keepsEmpty,
		replace: p.replace.below(step), assumed: p.assumed.below(step)}
	if !p.exposed {
		child.wasHidden, child.isHidden = before != nil && before.Sensitive, after != nil && after.Sensitive
	}
	if p.filtered && !p.relevant.endHere() {
		child.relevant, child.filtered = p.relevant.below(step), true
	}
	return child
}

// key returns the pair for an attribute or a map's element.
func (p pair) key(name string) pair { return p.at(name, p.before.Get(name), p.after.Get(name)) }

// index returns the pair for an old element and a new one, either of which may be none.
func (p pair) index(x, y int) pair {
	before, step := p.before.At(x), ""
	if before == nil {
		x = y
	}
	if len(p.replace)+len(p.assumed)+len(p.relevant) > 0 {
		step = strconv.Itoa(x)
	}
	p.keepsEmpty = false
	return p.at(step, before, p.after.At(y))
}

// none is the index of an element that one side lacks. It is no interned item either.
const none = -1

// ifRelevant drops the change, if nothing at or below this place is relevant.
func (p pair) ifRelevant() pair {
	if p.filtered && len(p.relevant) == 0 {
		return p.unchanged()
	}
	return p
}

// unfiltered makes all below this place relevant.
func (p pair) unfiltered() pair {
	p.filtered = false
	return p
}

func (p pair) unchanged() pair {
	p.after, p.isHidden, p.keepsEmpty = p.before, p.wasHidden, false
	return p
}

func (p pair) removed() pair {
	p.after, p.isHidden, p.keepsEmpty = nil, false, false
	return p
}

func (p pair) added() pair {
	p.before, p.wasHidden = nil, false
	return p
}

// withoutNulls treats a null as a missing side, as the attributes of a typed object do.
func (p pair) withoutNulls() pair {
	p.null = nil
	if !p.before.Present() {
		p.before = nil
	}
	if !p.after.Present() && !p.unknown() {
		p.after = nil
	}
	return p
}

// withEmptyAs puts something else in place of an empty string.
func (p pair) withEmptyAs(n *node) pair {
	for _, side := range []**node{&p.before, &p.after} {
		if old := *side; old.Present() && old.Kind == jsontree.String && old.Text == "" {
			*side = n
		}
	}
	return p
}

func (p pair) unknown() bool { return p.after != nil && p.after.Unknown }

// vacant reports whether neither side has a value.
func (p pair) vacant() bool { return !p.before.Present() && !p.after.Present() }

// existence returns the action on a collection, leaving its elements aside.
func (p pair) existence() Symbol { return actionFor(p.before.Present(), p.after.Present(), true) }

func actionFor(existed, exists, equal bool) Symbol {
	switch {
	case !existed && exists:
		return Add
	case existed && !exists:
		return Remove
	case equal:
		return Keep
	default:
		return Modify
	}
}

// paths are what is left of some attribute paths on the way down a value.
type paths [][]string

func pathsOf(all []cty.Path) paths {
	var result paths
	for _, path := range all {
		steps := make([]string, len(path))
		for i, step := range path {
			switch step := step.(type) {
			case cty.GetAttrStep:
				steps[i] = step.Name
			case cty.IndexStep:
				steps[i] = jsontree.From(step.Key).Text
			}
		}
		result = append(result, steps)
	}
	return result
}

func (ps paths) endHere() bool {
	for _, path := range ps {
		if len(path) == 0 {
			return true
		}
	}
	return false
}

func (ps paths) below(step string) paths {
	var result paths
	for _, path := range ps {
		if len(path) > 0 && path[0] == step {
			result = append(result, path[1:])
		}
	}
	return result
}
