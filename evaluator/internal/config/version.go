package config

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/hclplay/hclplay/evaluator/internal/engine"
)

// A VersionConstraint is what a required_version allows. It never blocks a run.
type VersionConstraint struct {
	Text  string
	Range hcl.Range
	// Oldest is the highest of its lower bounds.
	Oldest engine.Version
}

var versionClause = regexp.MustCompile(`^\s*(=|!=|>=|<=|>|<|~>)?\s*v?(\d+)(?:\.(\d+))?(?:\.(\d+))?(?:\.\d+)*(?:[-+][\w.+~-]+)?\s*$`)

func (d *decoder) versionConstraint(text string, at hcl.Range) *VersionConstraint {
	c := &VersionConstraint{Text: text, Range: at}
	for clause := range strings.SplitSeq(text, ",") {
		match := versionClause.FindStringSubmatch(clause)
		if match == nil {
			d.Error(at, "Invalid version constraint", `A constraint is a list such as ">= 1.5, < 2.0".`)
			return nil
		}
		var v engine.Version
		for i := range v {
			v[i], _ = strconv.Atoi(match[i+2])
		}
		if operator := match[1]; operator != "!=" && !strings.HasPrefix(operator, "<") && v.Compare(c.Oldest) > 0 {
			c.Oldest = v
		}
	}
	return c
}
