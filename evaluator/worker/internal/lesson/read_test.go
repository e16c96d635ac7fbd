package lesson

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hclplay/hclplay/evaluator/internal/assets"
)

func TestAMistakeHasItsFileAndLine(t *testing.T) {
	for _, c := range []struct{ file, text, want string }{
		{startFile, "a\n-- cycle sideways --\n", `2: unknown action "sideways"`},
		{startFile, "a\n\n-- scenario -engine=pulumi --\n", `3: unknown engine "pulumi"`},
		{startFile, "a\n-- scenario -view-cycle=1 --\n", "2: there is no cycle for -view-cycle=1"},
		{startFile, "-- main.tf --\n-- state --\n{\"version\": 99}", "2: "},
		{solutionFile, "-- main.tf --\n-- cycle plan --\n", `2: "-- cycle plan --" has no place here`},
		{solutionFile, "\n-- delete other.tf --\n", `2: there is no file "other.tf"`},
		{"wrong/a.txtar", "-- main.tf --\n-- ../a.tf --\n", `2: the name "../a.tf" leaves`},
		{"wrong/a.txtar", "-- main.tf --\n# \xe9\n", "2: the byte 0xE9 is not UTF-8"},
		{ChecksFile, "", "1: No run block"},
		{ChecksFile, "\nrun \"a\" {", "2: Unclosed configuration block"},
		{ChecksFile, runOf("a b", ""), "1: Invalid run block name"},
		{ChecksFile, runOf("a", "") + runOf("a", ""), `4: Duplicate "run" block names`},
		{ChecksFile, runOf("a", `command = "plan"`), `2: Invalid "command" keyword`},
		{ChecksFile, runOf("a", `module { source = "./m" }`), "2: Not supported in a lesson: module"},
		{ChecksFile, runOf("a", `state_key = "a"`), "2: Not supported in a lesson: state_key"},
		{ChecksFile, runOf("a", "plan_options { mode = refresh-only }"), "2: Not supported in a lesson: mode"},
		{ChecksFile, runOf("a", "plan_options { refresh = false }"), "2: Not supported in a lesson: refresh"},
		{ChecksFile, runOf("a", "plan_options { replace = [a] }"), "2: Invalid address"},
		{ChecksFile, runOf("a", "asert {}"), `2: Unsupported block type: Blocks of type "asert" are not expected here. Did you mean "assert"?`},
		{ChecksFile, runOf("a", "assert { condition = var.n }"), "2: Missing required argument"},
		{ChecksFile, runOf("a", "variables {}\nvariables {}"), `3: Multiple "variables" blocks`},
		{ChecksFile, runOf("a", "variables { n = var.m }"), "2: Reference to unavailable variable"},
		{ChecksFile, runOf("a", "variables { n = local.m }"), "2: Invalid reference"},
		{ChecksFile, runOf("a", "expect_failures = [local.m]"), "2: Invalid `expect_failures` reference"},
		{ChecksFile, runOf("a", "expect_failures = [a.b[0]]"), "2: Not supported in a lesson: a key"},
		{ChecksFile, runOf("a", "override_data { target = a.b }"), "2: Invalid target"},
		{ChecksFile, runOf("a", strings.Repeat("override_data { target = data.a.b }\n", 2)), "3: Duplicate cloud answer"},
		{ChecksFile, runOf("a", "", "true"), "3: Invalid assert expression"},
		{ChecksFile, runOf("a", "", "plan.delete == []"), "3: Invalid reference: Follow plan with"},
		{ChecksFile, runOf("a", "", "run.a.x"), "3: Reference to unavailable run block"},
		{ChecksFile, runOf("a", "", "self.x"), "3: Invalid reference"},
		{ChecksFile, runOf("a", "", "uper(var.n)"), `3: Call to unknown function: There is no function named "uper". Did you mean "upper"?`},
		{ChecksFile, runOf("a", "") + "variables { a = var.a }", "4: Cycle"},
		{ChecksFile, runOf("a", "") + `provider "aws" {}`, "4: Not supported in a lesson: provider"},
		{ChecksFile, runOf("a", "") + `mock_data "a" {}`, "4: Unsupported block type: It belongs in a block such as mock_provider"},
		{ChecksFile, runOf("a", "") + `mock_provider "a" { source = "b" }`, "4: Not supported in a lesson: source"},
	} {
		files := map[string][]byte{startFile: []byte(servers)}
		files[c.file] = []byte(c.text)
		got := Read(files, assets.FS).Mistakes
		if len(got) != 1 || got[0].File != c.file || !strings.HasPrefix(fmt.Sprintf("%d: %s", got[0].Line, got[0].Message), c.want) {
			t.Errorf("%q: got %+v, want %s", c.text, got, c.want)
		}
	}
}

// FuzzChecks requires that checks either are refused at a line that they have, or give a whole grade.
func FuzzChecks(f *testing.F) {
	code, tests := realCases(f)
	for _, text := range tests {
		f.Add(text, code.Cycles[0].Files["main.tf"])
	}
	f.Add(runOf("a", "", "plan.empty", "plan.create == []")+`mock_provider "acme" {`+"\n"+`mock_data "acme_zone" { defaults = { size = 1 } }`+"\n}", lookup)
	f.Fuzz(func(t *testing.T, checks, main string) {
		read := Read(map[string][]byte{startFile: []byte(code.Text()), ChecksFile: []byte(checks)}, assets.FS)
		for _, m := range read.Mistakes {
			if m.Line < 1 || m.Line > len(checks)+1 || m.Message == "" {
				t.Fatalf("%+v", m)
			}
		}
		if len(read.Mistakes) > 0 {
			return
		}
		g, err := NewGrader(*read.Exercise, assets.FS)
		if err != nil {
			t.Fatal(err)
		}
		work := code.Clone()
		work.Cycles[0].Files["main.tf"] = strings.ToValidUTF8(main, "")
		grade, err := g.Grade(t.Context(), work)
		if err != nil {
			t.Fatal(err)
		}
		for _, c := range grade.Checks {
			if (c.Status == Failed) != (len(c.Failures) > 0) || grade.Passed && c.Status != Passed {
				t.Fatalf("%+v", grade)
			}
		}
	})
}
