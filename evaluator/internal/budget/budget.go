// Package budget bounds the work of a run, so that any text gets an answer or a diagnostic in time.
package budget

import (
	"context"

	"github.com/hashicorp/hcl/v2"
)

// The limits. docs/limits.md explains them to users.
const (
	// SourceBytes bounds the files of one cycle, together.
	SourceBytes = 16 << 20
	// Files bounds the files of one cycle.
	Files = 5000
	// Cycles bounds the cycles of a scenario.
	Cycles = 200
	// Tokens bounds the code that one cycle parses; see syntax.Tokens.
	Tokens = 2_000_000
	// TemplateLines bounds a run of literal text in a template.
	TemplateLines = 30_000
	// TemplateBytes is the size past which such a run is allowed fewer lines, in proportion.
	TemplateBytes = 1_000_000
	// Nesting bounds brackets, templates and chains of operators in source, calls of modules, and the depth of a value.
	Nesting = 150
	// Declarations bounds the blocks and locals of one cycle, counting a module once for each call.
	Declarations = 50_000
	// Cells bounds them again, counting a module once for each of its instances.
	Cells = 500_000
	// Instances bounds the resource and module instances of one cycle.
	Instances = 20_000
	// Weight bounds one value; see value.Survey.
	Weight = 500_000
	// PlanWeight bounds the values of a whole plan, whose text and JSON spell out all that they share.
	PlanWeight = 4 * Weight
	// Exponent bounds a number's decimal exponent, either way.
	Exponent = 4000
	// Diagnostics bounds the errors and warnings that a cycle reports.
	Diagnostics = 5000
	// NodeSteps bounds the work of the expressions of one declaration in one instance of its module.
	NodeSteps = 30_000_000
	// RunSteps bounds the work for a whole scenario.
	RunSteps = 1_500_000_000
	// KeptSteps bounds the part of that whose results stay in memory; see Meter.Charge.
	KeptSteps = 600_000_000
)

// ExpressionSteps is the cost of evaluating one small expression. A step is about 50 ns in wasm.
const ExpressionSteps = 40

// Exceeded is what a Meter panics with. go-cty turns a panic inside a function into an error, which
// try() would swallow, so the meter also remembers it and panics again whenever it is next used.
type Exceeded struct {
	Summary, Detail string
	// Range is the innermost expression that was being evaluated, once one has claimed it.
	Range *hcl.Range
}

func (e *Exceeded) Error() string { return e.Summary + ": " + e.Detail }

// A Meter counts the steps of one run at a time.
type Meter struct {
	ctx       context.Context
	spent     int64
	kept      int64
	runEnd    int64
	nodeEnd   int64
	nextCheck int64
	exceeded  *Exceeded
	overruns  int
	// wasted counts the steps of attempts that were abandoned.
	wasted int64
}

// NewMeter returns a meter that is ready for a run.
func NewMeter() *Meter {
	m := &Meter{}
	m.Reset(context.Background())
	return m
}

// Reset starts a new run, which ends early if ctx does.
func (m *Meter) Reset(ctx context.Context) {
	*m = Meter{ctx: ctx, runEnd: RunSteps, nodeEnd: NodeSteps}
}

// Spent returns the steps taken since Reset.
func (m *Meter) Spent() int64 { return m.spent }

// Cancelled reports whether the run's context has ended.
func (m *Meter) Cancelled() bool { return m.ctx.Err() != nil }

// Overruns counts the limits that have been passed since Reset.
func (m *Meter) Overruns() int { return m.overruns }

// A Cost is what some work took: its steps, and how many of those count towards KeptSteps.
type Cost struct{ Steps, Kept int64 }

// Mark returns the cost of the run so far.
func (m *Meter) Mark() Cost { return Cost{m.spent, m.kept} }

// Since returns the cost of the work done since a mark.
func (m *Meter) Since(before Cost) Cost { return Cost{m.spent - before.Steps, m.kept - before.Kept} }

// Fits reports whether a scenario could afford the work so many times.
func (c Cost) Fits(times int) bool {
	return c.Steps*int64(times) <= RunSteps && c.Kept*int64(times) <= KeptSteps
}

// Replay charges again for cached work, if the run can still afford it.
func (m *Meter) Replay(c Cost) bool {
	if m.spent+c.Steps > m.runEnd || m.kept+c.Kept > KeptSteps {
		return false
	}
	m.spent, m.kept = m.spent+c.Steps, m.kept+c.Kept
	return !m.stopped()
}

// Attempt runs one node's work, and returns the limit that it passed, if it did.
func (m *Meter) Attempt(work func()) (exceeded *Exceeded) {
	start := m.spent
	m.nodeEnd = min(start+NodeSteps, m.runEnd)
	defer func() {
		if exceeded, m.exceeded = m.exceeded, nil; exceeded != nil {
			m.overruns++
			if m.wasted += m.spent - start; m.wasted > NodeSteps {
				m.Curb()
			}
			_ = recover()
		}
	}()
	work()
	return nil
}

// Spend charges for work that is about to be done.
func (m *Meter) Spend(steps int) {
	m.spent += int64(min(steps, NodeSteps+1))
	if m.exceeded != nil {
		panic(m.exceeded)
	}
	if m.spent > m.nodeEnd {
		m.spent = m.nodeEnd
		m.TooLong()
	}
	if m.stopped() {
		m.Refuse("Evaluation stopped", "The run was cancelled.")
	}
}

// stopped asks now and then whether the run's context has ended, and if so leaves nothing for the rest.
func (m *Meter) stopped() bool {
	const interval = 100_000
	if m.spent < m.nextCheck {
		return false
	}
	if m.ctx.Err() != nil {
		m.Exhaust()
		return true
	}
	m.nextCheck = m.spent + interval
	return false
}

// Curb is for after a runaway. It leaves enough to show the other values, but not to run away a second time.
func (m *Meter) Curb() {
	m.runEnd = min(m.runEnd, m.spent+NodeSteps/4)
	m.overruns++
}

// TooLong refuses work that needs too many steps.
func (m *Meter) TooLong() {
	m.Curb()
	m.Refuse("Evaluation takes too long", "This needs more steps than the playground allows. The real tool has no such limit.")
}

// Refuse abandons the current node.
func (m *Meter) Refuse(summary, detail string) {
	if m.exceeded == nil {
		m.exceeded = &Exceeded{Summary: summary, Detail: detail}
	}
	panic(m.exceeded)
}

// Blame names the expression responsible, if a limit has been passed and no inner one has been named.
func (m *Meter) Blame(culprit hcl.Expression) {
	if m.exceeded != nil && m.exceeded.Range == nil {
		m.exceeded.Range = culprit.Range().Ptr()
	}
}
