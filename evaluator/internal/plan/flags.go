package plan

import (
	"maps"
	"slices"
	"strings"

	"github.com/hclplay/hclplay/evaluator/internal/addr"
	"github.com/hclplay/hclplay/evaluator/internal/config"
	"github.com/hclplay/hclplay/evaluator/internal/diag"
)

func (c *cycle) readFlags() {
	c.flagsText = strings.Join(c.Cycle.Target, " ") + "|" + strings.Join(c.Cycle.Replace, " ")
	for _, text := range c.Cycle.Target {
		if t, err := addr.ParseTarget(text); err != nil || !config.NamesResource(t, c.engine) {
			c.diags.Error(diag.Nowhere, `Invalid target "`+text+`"`, "This is not an address: %s.", addr.ErrAddress)
		} else {
			c.targets = append(c.targets, t)
		}
	}
	if len(c.targets) > 0 {
		c.diags.Add(diag.Warning(diag.Nowhere, "Resource targeting is in effect",
			"The plan covers only the targets and what they depend on. Plan again with no target to see the rest."))
	}
	c.replace = map[string]bool{}
	for _, text := range c.Cycle.Replace {
		if t, err := addr.ParseTarget(text); err != nil || t.Resource.Mode != addr.Managed {
			c.diags.Error(diag.Nowhere, `Invalid force-replace address "`+text+`"`, "-replace takes the address of one instance of a managed resource.")
		} else {
			c.replace[t.String()] = true
		}
	}
}

// checkReplacements reports a -replace that does nothing.
func (w *Walk) checkReplacements(changes []*Change) {
	if len(w.replace) == 0 {
		return
	}
	planned := map[string]bool{}
	for _, change := range changes {
		planned[change.Addr.String()] = true
	}
	for _, address := range slices.Sorted(maps.Keys(w.replace)) {
		if !planned[address] {
			w.diags.Add(diag.Warning(diag.Nowhere, "Incompletely-matched force-replace resource instance",
				"-replace names %s, but the plan has no instance with just that address.", address))
		}
	}
}
