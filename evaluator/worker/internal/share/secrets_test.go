package share

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/hclplay/hclplay/evaluator/internal/scenario"
)

func parse(t *testing.T, text string) scenario.Scenario {
	t.Helper()
	s, err := scenario.Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestWithoutSecrets(t *testing.T) {
	s := parse(t, `
-- cycle apply -var=a=SECRET -var=open=KEPT -input=var.b="SECRET" -input=local.c=sensitive("SECRET") -var-file=values.txt --
-- main.tf --
variable "open" {
  sensitive = false
  default   = "KEPT"
}
variable "b" {
  default   = <<END
SECRET
END
  ephemeral = true
}
module "m" {
  source = "./m"
  d      = { key = "SECRET" }
  a      = var.open # KEPT
}
-- m/main.tf.json --
{"variable": {"d": {"sensitive": true, "default": "SECRET"}}}
-- terraform.tfvars --
a    = ("SECRET")
open = "KEPT"
-- x.auto.tfvars.json --
{"a": "SECRET", "open": "KEPT", "b": ["SECRET"], "d": 1}
-- values.txt --
a = "SECRET"
-- net/terraform.tfstate --
{"SECRET": 1}
-- cycle plan --
-- later.tf --
variable "a" { sensitive = true }
-- state --
{"SECRET": 1}
`)
	original := s.Text()
	left, secrets := WithoutSecrets(s)
	if text := left.Text(); strings.Contains(text, "SECRET") || strings.Count(text, "KEPT") != strings.Count(original, "KEPT") {
		t.Errorf("what is left:\n%s", text)
	}
	want := []string{
		"the imported state", "the state in net/terraform.tfstate",
		"the value of local.c", "the value of var.a", "the value of var.b", "the value of var.d",
	}
	if !slices.Equal(secrets.Found, want) || len(secrets.Unread) > 0 {
		t.Errorf("got %q", secrets)
	}
	if s.Text() != original {
		t.Error("the given scenario has changed")
	}
	for name, text := range left.Cycles[0].Files {
		if len(readSource(name, text).unparsed) > 0 || strings.HasSuffix(name, ".json") && !json.Valid([]byte(text)) {
			t.Errorf("%s no longer parses:\n%s", name, text)
		}
	}
}

func TestSecretsThatAreNotThere(t *testing.T) {
	_, secrets := WithoutSecrets(parse(t, "variable \"pw\" {\n  sensitive = true\n  default = null\n}\nlocals { oops }"))
	if len(secrets.Found)+len(secrets.Unread) > 0 {
		t.Errorf("got %q", secrets)
	}
}

func TestSecretsBehindASyntaxError(t *testing.T) {
	_, secrets := WithoutSecrets(parse(t, "-- main.tf --\nvariable \"pw\" { sensitive = true }\n-- a.tfvars --\npw = \"x\"\nb ="))
	if !slices.Equal(secrets.Unread, []string{"a.tfvars"}) {
		t.Errorf("got %q", secrets)
	}
}

func TestSecretsThatLookLikeReferences(t *testing.T) {
	left, secrets := WithoutSecrets(parse(t, `
-- main.tf --
variable "pw" { sensitive = true }
-- a.tfvars.json --
{"pw": "a${SECRET}"}
-- b.tfvars --
pw = SECRET
`))
	if text := left.Text(); strings.Contains(text, "SECRET") || !slices.Equal(secrets.Found, []string{"the value of var.pw"}) {
		t.Errorf("found %q, and what is left:\n%s", secrets.Found, text)
	}
}
