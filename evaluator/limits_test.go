package evaluator_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hclplay/hclplay/evaluator"
	"github.com/hclplay/hclplay/evaluator/internal/budget"
)

// The functions' own hazards are tested in package funcs.

const (
	tooLarge      = "Value is too large"
	tooLong       = "Evaluation takes too long"
	outOfRange    = "Number is out of range"
	deepValue     = "Value is nested too deeply"
	deepSource    = "Expression is nested too deeply"
	manyInstances = "Too many instances"

	largeConfiguration = "Configuration is too large"
)

// A hazard is a configuration that grows with n, a size that is allowed, and one that is refused.
// Where a limit is a count, the two are neighbours.
type hazard struct {
	name        string
	files       func(n int) map[string]string
	under, over int
	refusal     string
}

type files = map[string]string

func inOutput(expression func(n int) string) func(int) files {
	return func(n int) files { return files{"main.tf": "output \"o\" {\n  value = " + expression(n) + "\n}\n"} }
}

func formatted(format string) func(int) files {
	return inOutput(func(n int) string { return strings.ReplaceAll(format, "N", fmt.Sprint(n)) })
}

func nested(before, middle, after string) func(int) files {
	return inOutput(func(n int) string { return strings.Repeat(before, n) + middle + strings.Repeat(after, n) })
}

// chain makes n locals, each from the one before it, which is called P.
func chain(first, next string) func(int) files {
	return func(n int) files {
		var text strings.Builder
		fmt.Fprintf(&text, "locals {\n  l0 = %s\n", first)
		for i := range n {
			fmt.Fprintf(&text, "  l%d = %s\n", i+1, strings.ReplaceAll(next, "P", fmt.Sprint("local.l", i)))
		}
		return files{"main.tf": text.String() + "}\n"}
	}
}

func configuration(format string) func(int) files {
	return func(n int) files {
		return files{"main.tf": strings.ReplaceAll(format, "N", fmt.Sprint(n)), "child/main.tf": "locals {\n  a = 1\n}\n"}
	}
}

// words is a list of N short strings, made at little cost.
const words = `split("", format("%Ns", ""))`

// inOutputBlock is the levels of nesting that the block around an expression takes.
const inOutputBlock = 1

var hazards = []hazard{
	{"brackets", nested("[", "1", "]"), budget.Nesting - inOutputBlock, budget.Nesting, deepSource},
	{"parentheses", nested("(", "1", ")"), budget.Nesting - inOutputBlock, budget.Nesting, deepSource},
	{"objects", nested("{ a = ", "1", " }"), budget.Nesting - inOutputBlock, budget.Nesting, deepSource},
	{"calls", nested("abs(", "1", ")"), budget.Nesting - inOutputBlock, budget.Nesting, deepSource},
	{"try", nested("try(", "1", ")"), budget.Nesting - inOutputBlock, budget.Nesting, deepSource},
	{"for in for", nested("[for x in [1] : ", "x", "]"), 70, 80, deepSource},
	{"templates", nested(`"a${`, "1", `}"`), budget.Nesting/2 - 1, budget.Nesting / 2, deepSource},
	{"directives", inOutput(func(n int) string {
		return `"` + strings.Repeat("%{ if true }", n) + strings.Repeat("%{ endif }", n) + `"`
	}), 147, 148, deepSource},
	{"operators", nested("1 + ", "1", ""), budget.Nesting - inOutputBlock, budget.Nesting, deepSource},
	{"negations", nested("!", "true", ""), budget.Nesting - inOutputBlock, budget.Nesting, deepSource},
	{"conditionals", nested("false ? 0 : ", "1", ""), budget.Nesting - inOutputBlock, budget.Nesting, deepSource},
	{"splats", nested("", "[1]", "[*]"), 147, 148, deepSource},
	{"attribute splats", nested("", "null", ".*[0][*]"), 0, 5000, deepSource},
	{"indexes after calls", nested("", "try(null)", "[*].a"), 147, 5000, deepSource},
	{"blocks", func(n int) files {
		return files{"main.tf": "terraform {\n  backend \"s3\" {\n" + strings.Repeat("a {\n", n-2) + strings.Repeat("}\n", n)}
	}, budget.Nesting, budget.Nesting + 1, deepSource},
	{"JSON", func(n int) files {
		return files{"main.tf.json": `{"locals": {"a": ` + strings.Repeat("[", n-2) + strings.Repeat("]", n-2) + "}}"}
	}, budget.Nesting, budget.Nesting + 1, deepSource},
	{"deepening locals", chain("1", "[P]"), budget.Nesting, budget.Nesting + 1, deepValue},
	{"deepening types", chain("1", "true ? null : [P]"), budget.Nesting, budget.Nesting + 1, deepValue},

	{"exponent", formatted(`"x${1eN}"`), budget.Exponent, budget.Exponent + 1, outOfRange},
	{"negative exponent", formatted("1e-N"), budget.Exponent, budget.Exponent + 1, outOfRange},
	{"digits", nested("9", "", ""), budget.Exponent, budget.Exponent + 3, outOfRange},
	{"exponent in an operand", formatted(`"1eN" + 1`), budget.Exponent, budget.Exponent + 1, outOfRange},
	{"exponent in an index", formatted(`[for i in ["1eN"] : can([1][i])]`), budget.Exponent, budget.Exponent + 1, outOfRange},
	{"squaring locals", chain("10", "P * P"), 11, 12, outOfRange},
	{"long numbers", formatted("[for i in range(N) : 1e-3999]"), 3, 1000, tooLong},
	{"long keys", formatted("[for i in range(N) : length({ (1e-3999) = 1 })]"), 3, 1000, tooLong},
	{"fractions", formatted(`[for i, s in ` + words + ` : i / 7]`), 1000, 50_000, tooLarge},

	{"weight", formatted(`length(format("%Ns", "")) > 0`), budget.Weight*16 - 16, budget.Weight*16 + 16, tooLarge},
	{"doubling tuples", chain("1", "[P, P]"), 17, 18, tooLarge},
	{"doubling strings", chain(`"0123456789abcdef"`, `"${P}${P}"`), 18, 19, tooLarge},
	{"doubling types", chain("1", "true ? null : [P, P]"), 16, 40, tooLarge},
	{"nested for", formatted("length([for a in range(N) : [for b in range(N) : [for c in range(N) : 1]]])"), 30, 1000, tooLong},
	{"for with errors", formatted("can([for a in range(N) : [for b in range(N) : a.b]])"), 100, 1000, tooLong},
	{"template loops", formatted(`length("%{ for a in range(N) }%{ for b in range(N) }${a}${b}%{ endfor }%{ endfor }")`), 100, 1000, tooLong},
	{"long template", inOutput(func(n int) string {
		return `[for s in [format("%4000000s", "")] : "` + strings.Repeat("${s}", n) + `" == ""]`
	}), 1, 1000, tooLong},
	{"large literal in a loop", inOutput(func(n int) string {
		return fmt.Sprintf("length([for a in range(%d) : [for b in range(100) : [%s][b]]])", n, strings.Repeat("{ a = 1 }, ", 100))
	}), 5, 1000, tooLong},
	{"comparison in a loop", formatted(`[for l in [` + words + `] : length([for s in l : l == l])]`), 300, 10_000, tooLong},
	{"splat in a loop", formatted(`[for l in [` + words + `] : length([for s in l : l[*]])]`), 200, 10_000, tooLong},
	{"set in a loop", formatted(`[for l in [toset([for i in range(N) : [i]])] : length([for s in l : [for t in l : 1]])]`), 50, 1000, tooLong},
	{"conditional of tuples", formatted(`length(true ? [for s in ` + words + ` : s] : ["x"])`), 2000, 50_000, tooLong},
	{"conditional beside []", formatted(`length(true ? [for s in ` + words + ` : s] : [])`), 50_000, 400_000, tooLong},

	{"count", configuration("resource \"terraform_data\" \"a\" {\n  count = N\n}\n"), budget.Instances, budget.Instances + 1, manyInstances},
	{"module count", configuration("module \"a\" {\n  source = \"./child\"\n  count  = N\n}\n"), budget.Instances, budget.Instances + 1, manyInstances},
	{"large instances", configuration("resource \"terraform_data\" \"a\" {\n  count = N\n  input = local.a\n}\n" +
		"locals {\n  a = range(1000)\n}\n"), 20, budget.Instances, tooLong},
	{"dynamic blocks", configuration("resource \"thing_any\" \"a\" {\n  dynamic \"a\" {\n    for_each = range(N)\n    content {\n" +
		"      dynamic \"b\" {\n        for_each = range(N)\n        content {}\n      }\n    }\n  }\n}\n"), 50, 1000, tooLong},
	{"doubling modules", func(n int) files {
		all := files{fmt.Sprintf("m%d/main.tf", n): "locals {\n  a = 1\n}\n", "main.tf": "module \"a\" {\n  source = \"./m0\"\n}\n"}
		for i := range n {
			all[fmt.Sprintf("m%d/main.tf", i)] = fmt.Sprintf("module \"a\" {\n  source = \"../m%d\"\n}\nmodule \"b\" {\n  source = \"../m%[1]d\"\n}\n", i+1)
		}
		return all
	}, 10, 40, largeConfiguration},
	{"module that includes itself", func(n int) files {
		return files{"main.tf": strings.Repeat("module \"a\" {\n  source = \"./\"\n}\n", n)}
	}, 0, 1, "Module includes itself"},
	{"template that includes itself", func(n int) files {
		return files{"main.tf": "locals {\n  a = templatefile(\"t\", {})\n}\n", "t": strings.Repeat(`${templatefile("t", {})}`, n)}
	}, 0, 1, "Error in function call"},
}

func scenarioOf(files files) evaluator.Scenario {
	return evaluator.Scenario{Engine: "opentofu", Cycles: []evaluator.Cycle{{Action: evaluator.Plan, Files: files, Console: []string{"1 + 1"}}}}
}

func errorsOf(t testing.TB, runner *evaluator.Runner, s evaluator.Scenario) (found []evaluator.Diagnostic) {
	t.Helper()
	result, err := runner.Run(t.Context(), s)
	if err != nil {
		t.Fatal(err)
	}
	for _, d := range result.Cycles[0].Diagnostics {
		if d.Severity == "error" {
			found = append(found, d)
		}
	}
	return found
}

func TestHazards(t *testing.T) {
	for _, h := range hazards {
		t.Run(h.name, func(t *testing.T) {
			t.Parallel()
			runner := evaluator.NewRunner(evaluator.Options{})
			found := errorsOf(t, runner, scenarioOf(h.files(h.over)))
			if len(found) == 0 || found[0].Summary != h.refusal || found[0].Range == nil {
				t.Errorf("n = %d gives %.400s, want %q with a range", h.over, fmt.Sprint(found), h.refusal)
			}
			// The same runner, since the next edit must work.
			if found := errorsOf(t, runner, scenarioOf(h.files(h.under))); len(found) > 0 {
				t.Errorf("n = %d gives %.400s", h.under, fmt.Sprint(found))
			}
		})
	}
}

func TestARefusalNamesTheCallAndSparesOtherValues(t *testing.T) {
	const call = `indent(1e9, "\n")`
	source := "locals {\n  bad  = [1, try(" + call + ", \"\")]\n  good = 6 * 7\n}\n"
	s := scenarioOf(files{"main.tf": source})
	s.Cycles[0].Console = []string{"local.good"}
	result, err := evaluator.Run(t.Context(), s, evaluator.Options{})
	if err != nil {
		t.Fatal(err)
	}
	cycle := result.Cycles[0]
	if len(cycle.Diagnostics) != 1 || cycle.Console[0].Text != "42" {
		t.Fatalf("got %+v", cycle)
	}
	if at := cycle.Diagnostics[0].Range; source[at.Start.Byte:at.End.Byte] != call {
		t.Errorf("the error is at %s", source[at.Start.Byte:at.End.Byte])
	}
}

func TestWhatOnlyLooksLikeAHazardIsAllowed(t *testing.T) {
	for _, expression := range []string{
		`[for id in ["123e45678"] : { (id) = 1 }[id]]`,
		`[for id in ["123e45678"] : "${id}-${id == id}"]`,
		`[for m in [{ for i in range(1000) : i => range(20) }] : [for k, v in m : length(lookup(m, k)) + m[k][0]]]`,
	} {
		if found := errorsOf(t, evaluator.NewRunner(evaluator.Options{}), scenarioOf(formatted(expression)(0))); len(found) > 0 {
			t.Errorf("%s gives %v", expression, found)
		}
	}
}

func TestLimitsOfAScenario(t *testing.T) {
	for limit, scenario := range map[int]func(n int) evaluator.Scenario{
		budget.SourceBytes: func(n int) evaluator.Scenario { return scenarioOf(files{"notes.txt": strings.Repeat("x", n)}) },
		budget.Files: func(n int) evaluator.Scenario {
			all := files{}
			for i := range n {
				all[fmt.Sprint(i, ".tf")] = ""
			}
			return scenarioOf(all)
		},
		budget.Cycles: func(n int) evaluator.Scenario {
			s := scenarioOf(files{"main.tf": ""})
			for len(s.Cycles) < n {
				s.Cycles = append(s.Cycles, s.Cycles[0])
			}
			return s
		},
	} {
		if _, err := evaluator.Run(t.Context(), scenario(limit), evaluator.Options{}); err != nil {
			t.Errorf("at %d: %v", limit, err)
		}
		if _, err := evaluator.Run(t.Context(), scenario(limit+1), evaluator.Options{}); err == nil || !strings.Contains(err.Error(), "limit") {
			t.Errorf("past %d: %v", limit, err)
		}
	}
}

// BenchmarkRefusal times each hazard at the size that is refused. docs/limits.md says how to run it in wasm.
func BenchmarkRefusal(b *testing.B) {
	for _, h := range hazards {
		b.Run(h.name, func(b *testing.B) {
			s := scenarioOf(h.files(h.over))
			for b.Loop() {
				errorsOf(b, evaluator.NewRunner(evaluator.Options{}), s)
			}
		})
	}
}
