package lesson

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/scenario"
	"github.com/hclplay/hclplay/evaluator/worker/internal/show"
)

// site/src/evaluator/grading.ts describes these types field by field.

// A Grade is what the checks make of some work.
type Grade struct {
	Passed   bool     `json:"passed"`
	Unparsed bool     `json:"unparsed"`
	Notes    []string `json:"notes"`
	Checks   []Check  `json:"checks"`
	// Cycles are all that ran, in the form that the real tools can run too.
	Cycles []scenario.Cycle `json:"-"`
}

// A Status says what became of a check.
type Status string

// The statuses.
const (
	Passed  Status = "passed"
	Failed  Status = "failed"
	Skipped Status = "skipped"
)

// A Check is what became of one run block.
type Check struct {
	Title    string           `json:"title"`
	Line     int              `json:"line"`
	Status   Status           `json:"status"`
	Inputs   []NamedValue     `json:"inputs"`
	Failures []Failure        `json:"failures"`
	Cycles   []scenario.Cycle `json:"cycles,omitempty"`
}

// A NamedValue is a value as a student sees it.
type NamedValue struct {
	Name  string     `json:"name"`
	Value show.Spans `json:"value"`
}

// A Failure is an assertion that does not hold, or an error.
type Failure struct {
	Message    string       `json:"message"`
	Detail     string       `json:"detail"`
	Condition  string       `json:"condition"`
	Comparison *Comparison  `json:"comparison,omitempty"`
	Values     []NamedValue `json:"values"`
	Place      *show.Place  `json:"place,omitempty"`
	Line       int          `json:"line"`
}

// A Comparison is the two sides of an equality that does not hold.
type Comparison struct {
	Subject  string     `json:"subject"`
	Expected show.Spans `json:"expected"`
	Actual   show.Spans `json:"actual"`
}

// valueWidth has room for the whole of any value that a student could be asked to read.
const valueWidth = 1200

func named(name string, v cty.Value) NamedValue { return NamedValue{name, show.Preview(v, valueWidth)} }
