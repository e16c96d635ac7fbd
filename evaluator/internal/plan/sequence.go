package plan

import (
	"slices"
	"strings"

	"github.com/hclplay/hclplay/evaluator/internal/diag"
	"github.com/hclplay/hclplay/evaluator/internal/engine"
	"github.com/hclplay/hclplay/evaluator/internal/state"
)

// A step is half of the changes to one block: making its new objects, or ending its old ones.
type step struct {
	block string
	ends  bool
	// last is true of an end that create_before_destroy puts after the makings that it is tied to.
	last bool
}

// A sequence is the order that an apply must keep among its steps.
type sequence struct {
	steps   []step
	numbers map[step]int
	// after lists, for each step, those that must come before it.
	after [][]int
}

func (q *sequence) add(s step) {
	if _, known := q.numbers[s]; !known {
		q.numbers[s], q.steps, q.after = len(q.steps), append(q.steps, s), append(q.after, nil)
	}
}

// order puts one step after another, if the plan has both.
func (q *sequence) order(earlier, later step) {
	first, hasFirst := q.numbers[earlier]
	second, hasSecond := q.numbers[later]
	if earlier.last && !later.ends {
		first, second = second, first
	}
	if hasFirst && hasSecond && first != second && !slices.Contains(q.after[second], first) {
		q.after[second] = append(q.after[second], first)
	}
}

// checkOrder reports changes that no order can satisfy. An old object keeps the dependencies and the
// create_before_destroy that it was made with, so a configuration with no reference cycle can still
// have one here (see lifecycle-create-first-cycle-from-state.txtar).
func (w *Walk) checkOrder(changes []*Change) {
	if !slices.ContainsFunc(changes, func(c *Change) bool { return c.Action == Delete || c.Action.Replaces() }) {
		return
	}
	q := &sequence{numbers: map[step]int{}}
	for _, change := range changes {
		for _, s := range w.stepsOf(change) {
			q.add(s)
		}
	}
	for _, change := range changes {
		w.tie(q, change)
	}
	components(len(q.steps), func(i int) []int { return q.after[i] }, func(members []int) {
		if len(members) == 1 {
			return
		}
		var names []string
		for _, i := range members {
			names = append(names, q.steps[i].block+map[bool]string{true: " (destroy)"}[q.steps[i].ends])
		}
		slices.Sort(names)
		w.diags.Error(diag.Nowhere, "Cycle: "+strings.Join(names, ", "),
			"These changes each have to wait for another. An old object is destroyed in the order of the dependencies and the "+
				"create_before_destroy that it was made with, which here go against those of the new configuration. "+
				"Give all of them create_before_destroy, or make the changes in separate applies.")
	})
}

func (w *Walk) oldObject(c *Change) *state.Object {
	return w.prior.state.Objects[(&state.Object{Addr: c.Addr, Deposed: c.Deposed}).ID()]
}

// stepsOf returns a change's making, if it has one, and then its end.
func (w *Walk) stepsOf(c *Change) []step {
	making := step{block: c.Addr.Static()}
	switch old := w.oldObject(c); {
	case c.Action == Create, c.Action == Update, c.Action == Read:
		return []step{making}
	case c.Action.Replaces():
		return []step{making, {making.block, true, c.Action == CreateThenDelete}}
	case c.Action == Delete && old != nil:
		return []step{{making.block, true, old.CreateBeforeDestroy || c.Deposed != ""}}
	case c.Action == Forget && w.engine.Has(engine.OrderedForget):
		return []step{{block: making.block, ends: true}}
	default:
		return nil
	}
}

// tie orders a change's steps against each other, and against those of what it depends or depended on.
func (w *Walk) tie(q *sequence, c *Change) {
	steps := w.stepsOf(c)
	if len(steps) == 0 {
		return
	}
	var needs []string
	if old := w.oldObject(c); old != nil {
		needs = slices.Clip(old.Dependencies)
	}
	if making := steps[0]; !making.ends {
		for _, n := range w.graph.members(w.resourceAt(c.Addr).upstream) {
			q.order(step{block: n.address()}, making)
			if !c.Before.IsNull() {
				needs = append(needs, n.address())
			}
		}
	}
	if len(steps) == 2 {
		q.order(steps[1], steps[0])
	}
	for _, block := range needs {
		for _, s := range steps {
			for _, theirEnd := range []step{{block, true, false}, {block, true, true}} {
				if s.ends {
					q.order(s, theirEnd)
				} else {
					q.order(theirEnd, s)
				}
			}
			if s.ends {
				q.order(s, step{block: block})
			}
		}
	}
}
