package lesson

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/chance"
	"github.com/hclplay/hclplay/evaluator/internal/diag"
	"github.com/hclplay/hclplay/evaluator/internal/disk"
	"github.com/hclplay/hclplay/evaluator/internal/run"
	"github.com/hclplay/hclplay/evaluator/internal/scenario"
	"github.com/hclplay/hclplay/evaluator/internal/value"
)

// A trial is the grading of one piece of work. Each run is prepared, has its cycle, and is judged.
type trial struct {
	*Grader
	grade *Grade
	// index is that of the run under way, and variables are its values by name.
	index     int
	variables map[string]cty.Value
	// outputs are those of the runs so far, as run.NAME. A run with an error has none.
	outputs map[string]cty.Value
	// shown has a cycle for each run so far, with its variables written out.
	shown []scenario.Cycle
}

func (t *trial) run() *runBlock { return t.checks.runs[t.index] }
func (t *trial) check() *Check  { return &t.grade.Checks[t.index] }

// prepare returns the values of the next run's variables, or false if it cannot run.
func (t *trial) prepare(c scenario.Cycle) (map[string]cty.Value, bool) {
	t.env.Disk = disk.New(t.Start.Root)
	t.env.Disk.Lay(nil, c.Files)
	t.env.Enter(chance.Place{Seed: t.Start.SeedOrDefault(), Cycle: t.index, Address: ChecksFile})
	s := scope{t.evaluator, t.planning, maps.Clone(t.outputs)}
	t.variables = map[string]cty.Value{}
	for i, v := range slices.Concat(t.checks.variables, t.run().variables) {
		given, diags := s.evaluate(v.Expr)
		if !diags.HasErrors() && !value.Known(given) {
			diags = hcl.Diagnostics{diag.Error(v.Range, "Reference to unknown value", "The value that this check gives var.%s is not known until an apply.", v.Name)}
		}
		if diags.HasErrors() {
			if diags[0].Summary != unavailable { // that is the fault of a run before
				t.fail(errorAt(v.Range.Start.Line, diags[0]))
			}
			return nil, false
		}
		// A run's variables see the file's, and not each other.
		if t.variables[v.Name] = given; i < len(t.checks.variables) {
			s.values["var."+v.Name] = given
		}
	}
	return t.variables, true
}

// judge holds the run under way to what its cycle did, and reports whether there is any point in the next one.
// Unlike the real tool it goes on after a plan that fails, so that a student sees which inputs work.
func (t *trial) judge(c *run.Cycle) (goOn bool) {
	if !c.Parsed {
		t.grade.Unparsed = true
		return false
	}
	check, r := t.check(), t.run()
	check.Status = Passed
	t.shown = append(t.shown, t.withVariables(c))
	t.listInputs(c)
	s := scope{t.evaluator, t.planning, maps.Clone(t.outputs)}
	for name, v := range t.variables {
		s.values["var."+name] = v
	}
	t.outputs["run."+r.name] = cty.NilVal
	sound := t.judgeErrors(c)
	if sound {
		if c.Applied != nil {
			s.functions = t.applying
		}
		t.env.Disk, t.env.Now = c.Last().Disk, c.Now
		t.outputs["run."+r.name] = s.addCode(c.Last())
		s.addPlan(c.Plan)
		for _, a := range r.asserts {
			t.assert(s, a, c)
		}
		t.judgeExpectations(s, c)
	}
	if check.Status == Failed {
		check.Cycles = t.cyclesShowing()
	}
	t.index++
	return sound || r.action == scenario.Plan
}

func (t *trial) fail(f Failure) {
	check := t.check()
	check.Status = Failed
	if !slices.ContainsFunc(check.Failures, func(other Failure) bool {
		return other.Condition == "" && f.Detail == other.Detail && f.Message == other.Message
	}) {
		check.Failures = append(check.Failures, f)
	}
}

func (t *trial) note(text string) {
	if !slices.Contains(t.grade.Notes, text) {
		t.grade.Notes = append(t.grade.Notes, text)
	}
}

func (t *trial) listInputs(c *run.Cycle) {
	check := t.check()
	for _, name := range slices.Sorted(maps.Keys(t.variables)) {
		declared := c.Config.Root.Variable(name) != nil
		if declared || !t.helpers[name] {
			check.Inputs = append(check.Inputs, named("var."+name, t.variables[name]))
		}
		if !declared && !t.helpers[name] {
			t.note("The checks give a value to var." + name + ", which your code does not declare.")
		}
	}
	for _, a := range t.run().answers {
		check.Inputs = append(check.Inputs, a.input())
	}
}

// variablesFile holds a run's variables where its cycle is shown. The run itself is given them as they are,
// since a file cannot say that something is a set, or sensitive.
const variablesFile = "this-check.tfvars"

func (t *trial) withVariables(c *run.Cycle) scenario.Cycle {
	shown, file := c.Given.Clone(), hclwrite.NewEmptyFile()
	for _, name := range slices.Sorted(maps.Keys(t.variables)) {
		if c.Config.Root.Variable(name) != nil {
			file.Body().SetAttributeValue(name, value.Bare(t.variables[name]))
			shown.Var = slices.DeleteFunc(shown.Var, func(flag string) bool { return strings.HasPrefix(flag, name+"=") })
		}
	}
	if text := string(file.Bytes()); text != "" {
		shown.Files[t.inRoot(variablesFile)], shown.VarFile = text, append(shown.VarFile, variablesFile)
	}
	return shown
}

// cyclesShowing returns the cycles that show the run under way in the playground.
func (t *trial) cyclesShowing() []scenario.Cycle {
	before := t.shown[:t.index]
	// A plan before an apply is kept, since generated values depend on their cycle's number.
	for len(before) > 0 && before[len(before)-1].Action == scenario.Plan {
		before = before[:len(before)-1]
	}
	return slices.Concat(history(t.Start), before, t.shown[t.index:])
}

func (t *trial) finish() *Grade {
	t.grade.Passed = !slices.ContainsFunc(t.grade.Checks, func(c Check) bool { return c.Status != Passed })
	t.grade.Cycles = slices.Concat(history(t.Start), t.shown)
	return t.grade
}
