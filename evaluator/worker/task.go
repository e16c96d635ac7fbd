package worker

import (
	"context"
	"errors"
	"iter"
	"time"
)

// A task is a question that is being answered. Nothing can interrupt wasm, so a long one pauses after each slice
// of time that the page allows it, and goes on when the page resumes it. Meanwhile the page can ask other
// questions, or cancel this one, and the caches stay.
//
// A task is the context of its own work, and pauses where that asks whether to go on.
type task struct {
	context.Context
	id   int
	next func() (struct{}, bool)
	// pause is nil once the work is done, since a meter keeps its context.
	pause func(struct{}) bool
	// until is when its slice ends, or zero if it has all the time it needs.
	until     time.Time
	cancelled bool
	// cycle, if not nil, says which cycle of a scenario it has come to, counting from 1.
	cycle func() int
	reply reply
}

// pacing holds the parameters with which the page paces a question.
type pacing struct {
	// Slice is in milliseconds.
	Slice  float64 `json:"slice"`
	Task   int     `json:"task"`
	Cancel bool    `json:"cancel"`
}

// progress is the answer for a task that has paused.
type progress struct {
	Task  int `json:"task"`
	Cycle int `json:"cycle"`
}

func (t *task) Err() error {
	if t.pause == nil {
		return nil
	}
	if !t.cancelled && !t.until.IsZero() && time.Now().After(t.until) {
		t.pause(struct{}{})
	}
	if t.cancelled {
		return context.Canceled
	}
	return nil
}

// start begins to answer a question.
func (w *Worker) start(q request) reply {
	w.started++
	t := &task{Context: context.Background(), id: w.started}
	t.next, _ = iter.Pull(func(pause func(struct{}) bool) {
		t.pause = pause
		t.reply = w.answer(q)
		t.pause = nil
	})
	w.tasks[t.id], q.Task = t, t.id
	return w.resume(q.pacing)
}

// resume gives a task its next slice.
func (w *Worker) resume(p pacing) reply {
	t := w.tasks[p.Task]
	if t == nil {
		return failure(errors.New("the evaluator has no such question under way"))
	}
	w.task, t.cancelled, t.until = t, t.cancelled || p.Cancel, time.Time{}
	if p.Slice > 0 {
		t.until = time.Now().Add(time.Duration(p.Slice * float64(time.Millisecond)))
	}
	if _, paused := t.next(); !paused {
		delete(w.tasks, t.id)
		return t.reply
	}
	at := progress{Task: t.id}
	if t.cycle != nil {
		at.Cycle = t.cycle()
	}
	return reply{Progress: &at}
}

// session gives the current task a session, once no other is half way through changing it.
func (w *Worker) session(id int) *session {
	t := w.task
	for w.sessions[id] != nil && w.sessions[id].task != t && w.sessions[id].task.pause != nil {
		t.pause(struct{}{})
	}
	if w.sessions[id] == nil {
		w.sessions[id] = newSession(w.assets)
	}
	w.sessions[id].task = t
	return w.sessions[id]
}
