package share

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/hclplay/hclplay/evaluator/internal/scenario"
)

// Secrets is what a scenario holds that its author may not mean to share.
type Secrets struct {
	// Found names, in words, what can be left out.
	Found []string `json:"found"`
	// Unread names the files that do not parse, and may hold more.
	Unread []string `json:"unread"`
}

// WithoutSecrets returns a scenario without its states and the values of its sensitive variables, and
// says what it left out. It reads the text and runs nothing, so it also serves a scenario that cannot run.
// A name that is sensitive in one cycle or module is taken to be so in all.
func WithoutSecrets(s scenario.Scenario) (scenario.Scenario, Secrets) {
	s = s.Clone()
	r := redactor{sources: map[fileKey]*source{}, sensitive: map[string]bool{}, found: map[string]bool{}, unread: map[string]bool{}}
	for _, c := range s.Cycles {
		r.varFiles = append(r.varFiles, c.VarFile...)
		for name, text := range c.Files {
			for _, variable := range r.read(name, text).sensitive {
				r.sensitive[variable] = true
			}
		}
	}
	if len(s.State) > 0 {
		s.State, r.found["the imported state"] = nil, true
	}
	for i := range s.Cycles {
		r.redact(&s.Cycles[i])
	}
	return s, Secrets{sorted(r.found), sorted(r.unread)}
}

func sorted(set map[string]bool) []string {
	return append([]string{}, slices.Sorted(maps.Keys(set))...)
}

type fileKey struct{ name, text string }

type redactor struct {
	sources                  map[fileKey]*source
	sensitive, found, unread map[string]bool
	varFiles                 []string
}

func (r redactor) read(name, text string) *source {
	key := fileKey{name, text}
	if r.sources[key] == nil {
		r.sources[key] = readSource(name, text)
	}
	return r.sources[key]
}

// hides reports whether a variable's value is left out, and notes it if so.
func (r redactor) hides(variable string) bool {
	if r.sensitive[variable] {
		r.found["the value of var."+variable] = true
	}
	return r.sensitive[variable]
}

func (r redactor) redact(c *scenario.Cycle) {
	c.Var = slices.DeleteFunc(c.Var, func(flag string) bool {
		name, _, _ := strings.Cut(flag, "=")
		return r.hides(name)
	})
	c.Input = slices.DeleteFunc(c.Input, func(flag string) bool {
		reference, text, _ := strings.Cut(flag, "=")
		if strings.Contains(text, "sensitive(") {
			r.found["the value of "+reference] = true
			return true
		}
		name, isVariable := strings.CutPrefix(reference, "var.")
		return isVariable && r.hides(name)
	})
	for name, text := range c.Files {
		if path.Ext(name) == ".tfstate" {
			delete(c.Files, name)
			r.found["the state in "+name] = true
			continue
		}
		file := r.read(name, text)
		if !scenario.IsConfiguration(name) && isNamedIn(r.varFiles, name) {
			file = readValues(name, text)
		}
		c.Files[name] = r.without(file, name, text)
	}
}

// isNamedIn reports whether a file is among some -var-file flags, which may give it any extension.
func isNamedIn(flags []string, name string) bool {
	return slices.ContainsFunc(flags, func(flag string) bool { return path.Base(flag) == path.Base(name) })
}

func (r redactor) without(file *source, name, text string) string {
	for _, part := range file.unparsed {
		mentions := func(word string) bool { return strings.Contains(part, word) }
		if mentions("sensitive") || mentions("ephemeral") || slices.ContainsFunc(slices.Collect(maps.Keys(r.sensitive)), mentions) {
			r.unread[name] = true
		}
	}
	for _, v := range slices.Backward(file.values) {
		if r.hides(v.variable) {
			text = cut(text, v.from, v.to)
		}
	}
	return text
}

// cut takes an argument out of a file, with its comma in JSON, and with its line if nothing else is there.
func cut(text string, from, to int) string {
	before, after := text[:from], text[min(to, len(text)):]
	if rest, ok := strings.CutPrefix(strings.TrimLeft(after, " \t\r\n"), ","); ok {
		after = rest
	} else if head, ok := strings.CutSuffix(strings.TrimRight(before, " \t\r\n"), ","); ok && text[from] == '"' {
		return head + after
	}
	head := strings.TrimRight(before, " \t")
	if rest, ok := strings.CutPrefix(strings.TrimLeft(after, " \t\r"), "\n"); ok && (head == "" || strings.HasSuffix(head, "\n")) {
		return head + rest
	}
	return before + after
}
