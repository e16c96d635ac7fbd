package budget

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/value"
)

// The planner's own work, and writing out its results, count against the scenario alone: they grow with what a
// block makes, so a block that is large and no runaway must not be refused for them. What they make stays in
// memory, at about a byte a step, so they have a limit of their own as well.

// atOnce bounds one piece of such work, which cannot be interrupted.
const atOnce = KeptSteps / 3

// Charge counts work that is about to be done, and reports whether the scenario can afford it. If not, the meter is
// exhausted. It needs no Attempt.
func (m *Meter) Charge(steps float64) bool {
	if steps > m.room() {
		m.Exhaust()
		return false
	}
	n := int64(steps)
	m.spent, m.kept, m.nodeEnd = m.spent+n, m.kept+n, min(m.nodeEnd+n, m.runEnd)
	return !m.stopped()
}

func (m *Meter) room() float64 { return float64(min(m.runEnd-m.spent, KeptSteps-m.kept)) }

// Afford is Charge within an Attempt, which it abandons if the work is too much.
func (m *Meter) Afford(steps float64) {
	if steps > min(atOnce, m.room()) || !m.Charge(steps) {
		m.TooLong()
	}
}

// Exhaust leaves nothing for the rest of the run.
func (m *Meter) Exhaust() {
	m.runEnd, m.nodeEnd = m.spent, m.spent
	m.overruns++
}

// Hold charges for keeping a value that took some work to make. It may be shared with others, and then took little.
func (m *Meter) Hold(v cty.Value, work Cost) {
	const worthWeighing, bytesPerElement = 10_000, 40
	if uncharged := work.Steps - work.Kept; uncharged > worthWeighing {
		m.Afford(min(float64(uncharged), Weigh(v)*bytesPerElement))
	}
}

// Writing returns the cost of writing a value out in a plan, a state and their JSON.
func Writing(s value.Survey) float64 {
	const perElement, perIndent, copies = 100, 8, 3
	return float64(s.Weight)*float64(perElement+perIndent*s.Depth) + float64(copies*s.Digits)
}

// A Forecast watches work that is repeated, so that what would exhaust the scenario is refused long before it does.
// It compares with the whole limit, not with what is left, so that cached work is judged as fresh work is.
type Forecast struct {
	meter          *Meter
	start          int64
	last, cheapest Cost
	done, all      int
}

// Forecast starts to watch work that is to be done so many times.
func (m *Meter) Forecast(times int) Forecast {
	return Forecast{meter: m, start: m.spent, last: m.Mark(), cheapest: Cost{RunSteps, KeptSteps}, all: times}
}

// Hopeless notes that the work has been done once more, and reports whether all of it would pass a limit even
// if each time were as cheap as the cheapest so far.
func (f *Forecast) Hopeless() bool {
	const sample = NodeSteps / 4
	once := f.meter.Since(f.last)
	f.done, f.last = f.done+1, f.meter.Mark()
	f.cheapest = Cost{min(f.cheapest.Steps, once.Steps), min(f.cheapest.Kept, once.Kept)}
	return f.done > 1 && f.last.Steps-f.start > sample && !f.cheapest.Fits(f.all)
}
