package funcs

import (
	"github.com/hashicorp/hcl/v2/ext/tryfunc"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"github.com/hclplay/hclplay/evaluator/internal/engine"
)

// Table returns the functions of env's engine, by name.
func Table(_ *Env, _ Mode) map[string]function.Function {
	return map[string]function.Function{"try": tryfunc.TryFunc, "can": tryfunc.CanFunc, "upper": stdlib.UpperFunc}
}

// Builtin returns the functions of the built-in provider, under their bare names.
func Builtin(_ *Env) map[string]function.Function { return map[string]function.Function{} }

// Guard wraps a function in the checks of the budget that any function needs.
func Guard(_ *Env, f function.Function) function.Function { return f }

// Needs returns the feature that an engine needs to have a function, or nil if all engines or none have it.
func Needs(_ string) *engine.Feature { return nil }

// A Doc describes a function, for completion and hover help.
type Doc struct {
	Name, Family string
	// Signature reads like "join(separator string, ...lists list(string)) string".
	Signature string
	// Params are the parameters as the signature writes them.
	Params      []string
	Description string
}

// Docs describes an engine's functions, sorted by name.
func Docs(_ *engine.Engine) []Doc { return nil }
