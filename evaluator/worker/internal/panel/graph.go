package panel

import (
	"cmp"
	"slices"

	"github.com/hclplay/hclplay/evaluator/internal/plan"
	"github.com/hclplay/hclplay/evaluator/worker/internal/show"
)

// A Graph is the references between declarations, for the page to lay out.
type Graph struct {
	Nodes []GraphNode `json:"nodes"`
	Edges []GraphEdge `json:"edges"`
	// Omitted counts the nodes that there was no room for.
	Omitted int `json:"omitted"`
}

// A GraphNode is a plan.GraphNode as the page takes it.
type GraphNode struct {
	Address string      `json:"address"`
	Kind    plan.Kind   `json:"kind"`
	Status  plan.Status `json:"status"`
	Unknown bool        `json:"unknown"`
	InCycle bool        `json:"inCycle"`
	Place   *show.Place `json:"place,omitempty"`
}

// A GraphEdge is a plan.GraphEdge as the page takes it.
type GraphEdge struct {
	From    int  `json:"from"`
	To      int  `json:"to"`
	Unknown bool `json:"unknown"`
	InCycle bool `json:"inCycle"`
}

// mostNodes is about what can be read, and be laid out without holding up the page.
const mostNodes = 120

// References returns the graph as it is at plan time, when values can be unknown.
func References(c *show.Cycle) Graph {
	out := Graph{Nodes: []GraphNode{}, Edges: []GraphEdge{}}
	if c.Planned == nil {
		return out
	}
	g := c.Planned.Graph()
	position := map[int]int{}
	for _, i := range mostTelling(g) {
		n := g.Nodes[i]
		position[i] = len(out.Nodes)
		address := cmp.Or(n.Address, show.OneLine(show.Source(c.Given.Files[n.Range.Filename], n.Range)))
		out.Nodes = append(out.Nodes, GraphNode{show.Cut(address, 70), n.Kind, n.Status, n.Unknown, n.InCycle, c.Place(n.Range)})
	}
	for _, e := range g.Edges {
		from, hasFrom := position[e.From]
		if to, hasTo := position[e.To]; hasFrom && hasTo {
			out.Edges = append(out.Edges, GraphEdge{from, to, e.Unknown, e.InCycle})
		}
	}
	out.Omitted = len(g.Nodes) - len(out.Nodes)
	return out
}

// mostTelling returns the indexes of the nodes to draw, in order.
func mostTelling(g plan.Graph) []int {
	rank := func(n plan.GraphNode) int {
		return slices.Index([]bool{n.InCycle, n.Status == plan.Failed, n.Kind == plan.KindResource, n.Unknown, true}, true)
	}
	indexes := make([]int, len(g.Nodes))
	for i := range indexes {
		indexes[i] = i
	}
	slices.SortStableFunc(indexes, func(a, b int) int { return cmp.Compare(rank(g.Nodes[a]), rank(g.Nodes[b])) })
	indexes = indexes[:min(len(indexes), mostNodes)]
	slices.Sort(indexes)
	return indexes
}
