package budget

import "github.com/hclplay/hclplay/evaluator/internal/value"

// The planner's own work, and writing out its results, count against the scenario alone: they grow with what a
// block makes, so a block that is large and no runaway must not be refused for them. Their costs are also set so
// that a step keeps at most about a byte of memory.

// atOnce bounds one piece of such work, which cannot be interrupted.
const atOnce = RunSteps / 3

// Charge counts work that is about to be done, and reports whether the scenario can afford it. If not, the meter is
// exhausted. It needs no Attempt.
func (m *Meter) Charge(steps float64) bool {
	if steps > float64(m.runEnd-m.spent) {
		m.Exhaust()
		return false
	}
	m.spent, m.nodeEnd = m.spent+int64(steps), min(m.nodeEnd+int64(steps), m.runEnd)
	return !m.stopped()
}

// Afford is Charge within an Attempt, which it abandons if the work is too much.
func (m *Meter) Afford(steps float64) {
	if steps > float64(min(atOnce, m.runEnd-m.spent)) || !m.Charge(steps) {
		m.TooLong()
	}
}

// Exhaust leaves nothing for the rest of the run.
func (m *Meter) Exhaust() {
	m.runEnd, m.nodeEnd = m.spent, m.spent
	m.overruns++
}

// Writing returns the cost of writing a value out in a plan, a state and their JSON.
func Writing(s value.Survey) float64 {
	const perElement, perIndent, copies = 100, 8, 3
	return float64(s.Weight)*float64(perElement+perIndent*s.Depth) + float64(copies*s.Digits)
}

// A Forecast watches work that is repeated, so that what would exhaust the scenario is refused long before it does.
// It compares with the whole limit, not with what is left, so that cached work is judged as fresh work is.
type Forecast struct {
	meter                 *Meter
	start, last, cheapest int64
	done, all             int
}

// Forecast starts to watch work that is to be done so many times.
func (m *Meter) Forecast(times int) Forecast {
	return Forecast{meter: m, start: m.spent, last: m.spent, cheapest: RunSteps, all: times}
}

// Hopeless notes that the work has been done once more, and reports whether all of it would pass the limit even
// if each time were as cheap as the cheapest so far.
func (f *Forecast) Hopeless() bool {
	const sample = NodeSteps / 4
	f.done, f.cheapest, f.last = f.done+1, min(f.cheapest, f.meter.spent-f.last), f.meter.spent
	return f.done > 1 && f.last-f.start > sample && f.cheapest*int64(f.all) > RunSteps
}
