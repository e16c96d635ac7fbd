package plan

import (
	"maps"
	"slices"

	"github.com/hclplay/hclplay/evaluator/internal/addr"
	"github.com/hclplay/hclplay/evaluator/internal/diag"
	"github.com/hclplay/hclplay/evaluator/internal/engine"
	"github.com/hclplay/hclplay/evaluator/internal/state"
	"github.com/hclplay/hclplay/evaluator/internal/value"
)

// applier is what only an applying walk has.
type applier struct {
	// held marks the steps of the sequence that failed, or that wait for one that did.
	held []bool
	// awaitedBy is the sequence's waits turned round. It is made at the first failure.
	awaitedBy [][]int
	revived   []bool
	// destroyed is true while outputs are evaluated after a destroy; see engine.OutputsAfterDestroy.
	destroyed bool
}

// apply carries out a plan in the order of its sequence: first what is destroyed before anything is
// made, then the walk, and last what create_before_destroy keeps until its successor exists.
func (c *cycle) apply(planned *Walk, p *Plan) *Walk {
	w := c.newWalk(applying, planned)
	w.state, w.root().planned, w.sequence = planned.state.Clone(), planned.root(), planned.sequenceOf(p)
	w.held, w.revived = make([]bool, len(w.sequence.steps)), w.findRevived()
	for _, s := range w.sequence.steps {
		switch {
		case s.change == nil || s.change.Action == NoOp:
		case s.absent:
			w.warnOfAbsence(s)
		case s.change.Action == Read && s.change.Reason != ReadForCheck:
			delete(w.state.Objects, s.change.objectID()) // the old answer is gone even if the apply never gets to the new one
		}
	}
	first, last := w.sequence.ends(p.Destroy)
	for _, change := range p.Outputs {
		if change.Action == Delete {
			delete(w.state.Outputs, change.Name)
		}
	}
	w.end(first, nil)
	if p.Destroy {
		if w.destroyed = w.engine.Has(engine.OutputsAfterDestroy) && !p.Targeted; w.destroyed {
			w.visitAll()
		}
		w.scopes, w.root().planned = planned.scopes, nil
	} else {
		w.visitAll()
		w.storeOutputs()
		w.end(last, w.deposedObjects())
	}
	if !maps.Equal(w.state.Objects, c.State.Objects) || !maps.EqualFunc(w.state.Outputs, c.State.Outputs, sameOutput) {
		w.state.Serial++
	}
	return w
}

func sameOutput(a, b state.Output) bool {
	return a.Sensitive == b.Sensitive && a.Value.RawEquals(b.Value)
}

func (w *Walk) warnOfAbsence(s step) {
	at, what := diag.Nowhere, s.change.Addr.String()
	if n := w.resourceAt(s.change.Addr); n != nil {
		at = n.decl.Range
	}
	if making, replaced := w.sequence.making[s.change]; replaced && s.ends {
		if w.sequence.steps[making].absent {
			return
		}
		what = "Destroying the old " + what
	}
	w.diags.Add(diag.Warning(at, "A planned change is not applied",
		"%s is in the plan for the sake of a target, but %s leaves it out of the apply. Make it a target too.", what, w.engine))
}

// ends returns, in order, the ends that come before the walk and those that come after it.
func (q *sequence) ends(noWalk bool) (first, last []int) {
	late := make([]bool, len(q.steps))
	q.inOrder(func(together []int) {
		for _, i := range together {
			s := q.steps[i]
			late[i] = !noWalk && (s.ends && s.createsFirst || slices.ContainsFunc(s.waits, func(j int) bool { return late[j] }))
			switch {
			case !s.ends:
			case late[i] && s.change.Action != DeleteThenCreate:
				last = append(last, i)
			default:
				first = append(first, i)
			}
		}
	})
	return first, last
}

// deposedObjects returns those that the walk has displaced, by address.
func (w *Walk) deposedObjects() map[string]*state.Object {
	deposed := map[string]*state.Object{}
	w.eachCell(KindResource, func(_ *node, _ *scope, made *cell) {
		for _, in := range made.instances {
			if in.deposed != nil {
				deposed[in.deposed.Addr.String()] = in.deposed
			}
		}
	})
	return deposed
}

// end destroys or forgets the old objects of some steps.
func (w *Walk) end(steps []int, deposed map[string]*state.Object) {
	for _, i := range steps {
		change := w.sequence.steps[i].change
		object := w.state.Objects[change.objectID()]
		if change.Action == CreateThenDelete {
			object = deposed[change.objectID()]
		}
		switch {
		case w.held[i] || object == nil:
		case change.Action == Forget:
			delete(w.state.Objects, object.ID())
		case !w.destroyObject(object):
			w.hold(i)
		}
	}
}

func (w *Walk) destroyObject(object *state.Object) bool {
	if _, problems := w.destroyProvisioners(object); !w.diags.Add(problems...) {
		return false
	}
	if object.Type.Delete != nil {
		e := &evaluation{Walk: w}
		e.attempt(diag.Nowhere, func() {
			call := w.providerCall(object.Addr, w.previous.storedProviderConfig(object))
			e.reportFor(object, object.Type.Delete(call, value.Bare(object.Value)))
		})
		if !w.diags.Add(e.List...) {
			return false
		}
	}
	delete(w.state.Objects, object.ID())
	return true
}

// holdUp notes what a cell that failed, or that could not be evaluated, keeps from being applied.
func (w *Walk) holdUp(n *node, s *scope, made *cell) {
	failed := map[addr.Key]bool{}
	for _, in := range made.instances {
		if in.failed {
			failed[in.key] = true
		}
	}
	whole := len(failed) == 0 || made.overran
	if !whole {
		for _, in := range s.planned.cells[n.slot].instances {
			if i, has := w.sequence.making[in.change]; has && failed[in.key] {
				w.hold(i)
				delete(failed, in.key)
			}
		}
	}
	if whole || len(failed) > 0 {
		w.hold(w.sequence.stepOf(n, s))
	}
}

// hold marks a step and all that wait for it. An absent step holds up no step that is present.
func (w *Walk) hold(start int) {
	steps := w.sequence.steps
	if w.awaitedBy == nil {
		w.awaitedBy = make([][]int, len(steps))
		for i, s := range steps {
			for _, j := range s.waits {
				if s.absent || !steps[j].absent {
					w.awaitedBy[j] = append(w.awaitedBy[j], i)
				}
			}
		}
	}
	for open := []int{start}; len(open) > 0; {
		i := open[len(open)-1]
		if open = open[:len(open)-1]; !w.held[i] {
			w.held[i], open = true, append(open, w.awaitedBy[i]...)
		}
	}
}

// A fate is what the sequence says of one planned instance.
type fate struct{ dropped, held, createsFirst bool }

func (w *Walk) fateOf(in *instance) fate {
	if i, has := w.sequence.making[in.change]; has {
		return fate{w.sequence.steps[i].absent, w.held[i], w.sequence.steps[i].createsFirst}
	}
	return fate{}
}
