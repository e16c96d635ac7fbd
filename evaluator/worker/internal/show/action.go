package show

import (
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/hclplay/hclplay/evaluator/internal/plan"
)

// A Verb is how an action is shown.
type Verb struct {
	// Symbol is the real plan's.
	Symbol, Word string
	Look         Look
}

func (v Verb) String() string { return strings.TrimSpace(v.Symbol + " " + v.Word) }

// Moved is for a change whose only effect is a new address.
var Moved = Verb{"→", "move", Move}

var (
	imported = Verb{"←", "import", Move}
	verbs    = map[plan.Action]Verb{
		plan.NoOp:             {"", "no change", Quiet},
		plan.Create:           {"+", "create", Create},
		plan.Read:             {"<=", "read", Read},
		plan.Update:           {"~", "update", Update},
		plan.Delete:           {"-", "destroy", Destroy},
		plan.Forget:           {".", "forget", Destroy},
		plan.DeleteThenCreate: {"-/+", "replace", Replace},
		plan.CreateThenDelete: {"+/-", "replace", Replace},
	}
	tallyOrder = []Verb{
		verbs[plan.Create], verbs[plan.Update], verbs[plan.DeleteThenCreate], verbs[plan.CreateThenDelete],
		verbs[plan.Delete], verbs[plan.Forget], verbs[plan.Read], Moved, imported,
	}
)

// VerbOf returns what a change does.
func VerbOf(c *plan.Change) Verb {
	switch {
	case c.Action == plan.NoOp && c.ImportID != "":
		return imported
	case c.Action == plan.NoOp && c.Moved():
		return Moved
	default:
		return verbs[c.Action]
	}
}

// SymbolLook returns the look of a symbol of plan text, or Plain if it is not an action's.
func SymbolLook(symbol string) Look {
	for _, verb := range tallyOrder {
		if verb.Symbol == symbol {
			return verb.Look
		}
	}
	return Plain
}

// A Tally counts changes by what they do.
type Tally map[Verb]int

// Symbols returns the counts as in "+2 ~1". It is empty if nothing changes.
func (t Tally) Symbols() Spans {
	return t.join(" ", func(verb Verb, count string) string { return verb.Symbol + count })
}

// Words returns the counts as in "2 to create, 1 to update". It is empty if nothing changes.
func (t Tally) Words() Spans {
	return t.join(", ", func(verb Verb, count string) string { return count + " to " + verb.Word })
}

// Verbs returns the counts as in "+ create ×2, ~ update".
func (t Tally) Verbs() Spans {
	return t.join(", ", func(verb Verb, count string) string {
		return strings.TrimSuffix(verb.String()+" ×"+count, " ×1")
	})
}

func (t Tally) join(separator string, write func(verb Verb, count string) string) Spans {
	var spans Spans
	for _, verb := range tallyOrder {
		if t[verb] == 0 {
			continue
		}
		if spans != nil {
			spans = spans.Add(separator, Plain)
		}
		spans = spans.Add(write(verb, strconv.Itoa(t[verb])), verb.Look)
	}
	return spans
}

// SeverityLook returns the look of a diagnostic, which is also the name of its severity.
func SeverityLook(d *hcl.Diagnostic) Look {
	if d.Severity == hcl.DiagError {
		return Error
	}
	return Warning
}
