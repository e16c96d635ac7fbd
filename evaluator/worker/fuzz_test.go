package worker

import (
	"bytes"
	"io/fs"
	"testing"

	builtIn "github.com/hclplay/hclplay/evaluator/internal/assets"
	"github.com/hclplay/hclplay/evaluator/internal/run"
	"github.com/hclplay/hclplay/evaluator/internal/scenario"
	"github.com/hclplay/hclplay/internal/fuzzing"
)

// FuzzPage asks what the page can ask about a scenario. No question may meet a panic.
func FuzzPage(f *testing.F) {
	fuzzing.Scenarios(f, func(t *testing.T, s scenario.Scenario) {
		p := newPage(t, s)
		for _, name := range run.Needs(s) {
			data, _ := fs.ReadFile(builtIn.FS, name)
			p.worker.assets.add(name, data)
		}
		p.update(s)
		for _, name := range []string{"values", "plan", "state", "changes", "lifeline", "graph"} {
			p.show(name)
		}
		text := s.Cycles[p.view.Cycle].Files[p.view.File]
		for offset := len(text) % 7; offset < len(text); offset += 1 + len(text)/10 {
			p.view.Selection.From, p.view.Selection.To = offset, offset
			p.show("inspect")
			for _, op := range []string{"hover", "complete"} {
				p.try(op, fields{"cycle": p.view.Cycle, "file": p.view.File, "text": text, "offset": offset}, nil)
			}
		}
		for _, op := range []string{"format", "advise", "report"} {
			p.try(op, fields{"file": p.view.File, "text": text}, nil)
		}
		for _, fault := range []string{"a fault of its own", "The playground failed"} {
			if at := bytes.Index(p.heard, []byte(fault)); at >= 0 {
				t.Fatalf("%.500s", p.heard[at:])
			}
		}
	}, "../testdata/cycles", "../../examples")
}
