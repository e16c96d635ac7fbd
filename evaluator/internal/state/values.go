package state

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/budget"
	"github.com/hclplay/hclplay/evaluator/internal/jsontree"
	"github.com/hclplay/hclplay/evaluator/internal/schema"
	"github.com/hclplay/hclplay/evaluator/internal/value"
)

// unwrap returns the value and the type in {"value": …, "type": …}.
func unwrap(n *node) (*node, cty.Type, bool) {
	if inner := n.Get("value"); inner != nil && len(n.Items) == 2 {
		if ty, ok := toType(n.Get("type")); ok {
			return inner, ty, true
		}
	}
	return n, cty.DynamicPseudoType, false
}

// markPath makes sensitive what one of sensitive_attributes leads to.
func markPath(n *node, steps []node) {
	for i := range steps {
		key, _, _ := unwrap(steps[i].Get("value"))
		child := func(parent *node) *node {
			if at, ok := index(key); ok {
				return parent.At(at)
			}
			return parent.Get(text(key))
		}
		if inner, _, ok := unwrap(n); ok && child(inner) != nil {
			n = inner
		}
		n = child(n)
	}
	if n != nil {
		n.Sensitive = true
	}
}

// markOutline makes sensitive whatever is true in sensitive_values.
func markOutline(n, outline *node) {
	if n == nil {
		return
	}
	n.Sensitive = isTrue(outline)
	for i := range outline.Children() {
		if item := &outline.Items[i]; outline.Kind == jsontree.Array {
			markOutline(n.At(i), item)
		} else {
			markOutline(n.Get(item.Key), item)
		}
	}
}

// conform gives a block just the attributes of its schema, sensitive where the schema says so, and
// an empty collection for each type of block of which it has none.
func (c *converter) conform(n *node, b *schema.Block) {
	if c.weight += len(b.Names()); n.Kind != jsontree.Object || c.weight > budget.Weight {
		return
	}
	items := make([]node, len(b.Names()))
	for i, name := range b.Names() {
		item := &items[i]
		if stored := n.Get(name); stored != nil {
			*item = *stored
		}
		item.Key = name
		switch nested := b.Blocks[name]; {
		case nested == nil:
			item.Sensitive = item.Sensitive || b.Attributes[name].Sensitive
		case nested.Nesting == schema.Single:
			c.conform(item, nested.Block)
		case item.Kind == jsontree.Null:
			item.Kind = jsontree.Array
		case item.Kind == jsontree.Array:
			for j := range item.Items {
				c.conform(&item.Items[j], nested.Block)
			}
		}
	}
	n.Items = items
}

// toType reads a type in go-cty's notation.
func toType(n *node) (cty.Type, bool) {
	if ty, ok := namedTypes[text(n)]; ok {
		return ty, true
	}
	kind, argument := text(n.At(0)), n.At(1)
	if collection := collectionTypes[kind]; collection != nil {
		element, ok := toType(argument)
		return collection(element), ok
	}
	if !argument.Present() {
		return cty.DynamicPseudoType, false
	}
	elements, attributes := make([]cty.Type, len(argument.Items)), map[string]cty.Type{}
	for i := range argument.Items {
		element, ok := toType(&argument.Items[i])
		if !ok {
			return cty.DynamicPseudoType, false
		}
		elements[i], attributes[argument.Items[i].Key] = element, element
	}
	if kind == "tuple" {
		return cty.Tuple(elements), argument.Kind == jsontree.Array
	}
	return cty.Object(attributes), kind == "object" && argument.Kind == jsontree.Object
}

var (
	namedTypes      = map[string]cty.Type{"string": cty.String, "number": cty.Number, "bool": cty.Bool, "dynamic": cty.DynamicPseudoType}
	collectionTypes = map[string]func(cty.Type) cty.Type{"list": cty.List, "set": cty.Set, "map": cty.Map}
	kindNames       = [...]string{"null", "a bool", "a number", "a string", "an array", "an object"}
)

// A misfit is a value that cannot be read. Its message continues the address of what holds it.
type misfit struct{ path, problem string }

func (m *misfit) Error() string { return m.path + " " + m.problem }

// maxWeight bounds all the values of a state together. Its size does not, since each attribute that it
// leaves out becomes a null.
const maxWeight = 8 * budget.Weight

// A converter turns the JSON of one state into values, within the budget.
type converter struct {
	// typed is set while a value that has no declared type may bring its own.
	typed bool
	// weight is that of the current object or output, and total that of those before it.
	weight, total int
}

// whole converts an object's attributes or an output's value.
func (c *converter) whole(n *node, ty cty.Type) (cty.Value, error) {
	v, problem := c.value(n, ty, 0)
	if c.total, c.weight = c.total+c.weight, 0; problem != nil {
		return cty.NilVal, problem
	}
	return v, nil
}

// object converts an object's attributes.
func (c *converter) object(n *node, b *schema.Block) (cty.Value, error) {
	if c.conform(n, b); c.weight <= budget.Weight {
		c.weight = 0
	}
	return c.whole(n, b.Type())
}

func (c *converter) value(n *node, ty cty.Type, depth int) (v cty.Value, problem *misfit) {
	if n == nil {
		n = &node{}
	}
	sensitive := n.Sensitive
	if ty == cty.DynamicPseudoType && c.typed {
		// Within such a value, "value" and "type" are ordinary keys.
		n, ty, _ = unwrap(n)
		c.typed = false
		defer func() { c.typed = true }()
	}
	c.weight += 1 + len(n.Text)/value.BytesPerWeight
	switch {
	case c.weight > budget.Weight, c.total+c.weight > maxWeight:
		problem = &misfit{problem: "makes the state larger than the playground allows"}
	case depth > budget.Nesting:
		problem = &misfit{problem: "is nested more deeply than the playground allows"}
	case n.Kind == jsontree.Null:
		v = cty.NullVal(ty)
	case n.Kind == jsontree.Array:
		v, problem = c.sequence(n, ty, depth+1)
	case n.Kind == jsontree.Object:
		v, problem = c.mapping(n, ty, depth+1)
	default:
		v, problem = primitive(n, ty)
	}
	if problem == nil && (sensitive || n.Sensitive) {
		v = v.Mark(value.Sensitive)
	}
	return v, problem
}

func wrongKind(n *node, ty cty.Type) (cty.Value, *misfit) {
	return cty.NilVal, &misfit{problem: fmt.Sprintf("is %s, where its type is %s", kindNames[n.Kind], ty.FriendlyName())}
}

// primitive converts between strings, numbers and bools, since providers change an attribute's type in that way.
func primitive(n *node, ty cty.Type) (cty.Value, *misfit) {
	if ty == cty.DynamicPseudoType {
		ty = namedTypes[strings.TrimPrefix(kindNames[n.Kind], "a ")]
	}
	switch {
	case ty == cty.String:
		return cty.StringVal(n.Text), nil
	case ty.IsPrimitiveType() && n.Text == "":
		return cty.NullVal(ty), nil
	case ty == cty.Bool && (n.Text == "true" || n.Text == "false"):
		return cty.BoolVal(n.Text == "true"), nil
	case ty == cty.Number && (budget.HugeNumber(n.Text) || len(n.Text) > 2*budget.Exponent):
		return cty.NilVal, &misfit{problem: "is a number outside the range that the playground allows"}
	case ty == cty.Number:
		if v, err := cty.ParseNumberVal(n.Text); err == nil {
			return v, nil
		}
	}
	return wrongKind(n, ty)
}

func (c *converter) sequence(n *node, ty cty.Type, depth int) (cty.Value, *misfit) {
	isTuple := ty == cty.DynamicPseudoType || (ty.IsTupleType() && ty.Length() == len(n.Items))
	if !isTuple && !ty.IsListType() && !ty.IsSetType() {
		return wrongKind(n, ty)
	}
	elements := make([]cty.Value, len(n.Items))
	for i := range n.Items {
		var problem *misfit
		if elements[i], problem = c.value(&n.Items[i], itemType(ty, "", i), depth); problem != nil {
			problem.path = "[" + strconv.Itoa(i) + "]" + problem.path
			return cty.NilVal, problem
		}
	}
	switch {
	case isTuple:
		return cty.TupleVal(elements), nil
	case len(elements) == 0 && ty.IsSetType():
		return cty.SetValEmpty(ty.ElementType()), nil
	case len(elements) == 0:
		return cty.ListValEmpty(ty.ElementType()), nil
	case !cty.CanListVal(elements):
		return cty.NilVal, mixedTypes()
	case ty.IsListType():
		return cty.ListVal(elements), nil
	case crowded(elements):
		return cty.NilVal, &misfit{problem: "is a set of too many nearly equal elements for the playground"}
	default:
		return cty.SetVal(elements), nil
	}
}

func mixedTypes() *misfit { return &misfit{problem: "has elements of different types"} }

// crowded reports whether so many elements share a hash that building their set would take quadratic time.
func crowded(elements []cty.Value) bool {
	const most = 200
	if len(elements) <= most {
		return false
	}
	counts := map[int]int{}
	for _, element := range elements {
		counts[value.Bare(element).Hash()]++
	}
	return slices.Max(slices.Collect(maps.Values(counts))) > most
}

func (c *converter) mapping(n *node, ty cty.Type, depth int) (cty.Value, *misfit) {
	var keys []string
	switch {
	case ty.IsObjectType():
		keys = slices.Sorted(maps.Keys(ty.AttributeTypes()))
	case ty.IsMapType(), ty == cty.DynamicPseudoType:
		for i := range n.Items {
			keys = append(keys, n.Items[i].Key)
		}
	default:
		return wrongKind(n, ty)
	}
	elements := make(map[string]cty.Value, len(keys))
	for _, key := range keys {
		element, problem := c.value(n.Get(key), itemType(ty, key, 0), depth)
		if problem != nil {
			problem.path = "." + key + problem.path
			return cty.NilVal, problem
		}
		elements[cty.NormalizeString(key)] = element
	}
	switch {
	case !ty.IsMapType():
		return cty.ObjectVal(elements), nil
	case len(elements) == 0:
		return cty.MapValEmpty(ty.ElementType()), nil
	case !cty.CanMapVal(elements):
		return cty.NilVal, mixedTypes()
	default:
		return cty.MapVal(elements), nil
	}
}
