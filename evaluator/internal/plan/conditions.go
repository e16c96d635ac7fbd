package plan

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/config"
	"github.com/hclplay/hclplay/evaluator/internal/diag"
	"github.com/hclplay/hclplay/evaluator/internal/value"
)

type verdict uint8

const (
	holds verdict = iota
	violated
	undecided // not known yet
	faulty    // an error has been reported
)

// test evaluates a condition, and returns its message with the verdict.
func (e *evaluation) test(c *config.Condition, ctx *hcl.EvalContext, invalid string) (verdict, string) {
	result, testOK := e.Value("condition", c.Test, ctx)
	text, messageOK := e.Value("error_message", c.Message, ctx)
	if !testOK || !messageOK {
		return faulty, ""
	}
	result, err := value.Convert(value.Bare(result), cty.Bool)
	if err != nil || result.IsNull() {
		e.Add(diag.About(c.Test, ctx, invalid, "A condition must come out true or false."))
		return faulty, ""
	}
	text, err = value.Convert(text, cty.String)
	switch {
	case err != nil:
		e.Add(diag.About(c.Message, ctx, "Invalid error message", "An error message is a string: %s.", err))
		return faulty, ""
	case !result.IsKnown():
		return undecided, ""
	case result.True():
		return holds, ""
	case text.IsMarked():
		return violated, "The message is not shown, because it holds a sensitive or ephemeral value."
	case !text.IsKnown() || text.IsNull():
		return violated, "The condition is false, and its message has no value to show."
	default:
		return violated, strings.TrimSpace(text.AsString())
	}
}

const invalidCondition = "Invalid condition result"

// conditions checks preconditions or postconditions, and reports whether none failed.
func (e *evaluation) conditions(conditions []*config.Condition, ctx *hcl.EvalContext, summary string) bool {
	failed := e.mark()
	for _, c := range conditions {
		if v, message := e.test(c, ctx, invalidCondition); v == violated && (e.phase != validating || e.node.kind == KindOutput) {
			e.Add(diag.About(c.Test, ctx, summary, "%s", message))
		}
	}
	return !failed()
}

func (e *evaluation) checkBlock() {
	ctx := e.context(false, cty.NilVal)
	for _, c := range e.node.check.Asserts {
		v, message := e.test(c, ctx, invalidCondition)
		e.soften(func() {
			switch {
			case e.phase == validating:
			case v == violated:
				e.Add(diag.About(c.Test, ctx, "Check block assertion failed", "%s", message))
			case v == undecided:
				e.Add(diag.About(c.Test, ctx, "Check block assertion known after apply", "The condition depends on a value that is not known yet."))
			}
		})
	}
}
