// Package panel computes the page's panels, a file for each.
package panel

import (
	"iter"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/value"
	"github.com/hclplay/hclplay/evaluator/worker/internal/show"
)

// Rows is a panel of lines.
type Rows = show.List[show.Row]

const (
	// lineWidth bounds a line that scrolls; previewWidth, one that is cut off at the panel's edge.
	lineWidth    = 2000
	previewWidth = 120
	// A string that is longer than this unfolds into rows.
	textWidth = 60
	// A root starts open if its value is too heavy for one line, and its tree has few roots.
	lightWeight = 5
	fewRoots    = 30
)

// A tree adds values to a panel, as rows that fold.
type tree struct {
	*Rows
	// folds holds the rows that the user has opened or closed.
	folds   map[string]bool
	roots   int
	remotes remotes
	// askable is true while the nodes are ones that the console could be asked about.
	askable bool
}

func heading(rows *Rows, text string) {
	rows.Add(func() show.Row { return show.Row{Spans: show.Say(text, show.Plain), Look: show.Heading} })
}

// root adds a value at the top of the tree. If its row is wanted, finish is called to add to it.
func (t tree) root(n show.Node, finish func(*show.Row)) {
	t.add(n, "", 0, t.roots <= fewRoots && value.Measure(n.Value, lightWeight).Weight > lightWeight, finish)
}

func (t tree) add(n show.Node, parent string, depth int, open bool, finish func(*show.Row)) {
	if chosen, ok := t.folds[n.ID]; ok {
		open = chosen
	}
	text := longText(n.Value)
	foldable := text != "" || n.HasChildren()
	open = open && foldable
	t.Add(func() show.Row {
		row := show.Row{ID: n.ID, Depth: depth, Type: show.TypeName(n.Value.Type()), Spans: label(n, depth)}
		if foldable {
			row.Open = &open
		}
		switch {
		case !open:
			row.Spans = append(row.Spans.Add(" = ", show.Quiet), show.Preview(n.Value, previewWidth)...)
		case text == "" && !n.Value.Type().IsObjectType():
			row.Spans = row.Spans.Add(" ("+strconv.Itoa(n.Value.LengthInt())+")", show.Quiet)
		}
		if t.askable {
			row.Why = n.ID
		}
		t.remotes.mark(&row, n, parent)
		if finish != nil {
			finish(&row)
		}
		return row
	})
	if !open {
		return
	}
	for line := range wrapped(text) {
		t.Add(func() show.Row { return show.Row{ID: n.ID, Depth: depth + 1, Spans: show.Say(line, show.String)} })
	}
	for child := range n.Children() {
		t.add(child, n.ID, depth+1, false, nil)
	}
}

func label(n show.Node, depth int) show.Spans {
	if depth == 0 {
		return show.Say(show.Cut(n.Label, 60), show.Name)
	}
	return show.Say(n.Label, show.Plain)
}

// longText returns a string that may be shown and does not fit on one row, or else nothing.
func longText(v cty.Value) string {
	if v.Type() != cty.String || v.IsMarked() || !v.IsKnown() || v.IsNull() {
		return ""
	}
	if text := v.AsString(); len(text) > textWidth || strings.Contains(text, "\n") {
		return text
	}
	return ""
}

// wrapped returns the lines of a text, in pieces that each fit on a row.
func wrapped(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for line := range strings.Lines(text) {
			line = strings.TrimRight(line, "\r\n")
			for len(line) > textWidth {
				piece := show.Cut(line, textWidth)
				if line = line[len(piece)-len("…"):]; !yield(piece) {
					return
				}
			}
			if !yield(line) {
				return
			}
		}
	}
}
