package worker

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"
)

// instant is a slice that is over whenever the work asks.
const instant = 1e-6

// step sends a message with the shortest of slices.
func (p *page) step(params fields) (r reply) {
	p.Helper()
	params["slice"] = instant
	line, _, _ := bytes.Cut(p.worker.Handle(encode(params)), []byte("\n"))
	if err := json.Unmarshal(line, &r); err != nil {
		p.Fatal(err)
	}
	return r
}

// finish resumes a question until it is answered, and counts its slices.
func (p *page) finish(r reply) (answer reply, slices int) {
	for ; r.Progress != nil; slices++ {
		r = p.step(fields{"op": "resume", "task": r.Progress.Task})
	}
	return r, slices
}

func (p *page) startTyping(text string) reply {
	p.Helper()
	r := p.step(fields{"op": "update", "view": p.view, "scenario": fields{"cycles": []fields{{"files": fields{"main.tf": text}}}}})
	if r.Progress == nil || r.Progress.Cycle != 1 {
		p.Fatalf("no progress in %+v", r)
	}
	return r
}

func slowLocal(name string) string {
	return "locals {\n  " + name + " = length([for a in range(100) : [for b in range(100) : a]])\n}\n"
}

func TestAPausedQuestionHoldsUpOnlyItsOwnSession(t *testing.T) {
	p := open(t, "locals {}\n")
	slow := p.startTyping(slowLocal("a"))
	if other, _ := p.finish(p.step(fields{"op": "run", "session": 2, "text": "1 + 1"})); other.Error != "" {
		t.Error(other.Error)
	}
	waiting := p.step(fields{"op": "report"})
	if waiting.Progress == nil {
		t.Fatal("the session was used while it was half way through a run")
	}
	if answer, _ := p.finish(slow); !strings.Contains(string(encode(answer)), `"100"`) {
		t.Errorf("got %s", encode(answer))
	}
	if report, _ := p.finish(waiting); report.Error != "" || len(p.worker.tasks) > 0 {
		t.Errorf("got %+v, and %d tasks are left", report, len(p.worker.tasks))
	}
}

func TestACancelledRunKeepsTheCache(t *testing.T) {
	kept := slowLocal("a") + slowLocal("b") + slowLocal("c")
	p := open(t, "locals {}\n")
	_, cold := p.finish(p.startTyping(kept))
	slow := p.startTyping(slowLocal("A") + kept)
	for range cold / 10 {
		slow = p.step(fields{"op": "resume", "task": slow.Progress.Task})
	}
	if r := p.step(fields{"op": "resume", "task": slow.Progress.Task, "cancel": true}); r.Error == "" {
		t.Fatalf("got %+v", r)
	}
	if _, warm := p.finish(p.startTyping(kept + "locals {\n  d = 1\n}\n")); warm > cold/4 {
		t.Errorf("the next edit took %d slices, and the first %d", warm, cold)
	}
}
