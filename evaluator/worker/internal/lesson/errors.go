package lesson

import (
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/hclplay/hclplay/evaluator/internal/config"
	"github.com/hclplay/hclplay/evaluator/internal/run"
	"github.com/hclplay/hclplay/evaluator/internal/scenario"
	"github.com/hclplay/hclplay/evaluator/worker/internal/show"
)

// The summaries of conditions that do not hold. A check block's are warnings, but they fail a test.
const (
	checkFailed    = "Check block assertion failed"
	checkUndecided = "Check block assertion known after apply"
)

var violations = []string{
	"Invalid value for variable", "Resource precondition failed", "Resource postcondition failed",
	"Module output value precondition failed", checkFailed, checkUndecided,
}

// faultsOf returns the diagnostics of a cycle that fail a run, unless it expects them.
func faultsOf(c *run.Cycle) hcl.Diagnostics {
	return slices.DeleteFunc(slices.Clone(c.Diagnostics), func(d *hcl.Diagnostic) bool {
		fails := d.Severity == hcl.DiagError || d.Summary == checkFailed || d.Summary == checkUndecided && c.Action == scenario.Plan
		return !fails || d.Subject != nil && path.Base(d.Subject.Filename) == scenario.ScratchFile
	})
}

// violated returns the address in the root module whose condition a diagnostic is the failure of, or nothing.
func violated(d *hcl.Diagnostic, root *config.Tree) (address string) {
	if !slices.Contains(violations, d.Summary) {
		return ""
	}
	try := func(owner string, conditions []*config.Condition) {
		if slices.ContainsFunc(conditions, func(c *config.Condition) bool { return c.Test == d.Expression }) {
			address = owner
		}
	}
	for _, v := range root.Variables {
		try("var."+v.Name, v.Validations)
	}
	for _, o := range root.Outputs {
		try("output."+o.Name, o.Preconditions)
	}
	for _, r := range root.Resources {
		try(r.Addr.String(), slices.Concat(r.Preconditions, r.Postconditions))
	}
	for _, c := range root.Checks {
		try("check."+c.Name, c.Asserts)
	}
	return address
}

// judgeErrors fails the run for each error that it does not expect, and reports whether there was none.
func (t *trial) judgeErrors(c *run.Cycle) (sound bool) {
	r := t.run()
	for _, d := range c.Diagnostics {
		if d.Summary == "Invalid override target" && d.Subject.Filename == t.inRoot(answersFile) {
			t.note("The checks say what the cloud answers for " + show.Source(c.Given.Files[d.Subject.Filename], *d.Subject) + ", which your code does not declare.")
		}
	}
	for _, d := range faultsOf(c) {
		owner := violated(d, c.Config.Root)
		expected := slices.ContainsFunc(r.expected, func(e expectation) bool { return e.address == owner })
		if expected && (r.action == scenario.Plan || c.Plan != nil) {
			continue
		}
		f := errorAt(r.at.Start.Line, d)
		if expected {
			f.Detail += "\n\nThe check expects this, but it stops the plan, and so the apply that the check asks for."
		}
		if d.Subject != nil && d.Subject.Filename == t.inRoot(answersFile) {
			f.Line = r.lineOfAnswer(d.Subject.Start.Line)
		} else if d.Subject != nil {
			f.Place = show.PlaceIn(c.Given.Files, *d.Subject)
		}
		t.fail(f)
	}
	return t.check().Status == Passed
}

// judgeExpectations fails the run for each failure that it expects and that did not come.
func (t *trial) judgeExpectations(s scope, c *run.Cycle) {
	faults := faultsOf(c)
	for _, e := range t.run().expected {
		if _, declared := s.values[e.address]; !declared {
			t.fail(errorAt(e.at.Start.Line, s.missing(e.address, e.at)))
		} else if !slices.ContainsFunc(faults, func(d *hcl.Diagnostic) bool { return violated(d, c.Config.Root) == e.address }) {
			rule := "a condition"
			if strings.HasPrefix(e.address, "var.") {
				rule = "a validation"
			}
			t.fail(Failure{
				Message: "Missing expected failure", Detail: "This input should be refused by " + rule + " of " + e.address + ", and it was not.",
				Values: []NamedValue{}, Line: e.at.Start.Line,
			})
		}
	}
}

func errorAt(line int, d *hcl.Diagnostic) Failure {
	return Failure{Message: d.Summary, Detail: d.Detail, Values: []NamedValue{}, Line: line}
}
