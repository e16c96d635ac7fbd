package plan

import (
	"math/big"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/addr"
	"github.com/hclplay/hclplay/evaluator/internal/budget"
	"github.com/hclplay/hclplay/evaluator/internal/config"
	"github.com/hclplay/hclplay/evaluator/internal/diag"
	"github.com/hclplay/hclplay/evaluator/internal/engine"
	"github.com/hclplay/hclplay/evaluator/internal/value"
)

// expand evaluates count, for_each or enabled, and returns the instances that it asks for.
// It is not ok if there was an error, or if the phase lets the answer be unknown and it is.
func (e *evaluation) expand(r config.Repetition, ctx *hcl.EvalContext) (repeats []repeat, ok bool) {
	failed := e.mark()
	switch {
	case r.Count != nil:
		e.cell.keyed = addr.IntKey
		repeats, ok = expansion{e, "count", r.Count, ctx}.count()
	case r.ForEach != nil:
		e.cell.keyed = addr.StringKey
		repeats, ok = expansion{e, "for_each", r.ForEach, ctx}.forEach()
	case r.Enabled != nil:
		repeats, ok = expansion{e, "enabled", r.Enabled, ctx}.enabled()
	default:
		repeats, ok = []repeat{{}}, true
	}
	if e.phase == validating {
		return []repeat{{each: cty.DynamicVal}}, !failed()
	}
	if !ok && !failed() {
		e.cell.status = Blocked
	}
	return repeats, ok
}

type expansion struct {
	*evaluation
	name string
	expr hcl.Expression
	ctx  *hcl.EvalContext
}

func (x expansion) invalid(detail string, args ...any) ([]repeat, bool) {
	x.Add(diag.About(x.expr, x.ctx, "Invalid "+x.name+" argument", detail, args...))
	return nil, false
}

func (x expansion) unknown(what, advice string) ([]repeat, bool) {
	if x.phase == validating || x.phase == refreshing {
		return nil, false
	}
	x.Add(diag.AwaitingApply(diag.About(x.expr, x.ctx, "Invalid "+x.name+" argument",
		"A plan lists every instance, but %s will be known only after apply. %s "+
			"Or first apply what it depends on, with -target.", what, advice)))
	return nil, false
}

const ephemeralRepeat = "The instances are stored in the plan and the state, so they cannot depend on an ephemeral value."

func (x expansion) count() ([]repeat, bool) {
	v, ok := x.Value(x.name, x.expr, x.ctx)
	if !ok {
		return nil, false
	}
	number, err := x.Convert(v, cty.Number)
	switch {
	case err != nil:
		x.Add(diag.About(x.expr, x.ctx, "Incorrect value type", "This value cannot be a count: %s.", err))
		return nil, false
	case number.HasMark(value.Ephemeral) && !x.engine.Has(engine.EphemeralCount):
		return x.invalid(ephemeralRepeat)
	case number.IsNull():
		return x.invalid("count is null. For no instances, make it 0.")
	case !number.IsKnown():
		return x.unknown("this count", "Count something that the configuration itself gives.")
	}
	exact := value.Bare(number).AsBigFloat()
	n, accuracy := exact.Int64()
	switch {
	case accuracy != big.Exact:
		return x.invalid("count must be a whole number that fits in 64 bits.")
	case n < 0:
		return x.invalid("count cannot be negative.")
	case x.phase == validating:
		return nil, true
	case n > budget.Instances:
		return nil, x.Add(tooManyInstances(x.expr.Range()))
	}
	repeats := make([]repeat, n)
	for i := range repeats {
		repeats[i].key = addr.Index(i)
	}
	return repeats, true
}

func (x expansion) forEach() ([]repeat, bool) {
	v, ok := x.Value(x.name, x.expr, x.ctx)
	ty := v.Type()
	const fixKeys = "Use a map whose keys are written in the configuration, and keep what is computed in its values."
	switch {
	case !ok:
		return nil, false
	case v.HasMark(value.Sensitive):
		return x.invalid("The keys become part of addresses, which are never hidden, so for_each cannot be sensitive. " +
			"If the keys are no secret, use nonsensitive().")
	case v.HasMark(value.Ephemeral):
		return x.invalid(ephemeralRepeat)
	case v.IsNull():
		return x.invalid("for_each is null. For no instances, make it {}.")
	case ty != cty.DynamicPseudoType && !ty.IsMapType() && !ty.IsObjectType() && !ty.IsSetType():
		return x.invalid("for_each takes a map or a set of strings, and this is a %s. "+
			"toset() turns a list of strings into a set; a for expression turns any list into a map.", ty.FriendlyName())
	case ty.IsSetType() && ty.ElementType() != cty.String && ty.ElementType() != cty.DynamicPseudoType && x.engine.Has(engine.TypedEmptySets):
		return x.invalid("The elements of the set become keys, so they must be strings. This is a %s.", ty.FriendlyName())
	case !v.IsKnown(), ty.IsSetType() && !value.Known(v):
		return x.unknown("these keys", fixKeys)
	case v.LengthInt() > budget.Instances:
		return nil, x.Add(tooManyInstances(x.expr.Range()))
	}
	var repeats []repeat
	for key, element := range v.Elements() {
		if key.Type() != cty.String || key.IsNull() {
			x.Add(diag.About(x.expr, x.ctx, x.engine.Word("Invalid for_each set argument"),
				"Each element of the set becomes a key, so it must be a string that is not null. This is a %s.", ty.FriendlyName()))
			return nil, false
		}
		repeats = append(repeats, repeat{addr.Name(key.AsString()), element})
	}
	return repeats, true
}

func (x expansion) enabled() ([]repeat, bool) {
	v, ok := x.Value(x.name, x.expr, x.ctx)
	if !ok {
		return nil, false
	}
	on, err := value.Convert(v, cty.Bool)
	switch {
	case err != nil:
		return x.invalid("enabled is true or false: %s.", err)
	case on.IsMarked():
		return x.invalid("Whether the instance exists is never hidden, so enabled cannot be sensitive or ephemeral.")
	case on.IsNull():
		return x.invalid("enabled is null. It must be true or false.")
	case !on.IsKnown():
		return x.unknown("this condition", "Test something that the configuration itself gives.")
	case on.True():
		return []repeat{{}}, true
	default:
		return nil, true
	}
}
