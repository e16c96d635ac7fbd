package plan

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/addr"
	"github.com/hclplay/hclplay/evaluator/internal/engine"
	"github.com/hclplay/hclplay/evaluator/internal/schema"
)

// anyArguments returns a schema that takes whatever arguments a body has.
func anyArguments(body hcl.Body) *schema.Block {
	attrs, _ := body.JustAttributes()
	s := &schema.Block{Attributes: make(map[string]*schema.Attribute, len(attrs))}
	for name := range attrs {
		s.Attributes[name] = &schema.Attribute{Type: cty.DynamicPseudoType, Optional: true}
	}
	return s
}

// call makes the instances of a module. Its value stands for them, for the cache's sake.
func (e *evaluation) call() {
	call, ctx := e.node.call, e.context(false, cty.NilVal)
	repeats, ok := e.expand(call.Repetition, ctx)
	if !ok {
		return
	}
	identity := []cty.Value{cty.NumberIntVal(int64(e.cell.keyed))}
	for _, one := range repeats {
		e.cell.instances = append(e.cell.instances, &instance{repeat: one})
		if identity = append(identity, one.key.Value()); one.each != cty.NilVal {
			identity = append(identity, one.each)
		}
		if body := e.node.code.body; body != nil {
			e.enter(e.scope.prefix + e.node.label + one.key.String())
			e.Body(body, e.repeated(ctx, call.Repetition, one))
		}
	}
	e.set(cty.TupleVal(identity))
}

// moduleValue returns the value of a call in scope s, with only the wanted outputs, or with all if that is nil.
func (w *Walk) moduleValue(s *scope, call *node, wanted []*node) cty.Value {
	made := s.cells[call.slot]
	values := make([]cty.Value, len(made.instances))
	if call.child == nil {
		for i := range values {
			values[i] = cty.DynamicVal
			if standIn := s.module.byLabel[call.label+" result"].standIn; standIn != nil {
				values[i] = *standIn
			}
		}
	} else {
		if wanted == nil {
			for _, o := range call.child.Outputs {
				wanted = append(wanted, call.child.byLabel["output."+o.Name])
			}
		}
		for i, child := range s.children[call.child] {
			values[i] = w.outputsOf(child, wanted)
		}
	}
	if w.phase != validating {
		return w.gatherModules(call, made, wanted, values)
	}
	switch ty := values[0].Type(); {
	case call.child == nil:
		return cty.DynamicVal
	case made.keyed == addr.IntKey:
		return cty.UnknownVal(cty.List(ty))
	case made.keyed == addr.StringKey:
		return cty.UnknownVal(cty.Map(ty))
	case w.engine.Has(engine.TypedValidation):
		return values[0]
	default:
		return cty.UnknownVal(ty)
	}
}

// gatherModules joins the values of a call's instances (see module-without-outputs.txtar).
func (w *Walk) gatherModules(call *node, made *cell, outputs []*node, values []cty.Value) cty.Value {
	repeated := call.child != nil && made.keyed != addr.NoKey
	if repeated && len(outputs) == 0 && w.engine.Has(engine.ModulesFromOutputs) {
		values = nil
	}
	whole := gather(made.keyed, func(i int) addr.Key { return made.instances[i].key }, values, cty.NullVal(cty.DynamicPseudoType))
	if !repeated || !w.engine.Has(engine.TypedModules) {
		return whole
	}
	types := map[string]cty.Type{}
	for _, n := range outputs {
		o := n.output
		if types[o.Name] = o.Constraint.Type.WithoutOptionalAttributesDeep(); types[o.Name].HasDynamicTypes() {
			return whole
		}
	}
	switch keyed := made.keyed == addr.StringKey; {
	case len(values) == 0 && keyed:
		return cty.MapValEmpty(cty.Object(types))
	case len(values) == 0:
		return cty.ListValEmpty(cty.Object(types))
	case keyed:
		return cty.MapVal(whole.AsValueMap())
	default:
		return cty.ListVal(values)
	}
}

func (w *Walk) outputsOf(child *scope, wanted []*node) cty.Value {
	outputs := make(map[string]cty.Value, len(wanted))
	for _, n := range wanted {
		if w.phase == validating {
			outputs[n.output.Name] = cty.UnknownVal(n.output.Constraint.Type.WithoutOptionalAttributesDeep())
		} else {
			outputs[n.output.Name] = *child.cells[n.slot].value
		}
	}
	return cty.ObjectVal(outputs)
}
