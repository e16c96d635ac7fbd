package fix

import (
	"fmt"
	"path"
	"strings"
)

// undeclaredVariables declares all the variables that a pasted snippet uses. Each gets a placeholder for
// a default, since with none the error would only turn into another.
func undeclaredVariables(p problem) []Fix {
	if p.Summary != "Reference to undeclared input variable" || !p.Placed || p.Place.Declaration().Tree.Parent != nil {
		return nil
	}
	c, placeholders := p.x.Cycle, p.placeholders()
	var blocks []string
	for _, in := range c.Planned.Inputs() {
		if name, ok := strings.CutPrefix(in.Name, "var."); ok && c.Config.Root.Variable(name) == nil {
			placeholder := placeholders.of(in.Name)
			blocks = append(blocks, fmt.Sprintf("variable %q {\n  default = %s # a placeholder\n}\n", name, placeholder))
		}
	}
	at := *p.Subject
	if path.Ext(at.Filename) != ".tf" {
		at.Filename = path.Join(c.Config.RootDir, "variables.tf")
	}
	edit := p.appendTo(at, strings.Join(blocks, "\n"))
	if p.file(at) == "" {
		edit.Text = strings.TrimLeft(edit.Text, "\n")
	}
	title := "Declare all the variables, with placeholder values"
	if len(blocks) == 1 {
		title = "Declare the variable, with a placeholder value"
	}
	return []Fix{{Title: title, Edits: []Edit{edit}, reveals: true}}
}
