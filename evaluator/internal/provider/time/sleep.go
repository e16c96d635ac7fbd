package time

import (
	"regexp"
	"strings"
	"time"

	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/provider"
	fw "github.com/hclplay/hclplay/evaluator/internal/provider/framework"
)

var waits = []string{"create_duration", "destroy_duration"}

func sleep() *provider.Type {
	oneUnit := regexp.MustCompile(`^\d+(\.\d+)?(ms|s|m|h)$`)
	wait := func(name, doc string) fw.Attribute {
		return fw.Optional(name, cty.String, doc).Checked(fw.AtLeastOneOf(waits...),
			func(name string, config fw.Object) *provider.Problem {
				if config.Has(name) && !oneUnit.MatchString(config.Text(name)) {
					return fw.Fail("Invalid Attribute Value Match",
						`A duration is one number and one unit (ms, s, m or h), as in "30s", unlike %q.`, config.Text(name))
				}
				return nil
			})
	}
	return fw.Type{
		Name: "time_sleep",
		Doc:  "Delays what depends on it; here, no time passes.",
		Attributes: []fw.Attribute{
			wait("create_duration", `How long its creation takes, as in "30s".`),
			wait("destroy_duration", `How long its destruction takes, as in "5m".`),
			triggers(),
			fw.Stable("id", cty.String, "The time at which it was created."),
		},
		Create: func(c *provider.Call, o fw.Object) *provider.Problem {
			o["id"] = format(now(c))
			return checkWait("Create", o, "create_duration")
		},
		Delete: func(_ *provider.Call, o fw.Object) *provider.Problem {
			return checkWait("Delete", o, "destroy_duration")
		},
		Import: importSleep,
	}.Resource()
}

func checkWait(operation string, o fw.Object, name string) *provider.Problem {
	if _, err := time.ParseDuration(o.Text(name)); err != nil && o.Has(name) {
		return fw.Fail(operation+" time sleep error", "The %s %q is not a duration, or is over 292 years.", name, o.Text(name))
	}
	return nil
}

func importSleep(c *provider.Call, id string, o fw.Object) *provider.Problem {
	parts := strings.Split(id, ",")
	if len(parts) != len(waits) || id == "," {
		return fw.Fail(badID, "The id %q is not CREATE_DURATION,DESTROY_DURATION with at least one of them.", id)
	}
	for i, name := range waits {
		if parts[i] != "" {
			o.SetText(name, parts[i])
		}
		if p := checkWait("Import", o, name); p != nil {
			return p
		}
	}
	o["id"], o["triggers"] = format(now(c)), noTriggers
	return nil
}
