package plan

import (
	"slices"
	"strings"

	"github.com/hclplay/hclplay/evaluator/internal/diag"
)

// A sequence is the graph that the real tools make of a plan in order to apply it. It decides what an
// apply leaves out, what a failure holds up, and whether the changes can be put in any order at all.
type sequence struct {
	// steps begins with one for each node, by id. For a resource that is the step which counts its instances.
	steps []step
	// making holds the step that creates, updates, reads or only checks the instance of a change.
	making map[*Change]int
	groups map[groupKey]*group
}

type step struct {
	// waits lists the steps that must come before it.
	waits []int
	// change is nil for a node's step, and for one that only joins others.
	change *Change
	// ends is true of the step that destroys or forgets a change's old object.
	ends bool
	// createsFirst is true where create_before_destroy holds: an end then comes after the makings that it is tied to.
	createsFirst bool
	// absent is true if it is pruned, or if no target needs it.
	absent bool
}

func (q *sequence) add(s step) int {
	q.steps = append(q.steps, s)
	return len(q.steps) - 1
}

func (q *sequence) wait(later, earlier int) {
	q.steps[later].waits = append(q.steps[later].waits, earlier)
}

// behind returns, by step, those that start picks and all that they wait for.
func (q *sequence) behind(start func(int) bool) []bool {
	reached := make([]bool, len(q.steps))
	var open []int
	enter := func(i int) {
		if !reached[i] && !q.steps[i].absent {
			reached[i], open = true, append(open, i)
		}
	}
	for i := range q.steps {
		if start(i) {
			enter(i)
		}
	}
	for len(open) > 0 {
		next := q.steps[open[len(open)-1]].waits
		open = open[:len(open)-1]
		for _, i := range next {
			enter(i)
		}
	}
	return reached
}

// inOrder visits the steps that are present, each after those that it waits for. Steps that wait for one another come together.
func (q *sequence) inOrder(visit func(together []int)) {
	components(len(q.steps), func(i int) []int {
		if q.steps[i].absent {
			return nil
		}
		return q.steps[i].waits
	}, func(together []int) {
		if !q.steps[together[0]].absent {
			visit(together)
		}
	})
}

// stepOf returns the step that stands for a node in one scope: what comes before all its makings there, if it has any.
func (q *sequence) stepOf(n *node, s *scope) int {
	if n.kind == KindResource {
		if g := q.groups[groupKey{block: n.address(), module: s.prefix, role: made}]; g != nil && !q.steps[g.before].absent {
			return g.before
		}
	}
	return n.id
}

// checkOrder reports changes that no order can satisfy. An old object keeps the dependencies and the
// create_before_destroy that it was made with, so a configuration with no reference cycle can still
// have one here (see lifecycle-create-first-cycle-from-state.txtar and check-data-in-an-awaited-module.txtar).
func (w *Walk) checkOrder(p *Plan) {
	mayCycle := func(c *Change) bool {
		return c.Action == Delete || c.Action.Replaces() || (c.Action == Read && w.resourceAt(c.Addr).isCheckData())
	}
	if !slices.ContainsFunc(p.Changes, mayCycle) {
		return
	}
	q := w.sequenceOf(p)
	q.inOrder(func(together []int) {
		if len(together) == 1 {
			return
		}
		var names []string
		cause := "The data source of a check is read after every resource, and here a resource waits for the check's whole module. " +
			"Refer to one of the module's outputs instead, or move the check out of the module."
		for _, i := range together {
			switch s := q.steps[i]; {
			case s.ends:
				names = append(names, s.change.Addr.Static()+" (destroy)")
				cause = "An old object is destroyed in the order of the dependencies and the create_before_destroy that it was made with, " +
					"which here go against those of the new configuration. Give all of them create_before_destroy, or make the changes in separate applies."
			case s.change != nil:
				names = append(names, s.change.Addr.Static())
			}
		}
		slices.Sort(names)
		w.diags.Error(diag.Nowhere, "Cycle: "+strings.Join(slices.Compact(names), ", "), "These changes each have to wait for another. %s", cause)
	})
}
