package render

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/engine"
)

// Console returns a value as the engine's console prints it.
func Console(v cty.Value, _ *engine.Engine) string { return v.GoString() }

// TypeText returns a type as the console's type function prints it.
func TypeText(ty cty.Type) string { return ty.FriendlyName() }
