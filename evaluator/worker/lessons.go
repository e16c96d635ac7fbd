package worker

import (
	"bytes"
	"encoding/json"

	"github.com/hclplay/hclplay/evaluator/internal/scenario"
	"github.com/hclplay/hclplay/evaluator/worker/internal/lesson"
)

// grading holds the parameters of the questions about a lesson.
type grading struct {
	Lesson   map[string][]byte `json:"lesson"`
	Exercise json.RawMessage   `json:"exercise"`
	Work     scenario.Scenario `json:"work"`
	// WithCycles asks for every cycle that ran, so that difftest can give them to the real tools.
	WithCycles bool `json:"withCycles"`
}

// A lastExercise is the grader of the last exercise, with its cache, and that exercise as the page sent it.
type lastExercise struct {
	sent   []byte
	grader *lesson.Grader
}

type lessonCode struct {
	Needs []string `json:"needs,omitempty"`
	lesson.Code
}

func (w *Worker) readLesson(files map[string][]byte) lessonCode {
	// Reading evaluates the values of overrides, whose functions may need data.
	checks := lesson.Exercise{Checks: string(files[lesson.ChecksFile])}
	if needs := w.assets.lacking(checks.Needs(scenario.Scenario{})); len(needs) > 0 {
		return lessonCode{Needs: needs}
	}
	return lessonCode{Code: lesson.Read(files, w.assets)}
}

type graded struct {
	Needs  []string         `json:"needs,omitempty"`
	Grade  *lesson.Grade    `json:"grade"`
	Cycles []scenario.Cycle `json:"cycles,omitempty"`
}

func (w *Worker) grade(q grading) (out graded, err error) {
	var x lesson.Exercise
	if err := json.Unmarshal(q.Exercise, &x); err != nil {
		return out, err
	}
	if out.Needs = w.assets.lacking(x.Needs(q.Work)); len(out.Needs) > 0 {
		return out, nil
	}
	// The grader is put back afterwards, so that a panic leaves no cache half written.
	kept := w.exercise
	if w.exercise = (lastExercise{}); !bytes.Equal(kept.sent, q.Exercise) {
		if kept.grader, err = lesson.NewGrader(x, w.assets); err != nil {
			return out, err
		}
	}
	if out.Grade, err = kept.grader.Grade(w.task, q.Work); err == nil && q.WithCycles {
		out.Cycles = out.Grade.Cycles
	}
	w.exercise = lastExercise{q.Exercise, kept.grader}
	return out, err
}
