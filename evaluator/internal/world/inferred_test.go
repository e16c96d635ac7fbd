package world_test

import (
	"context"
	"strings"
	"testing"

	"github.com/hclplay/hclplay/evaluator/internal/run"
)

func TestWhatIsOnlyReadIsComputedHoweverItIsReached(t *testing.T) {
	cycles := play(t, `
-- cycle apply --
-- main.tf --
provider "acme" {
  token = "x"
  retry { times = 2 }
}
resource "acme_host" "counted" {
  count = 2
  name  = "a"
  metadata { zone = "z" }
  dynamic "disk" {
    for_each = [1, 2]
    content { size = disk.value }
  }
}
resource "acme_host" "keyed" { for_each = toset(["x"]) }
resource "acme_record" "each" {
  for_each = acme_host.keyed
  target   = each.value.by_each
}
data "acme_pool" "p" {}
locals {
  wrapped = { host = acme_host.counted[0] }
  merged  = merge(acme_host.keyed, {})
}
module "m" {
  source = "./m"
  host   = acme_host.counted[0]
}
output "all" {
  value = [
    acme_host.counted[*].by_splat,
    [for h in acme_host.counted : h.by_for],
    local.wrapped.host.by_local,
    values(local.merged)[0].by_function,
    one(module.m.made).by_output,
    acme_host.counted[0].metadata[0].uid,
    acme_host.counted[0].status[0].balancer[1].address,
    join(",", data.acme_pool.p.member),
    data.acme_pool.p.size + 1,
    data.acme_pool.p.open ? 1 : 0,
    { for r in data.acme_pool.p.range : r.name => cidrhost(r.cidr, 1) },
  ]
}
-- m/main.tf --
variable "host" { type = object({ by_variable = number }) }
resource "acme_disk" "d" { count = 1 }
output "made" { value = acme_disk.d }
-- cycle plan --
`)
	expect(t, cycles[1:], "")
	hold(t, cycles[0], `acme_host.counted[1].disk[1].size == 2`, `startswith(acme_record.each["x"].target, "by-each-")`)
	if text := cycles[0].Report().PlanText; !strings.Contains(text, "by_splat    = (known after apply)") {
		t.Errorf("what is only read is not unknown in the plan:\n%s", text)
	}
}

func TestAnInferredTypeGrowsWithItsConfiguration(t *testing.T) {
	cycles := play(t, `
-- cycle apply --
-- main.tf --
resource "acme_host" "a" {
  ttl = 60
  spec { size = 1 }
}
-- cycle apply --
-- out.tf --
output "new" { value = [acme_host.a.address, acme_host.a.spec[0].uid] }
-- cycle plan --
-- main.tf --
resource "acme_host" "a" {
  spec { size = 1 }
}
-- cycle plan --
-- delete out.tf --
-- main.tf --
`)
	expect(t, cycles, "create acme_host.a", "", "update acme_host.a", "delete acme_host.a")
	hold(t, cycles[1], `startswith(acme_host.a.address, "10.")`, `acme_host.a.spec[0].uid != null`)
}

func TestGoogleBetaIsGoogleWithMore(t *testing.T) {
	cycles := play(t, `
-- cycle apply --
-- main.tf --
resource "google_compute_network" "a" {
  provider    = google-beta
  name        = "a"
  beta_switch = true
}
resource "google_beta_thing" "a" { provider = google-beta }
-- cycle plan --
`)
	expect(t, cycles[1:], "")
	hold(t, cycles[0], `google_compute_network.a.auto_create_subnetworks`, `google_compute_network.a.beta_switch`)
}

func TestWithNoAssetsTypesAreInferredAndItIsSaid(t *testing.T) {
	result, err := run.NewRunner(nil).Run(context.Background(), parse(t, server))
	if err != nil {
		t.Fatal(err)
	}
	expect(t, result.Cycles, "Provider schemas are not available; create aws_instance.web")
}

func TestTypesStayTheSameUntilWhatShapesThemChanges(t *testing.T) {
	runner := run.NewRunner(nil)
	typeFor := func(body string) any {
		result, err := runner.Run(context.Background(), parse(t, `resource "acme_host" "a" { `+body+" }\n"))
		if err != nil {
			t.Fatal(err)
		}
		return result.Cycles[0].Plan.Changes[0].Type
	}
	if first := typeFor("ttl = 1"); first != typeFor("ttl = 2") || first == typeFor("size = 2") {
		t.Error("a type must change with its arguments' names, and not with their values")
	}
}

func TestAStartingStateSeedsTheCloud(t *testing.T) {
	s := parse(t, `
-- cycle plan --
-- main.tf --
data "aws_ami" "base" { name_regex = "base" }
resource "aws_instance" "web" {
  ami           = data.aws_ami.base.id
  instance_type = "t3.micro"
}
resource "aws_ecr_repository" "a" { name = "a" }
resource "acme_host" "a" {
  ttl   = "60"
  zones = ["b", "a"]
  spec { size = 1 }
}
output "uid" { value = acme_host.a.spec[0].uid }
-- cycle plan --
-- cloud.hcl --
drift {
  target = acme_host.a
  values = { ttl = 5 }
}
`)
	resource := func(mode, provider, typeName, name, attributes string) string {
		return `{"mode":"` + mode + `","type":"` + typeName + `","name":"` + name + `","provider":"provider[\"registry.terraform.io/hashicorp/` +
			provider + `\"]","instances":[{"attributes":` + attributes + `}]}`
	}
	s.State = []byte(`{"version":4,"serial":3,"lineage":"x","outputs":{"uid":{"value":"u1","type":"string"}},"resources":[` + strings.Join([]string{
		resource("data", "aws", "aws_ami", "base", `{"id":"ami-real","name_regex":"base"}`),
		resource("managed", "aws", "aws_instance", "web", `{"id":"i-1","ami":"ami-real","instance_type":"t3.micro","region":"eu-north-1"}`),
		resource("managed", "aws", "aws_ecr_repository", "a", `{"id":"a","name":"a","image_scanning_configuration":[{"scan_on_push":false}]}`),
		resource("managed", "acme", "acme_host", "a", `{"id":"7","ttl":60,"zones":["a","b"],"extra":true,"spec":[{"size":1,"uid":"u1"}]}`),
	}, ",") + `]}`)
	cycles := cyclesOf(t, s)
	expect(t, cycles, "", "drift update acme_host.a; update acme_host.a")
	hold(t, cycles[0], `acme_host.a.spec[0].uid == "u1"`, `aws_instance.web.region == "eu-north-1"`)
}
