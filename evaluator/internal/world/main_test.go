package world_test

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/hclplay/hclplay/evaluator/internal/assets"
	"github.com/hclplay/hclplay/evaluator/internal/run"
	"github.com/hclplay/hclplay/evaluator/internal/scenario"
)

func parse(t testing.TB, text string) scenario.Scenario {
	t.Helper()
	s, err := scenario.Parse([]byte(strings.TrimLeft(text, "\n")))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func cyclesOf(t testing.TB, s scenario.Scenario) []*run.Cycle {
	t.Helper()
	result, err := run.NewRunner(assets.FS).Run(context.Background(), s)
	if err != nil {
		t.Fatal(err)
	}
	return result.Cycles
}

func play(t testing.TB, text string) []*run.Cycle {
	t.Helper()
	return cyclesOf(t, parse(t, text))
}

// outline lists a cycle's diagnostics, drift and changes, in one line.
func outline(t testing.TB, c *run.Cycle) string {
	t.Helper()
	var parts []string
	for _, d := range c.Report().Diagnostics {
		if d.Range == nil {
			parts = append(parts, d.Summary)
		} else {
			parts = append(parts, fmt.Sprintf("%s @ %s:%d", d.Summary, d.Range.Filename, d.Range.Start.Line))
		}
	}
	type changes []struct {
		Address string
		Change  struct{ Actions []string }
	}
	var plan struct {
		Drift   changes `json:"resource_drift"`
		Changes changes `json:"resource_changes"`
	}
	if text := c.Report().Plan; len(text) > 0 {
		if err := json.Unmarshal(text, &plan); err != nil {
			t.Fatal(err)
		}
	}
	for i, list := range []changes{plan.Drift, plan.Changes} {
		for _, change := range list {
			if action := strings.Join(change.Change.Actions, ","); action != "no-op" {
				parts = append(parts, []string{"drift ", ""}[i]+action+" "+change.Address)
			}
		}
	}
	return strings.Join(parts, "; ")
}

// expect holds each cycle to an outline.
func expect(t *testing.T, cycles []*run.Cycle, outlines ...string) {
	t.Helper()
	if len(cycles) != len(outlines) {
		t.Fatalf("there are %d cycles, and %d outlines", len(cycles), len(outlines))
	}
	for i, want := range outlines {
		if got := outline(t, cycles[i]); got != want {
			t.Errorf("cycle %d:\n got %s\nwant %s", i+1, got, want)
		}
	}
}

// hold requires expressions to be true at the end of a cycle.
func hold(t *testing.T, c *run.Cycle, expressions ...string) {
	t.Helper()
	for _, e := range expressions {
		if answer := c.Console(e); strings.TrimSpace(answer.Text) != "true" {
			left, _, _ := strings.Cut(e, " == ")
			t.Errorf("%s does not hold: %s%v", e, c.Console(left).Text, answer.Diagnostics)
		}
	}
}
