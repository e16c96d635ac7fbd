package lesson

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/hclplay/hclplay/evaluator/internal/budget"
	"github.com/hclplay/hclplay/evaluator/internal/run"
	"github.com/hclplay/hclplay/evaluator/internal/scenario"
)

const (
	startFile    = "start.txtar"
	solutionFile = "solution.txtar"
)

// Code is what a lesson's files hold besides prose. With mistakes, any of the rest may be absent.
type Code struct {
	Mistakes []Mistake          `json:"mistakes"`
	Start    *scenario.Scenario `json:"start,omitempty"`
	// Answers are the solution and the other answers as whole scenarios, by the names of their files.
	Answers  map[string]scenario.Scenario `json:"answers"`
	Exercise *Exercise                    `json:"exercise,omitempty"`
}

// A Mistake is a fault in one of a lesson's files.
type Mistake struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Message string `json:"message"`
}

// Read reads a lesson's start, its checks if it has any, and every other file as an answer.
func Read(files map[string][]byte, assets fs.FS) Code {
	code := Code{Mistakes: []Mistake{}, Answers: map[string]scenario.Scenario{}}
	start, err := scenario.Parse(files[startFile])
	if err == nil {
		err = checkStart(start, files[startFile], assets)
	}
	if err != nil {
		code.blame(startFile, files[startFile], err)
		return code
	}
	code.Start = &start
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if name == startFile || name == ChecksFile {
			continue
		}
		if answer, err := start.Amend(files[name]); err != nil {
			code.blame(name, files[name], err)
		} else {
			code.Answers[name] = answer
		}
	}
	if data, has := files[ChecksFile]; has {
		if code.Exercise, err = code.exercise(data, assets); err != nil {
			code.blame(ChecksFile, data, err)
		}
	}
	return code
}

// checkStart finds what a scenario may hold, and a page could not be made of.
func checkStart(s scenario.Scenario, data []byte, assets fs.FS) error {
	if s.View != nil && (s.View.Cycle < 0 || s.View.Cycle >= len(s.Cycles)) {
		return fmt.Errorf("line %d: there is no cycle for -view-cycle=%d, which counts from 0", lineOf("view-cycle", data), s.View.Cycle)
	}
	if s.State != nil {
		s.Cycles = []scenario.Cycle{{}}
		if _, err := run.NewRunner(assets).Run(context.Background(), s); err != nil {
			return fmt.Errorf("line %d: %w", lineOf("-- state --", data), err)
		}
	}
	return nil
}

// lineOf returns the first line of a file that has some text, or else 1.
func lineOf(wanted string, data []byte) int {
	text, _ := scenario.Clean(data)
	return 1 + strings.Count(text[:max(strings.Index(text, wanted), 0)], "\n")
}

func (c *Code) exercise(checks []byte, assets fs.FS) (*Exercise, error) {
	text, err := scenario.Clean(checks)
	if err != nil {
		return nil, err
	}
	solution, solved := c.Answers[solutionFile]
	x := Exercise{*c.Start, text, solved && !maps.Equal(cloudOf(last(solution).Files), cloudOf(last(*c.Start).Files))}
	g, err := NewGrader(x, assets)
	if err != nil {
		return nil, err
	}
	if room := budget.Cycles - len(history(x.Start)); len(g.checks.runs) > room {
		return nil, fmt.Errorf("line %d: the lesson has room for %d runs", g.checks.runs[room].at.Start.Line, room)
	}
	return &x, nil
}

var (
	placed = regexp.MustCompile(`^line (\d+)(?:, column \d+)?: `)
	quoted = regexp.MustCompile(`"([^"]+)"`)
)

// blame adds an error as mistakes. One that names no line is put where the first thing that it quotes is.
func (c *Code) blame(file string, data []byte, err error) {
	if diags, ok := errors.AsType[hcl.Diagnostics](err); ok {
		for _, d := range diags {
			line := 1
			if d.Subject != nil {
				line = max(d.Subject.Start.Line, 1)
			}
			c.Mistakes = append(c.Mistakes, Mistake{file, line, d.Summary + ": " + d.Detail})
		}
		slices.SortStableFunc(c.Mistakes[len(c.Mistakes)-len(diags):], func(a, b Mistake) int { return a.Line - b.Line })
		return
	}
	m := Mistake{file, 1, err.Error()}
	if place := placed.FindStringSubmatch(m.Message); place != nil {
		m.Line, _ = strconv.Atoi(place[1])
		m.Message = m.Message[len(place[0]):]
	} else if quote := quoted.FindStringSubmatch(m.Message); quote != nil {
		m.Line = lineOf(quote[1], data)
	}
	c.Mistakes = append(c.Mistakes, m)
}
