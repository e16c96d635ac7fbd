package world

import (
	"github.com/hclplay/hclplay/evaluator/internal/provider"
	"github.com/hclplay/hclplay/internal/facts"
)

// ChangesInPlace reports whether the real provider was seen to change a top-level argument without a replacement.
func (w *World) ChangesInPlace(t *provider.Type, argument string) bool {
	spec, ok := w.specOf(t)
	if !ok {
		return false
	}
	f := spec.Facts.Body.Field(argument)
	return f != nil && f.Is(facts.Probed) && !f.Is(facts.Replace)
}
