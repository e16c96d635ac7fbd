package budget_test

import (
	"context"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/budget"
)

func refusal(m *budget.Meter, work func()) string {
	if exceeded := m.Attempt(work); exceeded != nil {
		return exceeded.Summary
	}
	return ""
}

func TestEachLimitJustUnderAndJustOver(t *testing.T) {
	for want, work := range map[string]func(m *budget.Meter, extra int){
		"Evaluation takes too long": func(m *budget.Meter, extra int) { m.Spend(budget.NodeSteps + extra) },
		"Value is too large":        func(m *budget.Meter, extra int) { m.Reserve(float64(budget.Weight + extra)) },
		"Value is nested too deeply": func(m *budget.Meter, extra int) {
			v := cty.True
			for range budget.Nesting + extra {
				v = cty.TupleVal([]cty.Value{v})
			}
			m.Admit(v)
		},
		"Number is out of range": func(m *budget.Meter, extra int) {
			m.CheckNumeral(cty.StringVal("1e400" + string(rune('0'+extra))))
		},
	} {
		under, over := budget.NewMeter(), budget.NewMeter()
		if got := refusal(under, func() { work(under, 0) }); got != "" {
			t.Errorf("at the limit: %s", got)
		}
		if got := refusal(over, func() { work(over, 1) }); got != want {
			t.Errorf("past the limit: %q, want %q", got, want)
		}
	}
}

func TestARunHasALimitOfItsOwn(t *testing.T) {
	m, nodes := budget.NewMeter(), 0
	for refusal(m, func() { m.Spend(budget.NodeSteps) }) == "" {
		nodes++
	}
	if nodes != budget.RunSteps/budget.NodeSteps {
		t.Errorf("%d nodes were allowed", nodes)
	}
	if m.Replay(budget.Cost{Steps: 1}) {
		t.Error("cached work is allowed past the limit")
	}
}

func TestOneRunawayLeavesALittleForTheRest(t *testing.T) {
	m := budget.NewMeter()
	refusal(m, func() { m.Estimate(1e300) })
	if got := refusal(m, func() { m.Spend(budget.NodeSteps / 10) }); got != "" {
		t.Errorf("a small node: %s", got)
	}
	if refusal(m, func() { m.Spend(budget.NodeSteps / 2) }) == "" {
		t.Error("a second runaway is allowed")
	}
}

func TestASwallowedRefusalIsRaisedAgain(t *testing.T) {
	m := budget.NewMeter()
	got := refusal(m, func() {
		func() {
			defer func() { _ = recover() }()
			m.TooDeep()
		}()
		m.Spend(1)
		t.Error("the work went on")
	})
	if got != "Value is nested too deeply" || m.Overruns() != 1 {
		t.Errorf("got %q after %d overruns", got, m.Overruns())
	}
}

func TestCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	m := budget.NewMeter()
	m.Reset(ctx)
	cancel()
	if got := refusal(m, func() { m.Spend(1) }); got != "Evaluation stopped" {
		t.Errorf("got %q", got)
	}
}

func TestHugeNumber(t *testing.T) {
	for text, want := range map[string]bool{
		"": false, "1e4000": false, "-1.5E-4000": false, "e9999": false, "1e9999x": false, "1.2.3e9999": false,
		"1e4001": true, "+.5e-4001": true, "1p99999": true, "1e99999999999999999999": true, strings.Repeat("9", 5000): true,
	} {
		if budget.HugeNumber(text) != want {
			t.Errorf("%.30s: want %v", text, want)
		}
	}
}

func TestChargesCountAgainstTheScenarioAlone(t *testing.T) {
	m := budget.NewMeter()
	if got := refusal(m, func() { m.Afford(2 * budget.NodeSteps); m.Spend(budget.NodeSteps) }); got != "" {
		t.Error(got)
	}
	if !m.Charge(budget.KeptSteps-2*budget.NodeSteps) || m.Charge(1) {
		t.Errorf("the limit is not at %d steps", m.Spent())
	}
}

func TestManyRefusalsAreOneRunaway(t *testing.T) {
	m := budget.NewMeter()
	for range 100 {
		refusal(m, func() { m.Spend(budget.NodeSteps / 10); m.TooDeep() })
	}
	if m.Spent() > 2*budget.NodeSteps {
		t.Errorf("they took %d steps", m.Spent())
	}
}

func TestAForecastJustUnderAndJustOver(t *testing.T) {
	const each = budget.NodeSteps / 5
	for extra, want := range []bool{false, true} {
		m := budget.NewMeter()
		f, hopeless := m.Forecast(budget.KeptSteps/each+extra), false
		for range 2 {
			m.Charge(each)
			hopeless = f.Hopeless()
		}
		if hopeless != want {
			t.Errorf("%d times more than fit: %v", extra, hopeless)
		}
	}
}
