package scenario

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func fixture(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// fataler is what testing.T and rapid.T share.
type fataler interface {
	Helper()
	Fatalf(format string, args ...any)
}

func mustParse(t fataler, text string) Scenario {
	t.Helper()
	s, err := Parse([]byte(text))
	if err != nil {
		t.Fatalf("%v, reading:\n%s", err, text)
	}
	return s
}

func asJSON(s Scenario) string {
	data, _ := json.Marshal(s)
	return string(data)
}

func wantSame(t fataler, what string, got, want Scenario) {
	t.Helper()
	if asJSON(got) != asJSON(want) {
		t.Fatalf("%s:\n got %s\nwant %s", what, asJSON(got), asJSON(want))
	}
}

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("got error %v, want one with %q", err, part)
	}
}

// The fixtures stand for what users have stored. Add to them; never change them.
func TestStoredFormats(t *testing.T) {
	want := mustParse(t, fixture(t, "everything.json"))
	wantSame(t, "text", mustParse(t, fixture(t, "everything.txtar")), want)
	if got := want.Text(); got != fixture(t, "everything.txtar") {
		t.Errorf("Text gives:\n%s", got)
	}
	for link := range strings.Lines(fixture(t, "everything.links")) {
		got, err := ParseLink(link)
		if err != nil {
			t.Fatal(err)
		}
		wantSame(t, link, got, want)
	}
	if want.SeedOrDefault() != 7 || (Scenario{}).SeedOrDefault() != 1 || want.Cycles[1].Duration().Hours() != 24 {
		t.Errorf("seed %d, advance %v", want.SeedOrDefault(), want.Cycles[1].Duration())
	}
}

func TestTextShortcuts(t *testing.T) {
	for text, want := range map[string]string{
		"":                               `{"files":{"main.tf":""}}`,
		"locals {}":                      `{"files":{"main.tf":"locals {}\n"}}`,
		"1 + 1":                          `{"files":{"scratch.hcl":"1 + 1\n"}}`,
		`{"a": {"cycles": []}}`:          `{"files":{"scratch.hcl":"{\"a\": {\"cycles\": []}}\n"}}`,
		`{"cycles" = 1}`:                 `{"files":{"scratch.hcl":"{\"cycles\" = 1}\n"}}`,
		"-- my notes.txt --\nx":          `{"files":{"my notes.txt":"x\n"}}`,
		`-- .\m\a.tf --`:                 `{"files":{"m/a.tf":""}}`,
		"-- a --\n-- cycle apply --\n#":  `{"action":"apply","files":{"a":""}}`,
		`-- cycle -var="a=b c" --`:       `{"files":{},"var":["a=b c"]}`,
		`-- cycle plan -var=a=["b"] -- `: `{"files":{},"var":["a=[\"b\"]"]}`,
	} {
		wantSame(t, text, mustParse(t, text), mustParse(t, `{"cycles":[`+want+`]}`))
	}
}

func survivesEveryForm(t fataler, s Scenario) {
	t.Helper()
	wantSame(t, "text", mustParse(t, s.Text()), s)
	wantSame(t, "JSON", mustParse(t, asJSON(s)), s)
	link, err := s.Link()
	if err != nil {
		t.Fatalf("Link: %v", err)
	}
	linked, err := ParseLink(link)
	if err != nil {
		t.Fatalf("ParseLink: %v", err)
	}
	wantSame(t, "link", linked, s)
}

func joined(least int, parts ...string) *rapid.Generator[string] {
	return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(parts), least, 6), func(p []string) string { return strings.Join(p, "") })
}

func drawScenario(t *rapid.T) Scenario {
	text := joined(0, "-- a --", "-- ", " --", "\n", "\r\n", "\r", `\`, `"`, " ", "\t", "  x", "```", "~~~", "=", "-",
		"\x00", "\ufeff", "\u00a0", "\u2028", "\ufffd", "é🙂", "<b>", "#", `{"cycles":`)
	word := rapid.Map(text, func(s string) string { return strings.ReplaceAll(s, `\`, "") + "x" })
	assignment := rapid.Map(text, func(s string) string { return "v=" + s })
	name := joined(1, "a", "main.tf", "cycle", "delete", "console", "state", "binary", "scenario", " ", `"`, " --",
		" -quoted", " -no-final-newline", "日本", "$(x)", "\u00a0")
	cycle := rapid.Custom(func(t *rapid.T) Cycle {
		list := func(of *rapid.Generator[string]) []string { return rapid.SliceOfN(of, 0, 2).Draw(t, "list") }
		return Cycle{
			Action: rapid.SampledFrom([]Action{Plan, Apply, Destroy}).Draw(t, "action"),
			Files:  rapid.MapOfN(name, text, 0, 3).Draw(t, "files"), Console: list(text),
			Var: list(assignment), Input: list(assignment), VarFile: list(word), Replace: list(word), Target: list(word),
			Advance: rapid.SampledFrom([]string{"", "90m"}).Draw(t, "advance"),
		}
	})
	s := Scenario{
		Version: Version, Engine: rapid.SampledFrom([]string{"", "opentofu"}).Draw(t, "engine"),
		Seed: rapid.Ptr(rapid.Int64(), true).Draw(t, "seed"), Description: text.Draw(t, "description"),
		Workspace: text.Draw(t, "workspace"), Cycles: rapid.SliceOfN(cycle, 1, 3).Draw(t, "cycles"),
	}
	if rapid.Bool().Draw(t, "more") {
		s.Root = name.Draw(t, "root")
		s.State = []byte(`{"lineage":` + quote(text.Draw(t, "state")) + `}`)
		s.Binary = map[string][]byte{"bin/" + name.Draw(t, "binary"): rapid.SliceOfN(rapid.Byte(), 1, 200).Draw(t, "bytes")}
		s.View = &View{Cycle: rapid.IntRange(0, 3).Draw(t, "selected"), Panel: text.Draw(t, "panel")}
	}
	return s
}

func TestEveryScenarioSurvivesEveryForm(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { survivesEveryForm(t, drawScenario(t)) })
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(fixture(f, "everything.txtar")))
	f.Add([]byte(fixture(f, "everything.json")))
	f.Add([]byte("```hcl\r\n  a = [1,\r\n```"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if s, err := Parse(data); err == nil {
			survivesEveryForm(t, s)
		}
	})
}
