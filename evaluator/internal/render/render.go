// Package render writes values, plans and diagnostics as the real tools print them.
//
// The lines of a plan's diff, and its headings, are the real tools' to the character; the paragraphs
// between them are our own. What is written for a plan.Change is kept in it, so a plan must not be
// rendered from two goroutines at once.
package render

import (
	"github.com/hclplay/hclplay/evaluator/internal/engine"
	"github.com/hclplay/hclplay/evaluator/internal/plan"
	"github.com/hclplay/hclplay/evaluator/internal/render/diff"
)

// A memo is what has been written for one change so far.
type memo struct {
	engine *engine.Engine

	text diff.Text
	// relevant spells the paths that the text of a drift was written for.
	relevant string
	// change and planned are its entries in resource_changes and in planned_values.
	change, planned string
}

func memoOf(c *plan.Change, e *engine.Engine) *memo {
	m, ok := c.Rendered.(*memo)
	if !ok || m.engine != e {
		m = &memo{engine: e}
		c.Rendered = m
	}
	return m
}
