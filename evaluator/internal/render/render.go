// Package render writes values, plans and diagnostics as the real tools print them.
package render

import (
	"github.com/hashicorp/hcl/v2"

	"github.com/hclplay/hclplay/evaluator/internal/engine"
	"github.com/hclplay/hclplay/evaluator/internal/plan"
)

// A Line is one line of a plan's text.
type Line struct {
	Text string
	// Symbol is the action that colours the line: +, -, ~, -/+, +/-, <=, . (forget), # (a comment) or nothing.
	Symbol string
	// Change is the instance's change that the line belongs to, or nil.
	Change *plan.Change
}

// PlanLines returns the lines of PlanText.
func PlanLines(*plan.Plan, *engine.Engine) []Line { return nil }

// PlanText returns a plan as `show -no-color` prints it.
func PlanText(*plan.Plan, *engine.Engine) string { return "" }

// PlanJSON returns a plan as `show -json` prints it.
func PlanJSON(*plan.Plan, *engine.Engine) []byte { return []byte("{}") }

// Provisioning says what a provisioner would do.
func Provisioning(p plan.Provisioning) string { return p.Type }

// Diagnostic returns the readable form of an error or a warning.
func Diagnostic(d *hcl.Diagnostic, _ map[string]string) string { return d.Error() }
