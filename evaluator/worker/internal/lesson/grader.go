package lesson

import (
	"context"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/config"
	"github.com/hclplay/hclplay/evaluator/internal/engine"
	"github.com/hclplay/hclplay/evaluator/internal/run"
	"github.com/hclplay/hclplay/evaluator/internal/scenario"
)

// An Exercise is what a student's work is held to. Of that work only the last cycle's files count: the engine,
// the seed, the cycles before and the cloud are the start's, so that changing them passes no check.
type Exercise struct {
	Start  scenario.Scenario `json:"start"`
	Checks string            `json:"checks"`
	// OwnCloud is true if the cloud's files are the student's to write.
	OwnCloud bool `json:"ownCloud"`
}

// Needs names the assets that grading some work may read.
func (x Exercise) Needs(work scenario.Scenario) []string {
	all := x.Start
	all.Cycles = append(slices.Clip(all.Cycles), last(work), scenario.Cycle{Files: map[string]string{ChecksFile: x.Checks}})
	return run.Needs(all)
}

func last(s scenario.Scenario) scenario.Cycle {
	if len(s.Cycles) == 0 {
		return scenario.Cycle{}
	}
	return s.Cycles[len(s.Cycles)-1]
}

func history(s scenario.Scenario) []scenario.Cycle {
	return slices.Clip(s.Cycles[:max(len(s.Cycles)-1, 0)])
}

// A Grader grades work on one exercise, and evaluates only what has changed since the last time.
type Grader struct {
	Exercise
	*evaluator
	checks *checks
	runner *run.Runner
	// helpers are the variables that only the checks use, as for the value that they want.
	helpers map[string]bool
}

// NewGrader returns the grader of an exercise, or the faults in its checks as hcl.Diagnostics.
func NewGrader(x Exercise, assets fs.FS) (*Grader, error) {
	if err := x.Start.Check(); err != nil {
		return nil, err
	}
	g := &Grader{Exercise: x, evaluator: newEvaluator(assets), runner: run.NewRunner(assets), helpers: map[string]bool{}}
	var diags hcl.Diagnostics
	if g.checks, diags = readChecks(x.Checks, g.evaluator); diags.HasErrors() {
		return nil, diags
	}
	noSource := func(*config.Config, *config.Tree, hcl.Expression) (cty.Value, hcl.Diagnostics) {
		return cty.DynamicVal, nil
	}
	start := config.NewLoader(g.env.Parser).Load(last(x.Start).Files, x.Start.Root, noSource).Root
	for _, r := range g.checks.runs {
		for _, v := range slices.Concat(g.checks.variables, r.variables) {
			if _, seen := g.helpers[v.Name]; !seen {
				g.helpers[v.Name] = start.Variable(v.Name) == nil && g.checks.refersToVariable(v.Name)
			}
		}
	}
	return g, nil
}

// Grade runs the checks on some work. An error means that its files are not those of a valid scenario.
func (g *Grader) Grade(ctx context.Context, work scenario.Scenario) (*Grade, error) {
	g.env.Parser.Meter.Reset(ctx)
	s := g.scenarioOf(work)
	t := &trial{Grader: g, grade: &Grade{Notes: g.notesOn(work)}, outputs: map[string]cty.Value{}}
	for _, r := range g.checks.runs {
		t.grade.Checks = append(t.grade.Checks, Check{
			Title: strings.ReplaceAll(r.name, "_", " "), Line: r.at.Start.Line, Status: Skipped, Inputs: []NamedValue{}, Failures: []Failure{},
		})
	}
	first := len(history(g.Start))
	result, err := g.runner.RunWith(ctx, s, func(done []*run.Cycle) (map[string]cty.Value, bool) {
		if len(done) < first {
			return nil, true
		}
		if len(done) > first && !t.judge(done[len(done)-1]) {
			return nil, false
		}
		return t.prepare(s.Cycles[len(done)])
	})
	if err != nil {
		return nil, err
	}
	if len(result.Cycles) == len(s.Cycles) {
		t.judge(result.Cycles[len(s.Cycles)-1])
	}
	return t.finish(), nil
}

// scenarioOf returns the lesson's history, and then a cycle of the student's files for each run.
func (g *Grader) scenarioOf(work scenario.Scenario) scenario.Scenario {
	s, given, files := g.Start, last(g.Start), map[string]string{}
	maps.Copy(files, last(work).Files)
	delete(files, g.inRoot(answersFile))
	if !g.OwnCloud {
		maps.DeleteFunc(files, func(name, _ string) bool { return isCloud(name) })
		maps.Copy(files, cloudOf(given.Files))
	}
	s.Cycles, s.View = history(s), nil
	for _, r := range g.checks.runs {
		s.Cycles = append(s.Cycles, scenario.Cycle{
			Action: r.action, Files: g.answered(files, r), Replace: r.replace, Target: r.target,
			Var: given.Var, VarFile: given.VarFile, Input: given.Input, Advance: given.Advance,
		})
		given.Advance = ""
	}
	return s
}

func (g *Grader) inRoot(name string) string { return path.Join(g.Start.Root, name) }

// notesOn says which of the student's changes the checks take no notice of.
func (g *Grader) notesOn(work scenario.Scenario) []string {
	notes := []string{}
	own, _ := engine.Named(g.Start.Engine)
	if chosen, _ := engine.Named(work.Engine); chosen != own {
		notes = append(notes, "The checks run on "+own.String()+", whichever engine you choose.")
	}
	same := func(a, b scenario.Cycle) bool { return a.Action == b.Action && maps.Equal(a.Files, b.Files) }
	if !slices.EqualFunc(history(work), history(g.Start), same) {
		notes = append(notes, "Only your last cycle is checked. What comes before it is always as the lesson gave it.")
	}
	if !g.OwnCloud && !maps.Equal(cloudOf(last(work).Files), cloudOf(last(g.Start).Files)) {
		notes = append(notes, "The checks use the lesson's cloud.hcl, not yours: the task is to mend the code.")
	}
	if mine, given := last(work), last(g.Start); !slices.Equal(slices.Concat(mine.Replace, mine.Target), slices.Concat(given.Replace, given.Target)) {
		notes = append(notes, "The checks take no notice of your -replace and -target options.")
	}
	return notes
}
