package plan

import (
	"slices"
	"strings"

	"github.com/hclplay/hclplay/evaluator/internal/addr"
	"github.com/hclplay/hclplay/evaluator/internal/engine"
)

// A group is the steps of one block that have one role. Others wait for them, and they for others, by
// way of two joining steps, so that a thousand instances that depend on a thousand need no million ties.
type group struct {
	// Every member waits for before, and after waits for every member.
	before, after int
}

func alone(step int) group { return group{step, step} }

type groupKey struct {
	// block is a static address, and module the prefix of one instance of its module, or anyModule.
	block, module string
	role          role
	// key is set for the makings of one instance.
	key addr.Key
}

const anyModule = "*"

type role uint8

const (
	made    role = iota // every making
	changed             // those that do more than check conditions
	endedFirst
	endedLast
)

// sequenceOf returns the sequence that applies a planning walk's plan.
func (w *Walk) sequenceOf(p *Plan) *sequence {
	if w.sequence == nil {
		w.sequence = w.newSequence(p.Changes)
		if w.engine.Has(engine.PrunedApply) {
			w.prune(w.sequence)
		}
		if len(w.targets) > 0 && !p.Destroy {
			w.retarget(w.sequence)
		}
	}
	return w.sequence
}

func (w *Walk) newSequence(changes []*Change) *sequence {
	q := &sequence{steps: make([]step, len(w.graph.nodes)), making: map[*Change]int{}, groups: map[groupKey]*group{}}
	for _, c := range changes {
		if n := w.resourceAt(c.Addr); c.Action != Delete && c.Action != Forget && (c.Action != NoOp || n.resource.HasConditions()) {
			q.addMaking(c, n)
		}
	}
	for _, n := range w.graph.nodes {
		w.tieNode(q, n)
	}
	w.tieCheckData(q)
	w.spreadCreatesFirst(q)
	for _, c := range changes {
		if c.Action == Delete || c.Action == Forget || c.Action.Replaces() {
			w.addEnd(q, c)
		}
	}
	w.tieToOldObjects(q)
	return q
}

// join adds a step to a role's groups: that of its own module instance, and that of them all.
func (q *sequence) join(i int, r role, key addr.Key) {
	a := q.steps[i].change.Addr
	k := groupKey{block: a.Static(), role: r, key: key}
	for _, k.module = range [...]string{a.Module.Prefix(), anyModule} {
		if q.groups[k] == nil {
			q.groups[k] = &group{q.add(step{}), q.add(step{})}
		}
		q.wait(i, q.groups[k].before)
		q.wait(q.groups[k].after, i)
	}
}

func (q *sequence) addMaking(c *Change, n *node) {
	i := q.add(step{change: c, createsFirst: n.resource.CreateBeforeDestroy || c.Action == CreateThenDelete})
	q.making[c] = i
	q.join(i, made, addr.Key{})
	if c.Addr.Key.Kind != addr.NoKey {
		q.join(i, made, c.Addr.Key)
	}
	if c.Action != NoOp && c.Action != Open {
		q.join(i, changed, addr.Key{})
	}
}

func (w *Walk) addEnd(q *sequence, c *Change) {
	last := c.Action == CreateThenDelete || c.Action == Delete && (c.Deposed != "" || w.state.Objects[c.objectID()].CreateBeforeDestroy)
	i := q.add(step{change: c, ends: true, createsFirst: last})
	switch {
	case last:
		q.join(i, endedLast, addr.Key{})
	case w.isOrdered(c):
		q.join(i, endedFirst, addr.Key{})
	}
}

func (w *Walk) isOrdered(c *Change) bool {
	return c.Action != Forget || w.engine.Has(engine.OrderedForget)
}

// tieNode makes a node's step, and the makings of a resource, wait for what the node refers to.
func (w *Walk) tieNode(q *sequence, n *node) {
	if n.kind == KindScratch || n.kind == kindImport {
		return
	}
	q.refer(n.id, n, anyModule)
	if n.kind != KindResource {
		return
	}
	for _, s := range w.scopes[n.module] {
		if ready := q.stepOf(n, s); ready != n.id {
			q.refer(ready, n, s.prefix)
			if s.prefix == n.module.prefix || !w.engine.Has(engine.ModulesFailApart) {
				q.wait(ready, n.id)
			}
		}
	}
}

// tieCheckData makes the data sources of checks wait for every managed resource.
func (w *Walk) tieCheckData(q *sequence) {
	if !slices.ContainsFunc(w.graph.resources, (*node).isCheckData) {
		return
	}
	managed := q.add(step{})
	for i, s := range q.steps {
		switch {
		case s.change == nil:
		case s.change.Addr.Resource.Mode == addr.Managed:
			q.wait(managed, i)
		case w.resourceAt(s.change.Addr).isCheckData():
			q.wait(i, managed)
		}
	}
}

// refer ties a step to a node's dependencies. Makings in different instances of one module are never tied.
func (q *sequence) refer(from int, n *node, module string) {
	resource := func(dep *node, key addr.Key) {
		k := groupKey{dep.address(), anyModule, made, key}
		// A key that is written out leads to that instance alone, if it has a step (see target-one-key-of-a-dependency.txtar).
		if key.Kind == addr.NoKey || q.groups[k] == nil {
			q.wait(from, dep.id)
			k.key = addr.Key{}
		}
		if dep.module == n.module {
			k.module = module
		}
		if g := q.groups[k]; g != nil {
			q.wait(from, g.after)
		}
	}
	for i, l := range n.links {
		if l.target != nil && l.target != n && l.target.kind == KindResource {
			resource(l.target, n.code.uses[i].Key)
		}
	}
	for _, dep := range n.deps {
		switch {
		case dep.kind == KindResource && (n.kind == kindResult || dep.isCheckData()):
			resource(dep, addr.Key{})
		case dep.kind != KindResource && dep.kind != kindImport:
			q.wait(from, dep.id)
		}
	}
}

// spreadCreatesFirst finds the makings that store create_before_destroy. Where an apply is pruned, a block
// with that setting passes it on only if it has a making itself (see lifecycle-create-first-not-stored.txtar).
func (w *Walk) spreadCreatesFirst(q *sequence) {
	for _, n := range w.graph.resources {
		q.steps[n.id].createsFirst = n.resource.CreateBeforeDestroy && !w.engine.Has(engine.PrunedApply)
	}
	for i, reached := range q.behind(func(i int) bool { return q.steps[i].createsFirst }) {
		q.steps[i].createsFirst = reached
	}
}

// tieToOldObjects orders each change against the ends of its own instance, and against the changes to
// whatever its stored object depends on.
func (w *Walk) tieToOldObjects(q *sequence) {
	ends := map[string][]int{}
	for i, s := range q.steps {
		if s.ends && w.isOrdered(s.change) {
			ends[s.change.Addr.String()] = append(ends[s.change.Addr.String()], i)
		}
	}
	if len(ends) == 0 {
		return
	}
	for i, s := range q.steps {
		if s.change == nil || !w.isOrdered(s.change) {
			continue
		}
		address := s.change.Addr.String()
		for _, end := range ends[address] {
			if !s.ends {
				q.orderEnd(alone(end), alone(i), q.steps[end].createsFirst)
			}
		}
		// A deposed object goes by the dependencies of the current one, and a new one by those of its block.
		switch current := w.state.Objects[address]; {
		case s.change.Action == NoOp || s.change.Action == Open:
		case current != nil && s.change.Action != Read:
			for _, block := range current.Dependencies {
				q.tieToOld(i, block)
			}
		case !s.ends:
			for _, n := range w.graph.members(w.resourceAt(s.change.Addr).upstream) {
				q.tieToOld(i, n.address())
			}
		}
	}
}

// orderEnd puts ends before makings, or after them under create_before_destroy.
func (q *sequence) orderEnd(ends, makings group, last bool) {
	if last {
		q.wait(ends.before, makings.after)
	} else {
		q.wait(makings.before, ends.after)
	}
}

func (q *sequence) tieToOld(i int, block string) {
	s := q.steps[i]
	k := groupKey{block: block, module: anyModule}
	if label, within := strings.CutPrefix(block, s.change.Addr.Module.Static().Prefix()); within && !strings.HasPrefix(label, "module.") {
		if label == s.change.Addr.Resource.String() {
			return
		}
		k.module = s.change.Addr.Module.Prefix()
	}
	for _, k.role = range [...]role{changed, endedFirst, endedLast} {
		switch g := q.groups[k]; {
		case g == nil, k.role == changed && !s.ends:
		case k.role == changed:
			q.orderEnd(alone(i), *g, s.createsFirst)
		case s.ends:
			q.wait(g.before, i)
		default:
			q.orderEnd(*g, alone(i), k.role == endedLast)
		}
	}
}
