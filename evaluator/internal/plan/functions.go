package plan

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/hclplay/hclplay/evaluator/internal/diag"
	"github.com/hclplay/hclplay/evaluator/internal/engine"
	"github.com/hclplay/hclplay/evaluator/internal/funcs"
	"github.com/hclplay/hclplay/evaluator/internal/provider"
)

// A providerFunction is what provider::NAME::FUNCTION calls.
type providerFunction struct {
	// provider is nil for a function that is not simulated.
	provider *provider.Provider
	name     string
}

func (f providerFunction) function(env *funcs.Env) function.Function {
	if f.provider != nil {
		return funcs.Guard(env, f.provider.Functions(env)[f.name])
	}
	return function.New(&function.Spec{
		VarParam: &function.Parameter{Name: "arguments", Type: cty.DynamicPseudoType, AllowNull: true},
		Type:     function.StaticReturnType(cty.DynamicPseudoType),
		Impl:     func([]cty.Value, cty.Type) (cty.Value, error) { return cty.DynamicVal, nil },
	})
}

func (c *cycle) linkFunctions(n *node) {
	for _, call := range n.code.calls {
		local, name, ok := call.provided()
		if !ok || !c.engine.Has(engine.ProviderFunctions) {
			continue
		}
		m := n.moduleOf(call.outer)
		source := m.ProviderSource(local)
		f := providerFunction{c.Catalog.Provider(source), name}
		exists := false
		if f.provider.Functions != nil {
			_, exists = f.provider.Functions(c.env)[name]
		}
		var missing *hcl.Diagnostic
		switch {
		case strings.Count(call.name, "::") != 2:
			missing = diag.Error(call.at, "Unable to parse provider function", "A provider's function is called as provider::NAME::FUNCTION.")
		case m.Requirement(local) == nil:
			missing = diag.Error(call.at, "Unknown function provider", "To call its functions, list %q in this module's required_providers.", local)
		case !exists && isExact(f.provider):
			missing = diag.Error(call.at, "Function not found in provider", "The provider %s has no function named %q.", source, name)
		case !exists:
			n.problems.Add(diag.NotSimulated(call.at, "this provider function", "Its result is taken to be unknown."))
			f.provider = nil
		}
		if missing != nil {
			if c.engine.Has(engine.CheckedFunctions) {
				n.problems.Add(missing)
			}
			continue
		}
		if m.functions == nil {
			m.functions = map[string]providerFunction{}
		}
		m.functions[call.name] = f
	}
}

func isExact(p *provider.Provider) bool {
	return len(p.Types) > 0 && p.Types[0].Level == provider.Exact
}
