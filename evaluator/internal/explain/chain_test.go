package explain_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hclplay/hclplay/evaluator/internal/explain"
)

const lookalikes = `-- main.tf --
variable "first" { default = null }
variable "second" { default = null }
variable "ports" { type = set(object({ name = string, port = optional(number) })) }
module "m" {
  source   = "./m"
  for_each = { p = { v = var.first }, q = { v = var.second } }
  v        = each.value.v
}
resource "aws_security_group" "g" {
  ingress {
    from_port = 999
    to_port   = 999
    protocol  = "tcp"
  }
  dynamic "ingress" {
    for_each = [443, 22]
    content {
      from_port = ingress.value
      to_port   = 1000
      protocol  = "udp"
    }
  }
}
-- more.tf.json --
{ "locals": { "json": { "a": "${var.first}", "b": ["${var.second}"] } } }
-- m/main.tf --
variable "v" {}
output "o" { value = var.v }
-- terraform.tfvars --
ports = [
  { name = "z", port = 1 },
  { name = "a" },
]
`

// One null is like another, so only its position can tell where it came from.
func TestAChainTellsEqualValuesApart(t *testing.T) {
	for _, question := range []string{
		`values({ a = var.first, b = var.second })[1]`,
		`zipmap(["a", "b"], [var.first, var.second]).b`,
		`slice([var.first, 1, var.second], 1, 3)[1]`,
		`reverse([var.first, var.second])[0]`,
		`flatten([[{ v = var.first }], [[{ v = var.second }]]])[1].v`,
		`concat([var.first], [var.second])[1]`,
		`([{ v = var.first }, { v = var.second }][*].v)[1]`,
		`values(module.m)[1].o`,
		`local.json.b[0]`,
	} {
		if text := why(t, lookalikes, question); strings.Contains(text, "var.first") || !strings.Contains(text, "var.second is null") {
			t.Errorf("why(%s):\n%s", question, text)
		}
	}
}

func TestAChainGoesThroughSets(t *testing.T) {
	says(t, why(t, lookalikes, `[for p in var.ports : p.port if p.name == "a"][0]`), "port is optional", `leaves out "port". (terraform.tfvars:3)`)
	says(t, why(t, lookalikes, `[for r in aws_security_group.g.ingress : r.from_port if r.from_port < 100][0]`), "main.tf:18", "22. (main.tf:16)")
}

func TestAChainPointsAtTheArgumentOfAModuleCall(t *testing.T) {
	says(t, why(t, lookalikes, `module.m["q"].o`), "m/main.tf:1", "module.m is called with v = each.value.v. (main.tf:7)", "var.second is null")
}

func TestAConversionShowsInALargeResult(t *testing.T) {
	for _, conditional := range []string{
		`true ? [for i in range(300) : i] : ["none"]`,
		`true ? concat([for i in range(300) : i], ["a"]) : []`,
		`true ? merge({ for i in range(300) : i => i }, { a = "a" }) : {}`,
	} {
		expectAnswer(t, "output \"o\" { value = "+conditional+" }", "main.tf:1", `0 becomes "0"`)
	}
}

func TestAChainQuotesTheConsole(t *testing.T) {
	says(t, why(t, lookalikes, `var.first == null ? 1 : 2`), "var.first == null is true")
}

func TestAChangeInNestedBlocks(t *testing.T) {
	expectAnswer(t, `-- cycle apply --
-- ports.tf --
locals { ports = [22] }
-- main.tf --
resource "aws_security_group" "g" {
  dynamic "ingress" {
    for_each = local.ports
    content {
      from_port = ingress.value
      to_port   = ingress.value
      protocol  = "tcp"
    }
  }
}
-- cycle plan --
-- ports.tf --
locals { ports = [443, 22] }
`, "ports.tf:1", "In its ingress blocks, this is new", "edited after cycle 1")
}

func TestTheCloudIsNotBlamedForIgnoreChanges(t *testing.T) {
	const block = "-- main.tf --\nresource \"terraform_data\" \"a\" {\n input = %d\n lifecycle { ignore_changes = [%s] }\n}\n"
	text := fmt.Sprintf("-- cycle apply --\n"+block+"-- cycle apply --\n"+block+"-- cycle plan --\n"+block, 1, "", 2, "input", 2, "")
	if said := fmt.Sprint(answers(t, text)); !strings.Contains(said, "from 1 to 2") || strings.Contains(said, "the cloud stored") {
		t.Error(said)
	}
}

func TestTheTriggerThatChangedIsNamed(t *testing.T) {
	expectAnswer(t, `-- cycle apply --
-- main.tf --
variable "n" { default = 1 }
resource "terraform_data" "a" {
  count = 2
  input = count.index * var.n
}
resource "terraform_data" "b" {
  count = 2
  lifecycle { replace_triggered_by = [terraform_data.a[count.index].id, terraform_data.a[count.index].input] }
}
-- cycle plan -var=n=2 --
`, "main.tf:1", "watches terraform_data.a[1].input")
}

func TestOnlyAnIndexThatCannotApplyToTheElementsIsMisplaced(t *testing.T) {
	const misplaced = "An index after [*]"
	expectAnswer(t, `output "o" { value = [{ id = "a" }][*].id[0] }`, "main.tf:1", misplaced, "Index the list that the splat makes")
	if said := fmt.Sprint(answers(t, `output "o" { value = [{ ips = ["a"] }, { ips = [] }][*].ips[0] }`)); strings.Contains(said, misplaced) {
		t.Error(said)
	}
}

func TestAFailedConditionLeadsToItsFalseSide(t *testing.T) {
	expectAnswer(t, `variable "on" { default = true }
variable "size" { default = 5 }
output "o" {
  value = 1
  precondition {
    condition     = var.on && var.size < 3
    error_message = "Too large."
  }
}`, "main.tf:2", "var.size < 3 is false")
}

func TestAChainEndsAtAnItemOfJSONVariables(t *testing.T) {
	expectAnswer(t, `-- main.tf --
variable "n" { type = map(object({ v = optional(string) })) }
output "o" { value = [for o in var.n : upper(o.v)] }
-- terraform.tfvars.json --
{ "n": {
  "a": { "v": "x" },
  "b": {}
} }
`, "terraform.tfvars.json:3", `This leaves out "v"`)
}

func TestWhatAnEditReaches(t *testing.T) {
	const text = `-- cycle apply --
-- main.tf --
resource "terraform_data" "keyed" {
  for_each         = { for i, name in local.names : i => name }
  triggers_replace = each.value
}
resource "terraform_data" "picked" { input = lookup({ dev = 1, prod = 2 }, local.stage) }
resource "terraform_data" "wrapped" { input = sha1(jsonencode({ names = local.names })) }
-- edited.tf --
locals { names = ["a", "b"] }
locals { stage = "dev" }
-- cycle plan --
-- edited.tf --
locals { names = ["b"] }
locals { stage = "prod" }
`
	says(t, why(t, text, `terraform_data.keyed["0"]`), `index shift: that value was at ["1"]`, "edited.tf:1")
	says(t, why(t, text, `terraform_data.keyed["1"]`), "index shift", "edited.tf:1")
	says(t, why(t, text, "terraform_data.picked"), `local.stage is "prod"`, "edited.tf:2")
	says(t, why(t, text, "terraform_data.wrapped"), "local.names is", "edited.tf:1")
}

func BenchmarkAThousandInstances(b *testing.B) {
	const counted = `-- cycle apply --
-- main.tf --
variable "from" { default = 0 }
locals { names = [for i in range(var.from, 1000) : "n${i}"] }
resource "terraform_data" "a" {
  count            = length(local.names)
  triggers_replace = local.names[count.index]
}
resource "terraform_data" "b" {
  count            = length(local.names)
  triggers_replace = terraform_data.a[count.index].id
}
`
	for name, text := range map[string]string{
		"shifted": counted + "-- cycle plan -var=from=1 --\n",
		"halved":  counted + "-- cycle plan -var=from=500 --\n",
		"failing": "resource \"terraform_data\" \"a\" {\n count = 1000\n input = tonumber(\"x${count.index}\")\n}\n",
	} {
		b.Run(name, func(b *testing.B) {
			r := result(b, text, "")
			for b.Loop() {
				x := explain.New(b.Context(), r, len(r.Cycles)-1)
				for _, d := range x.Cycle.Diagnostics {
					x.Because(d)
				}
				if x.Cycle.Plan != nil {
					for i := 0; i < len(x.Cycle.Plan.Changes); i += 20 {
						x.Change(x.Cycle.Plan.Changes[i])
					}
				}
			}
		})
	}
}
