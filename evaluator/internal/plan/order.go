package plan

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/hclplay/hclplay/evaluator/internal/diag"
)

// components calls found with each strongly connected component of a graph, every one after those
// that it depends on. It is Tarjan's algorithm with a stack of its own, since a chain can be very long.
func components(size int, dependencies func(int) []int, found func([]int)) {
	type frame struct {
		id   int
		deps []int
	}
	const done = 1 << 30
	number, low := make([]int, size), make([]int, size)
	var open []int
	var stack []frame
	count := 0
	enter := func(id int) {
		count++
		number[id], low[id] = count, count
		open, stack = append(open, id), append(stack, frame{id, dependencies(id)})
	}
	for start := range size {
		if number[start] == 0 {
			enter(start)
		}
		for len(stack) > 0 {
			top := &stack[len(stack)-1]
			if len(top.deps) > 0 {
				if dep := top.deps[0]; number[dep] == 0 {
					enter(dep)
				} else {
					low[top.id], top.deps = min(low[top.id], low[dep]), top.deps[1:]
				}
				continue
			}
			id := top.id
			stack = stack[:len(stack)-1]
			if low[id] == number[id] {
				first := len(open) - 1
				for open[first] != id {
					first--
				}
				for _, member := range open[first:] {
					low[member] = done
				}
				found(open[first:])
				open = open[:first]
			}
		}
	}
}

// sortGraph orders the nodes, and reports reference cycles.
func (c *cycle) sortGraph() {
	g := c.graph
	cycles := 0
	components(len(g.nodes), func(id int) []int {
		ids := make([]int, len(g.nodes[id].deps))
		for i, dep := range g.nodes[id].deps {
			ids[i] = dep.id
		}
		return ids
	}, func(ids []int) {
		for _, id := range ids {
			g.order = append(g.order, g.nodes[id])
		}
		if len(ids) > 1 {
			cycles++
			c.reportCycle(g.order[len(g.order)-len(ids):], cycles)
		}
	})
	g.putCheckDataLast()
}

// putCheckDataLast lets a check's data source see what every resource has done (see check-data-is-read-last.txtar).
func (g *graph) putCheckDataLast() {
	if !slices.ContainsFunc(g.resources, (*node).isCheckData) {
		return
	}
	late := make([]int, len(g.nodes))
	for _, n := range g.order {
		if n.isCheckData() || slices.ContainsFunc(n.deps, func(dep *node) bool { return late[dep.id] > 0 }) {
			late[n.id] = 1
		}
	}
	slices.SortStableFunc(g.order, func(a, b *node) int { return late[a.id] - late[b.id] })
}

func (c *cycle) reportCycle(members []*node, number int) {
	var names []string
	for _, n := range members {
		n.inCycle = number
		names = append(names, strings.TrimSuffix(n.address(), " result"))
	}
	slices.Sort(names)
	// The real error has no place, which the recordings hold us to; the warning gives the editor one.
	first := members[0]
	problems := &c.diags
	if first.kind == KindScratch {
		problems = &first.problems
	}
	problems.Error(diag.Nowhere, "Cycle: "+strings.Join(slices.Compact(names), ", "),
		"Each of these needs the next before it can be evaluated, and the last needs the first. "+
			"Every reference counts, even one in a branch that is not taken.")
	problems.Add(diag.Warning(first.decl.Range, "Part of a reference cycle", "%s depends on itself, through %s.", first.address(), members[1].address()))
}

// A resourceSet has a bit for each of graph.resources.
type resourceSet []uint64

func (s *resourceSet) add(n *node) {
	*s = append(*s, make(resourceSet, max(0, n.number/64+1-len(*s)))...)
	(*s)[n.number/64] |= 1 << (n.number % 64)
}

func (s *resourceSet) addAll(other resourceSet) {
	*s = append(*s, make(resourceSet, max(0, len(other)-len(*s)))...)
	for i, word := range other {
		(*s)[i] |= word
	}
}

func (g *graph) members(s resourceSet) []*node {
	var nodes []*node
	for i, word := range s {
		for ; word != 0; word &= word - 1 {
			nodes = append(nodes, g.resources[i*64+bits.TrailingZeros64(word)])
		}
	}
	return nodes
}

// findUpstream finds the resources that each node depends on, and spreads create_before_destroy to them.
func (c *cycle) findUpstream() {
	g := c.graph
	slices.SortFunc(g.resources, func(a, b *node) int { return strings.Compare(a.address(), b.address()) })
	for i, n := range g.resources {
		n.number = i
	}
	var spread resourceSet
	for _, n := range g.order {
		for _, dep := range n.deps {
			n.upstream.addAll(dep.upstream)
			if dep.kind == KindResource {
				n.upstream.add(dep)
			}
		}
		if n.kind == KindResource && n.resource.CreateBeforeDestroy {
			spread.add(n)
			spread.addAll(n.upstream)
		}
	}
	for _, n := range g.members(spread) {
		n.createBeforeDestroy = true
	}
}
