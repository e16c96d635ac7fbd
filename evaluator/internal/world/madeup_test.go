package world_test

import "testing"

// Public modules decode, divide and check what the cloud answers, so a made-up value must bear that.

func TestMadeUpValuesBearWhatModulesDoWithThem(t *testing.T) {
	cycles := play(t, `
-- cycle apply --
-- main.tf --
resource "aws_vpc" "four" { cidr_block = "10.0.0.0/16" }
resource "aws_vpc" "six" { assign_generated_ipv6_cidr_block = true }
resource "aws_eks_cluster" "a" {
  name     = "a"
  role_arn = "arn:aws:iam::123456789012:role/a"
  vpc_config { subnet_ids = ["a"] }
}
data "google_container_cluster" "a" { name = "a" }
data "azurerm_kubernetes_cluster" "a" {
  name                = "a"
  resource_group_name = "a"
}
data "aws_availability_zones" "two" {
  filter {
    name   = "zone-name"
    values = ["us-east-1a", "*c"]
  }
}
`)
	hold(t, cycles[0],
		`aws_vpc.four.ipv6_cidr_block == ""`,
		`endswith(cidrsubnet(aws_vpc.six.ipv6_cidr_block, 8, 1), "01::/64")`,
		`can(cidrhost(aws_eks_cluster.a.kubernetes_network_config[0].service_ipv4_cidr, 10))`,
		`startswith(base64decode(aws_eks_cluster.a.certificate_authority[0].data), "-----BEGIN CERTIFICATE-----\n")`,
		`can(base64decode(data.google_container_cluster.a.master_auth[0].cluster_ca_certificate))`,
		`can(base64decode(data.azurerm_kubernetes_cluster.a.kube_config[0].client_key))`,
		`join(" ", data.aws_availability_zones.two.names) == "us-east-1a us-east-1c"`)
}

func TestATextThatIsDecodedHoldsWhatIsReadFromIt(t *testing.T) {
	cycles := play(t, `
-- cycle apply --
-- main.tf --
data "aws_secretsmanager_secret_version" "db" { secret_id = "db" }
data "http" "me" { url = "https://example.com" }
data "acme_file" "a" {}
data "aws_ssm_parameter" "whole" { name = "/aws/service/ecs/optimized-ami/amazon-linux-2/recommended" }
data "aws_ssm_parameter" "part" { name = "/aws/service/ecs/optimized-ami/amazon-linux-2/recommended/image_id" }
locals { db = jsondecode(data.aws_secretsmanager_secret_version.db.secret_string) }
output "all" {
  sensitive = true
  value = [
    local.db["password"], local.db.port + 1,
    cidrhost("${jsondecode(data.http.me.response_body).ip}/32", 0),
    merge(yamldecode(data.acme_file.a.content), {}),
    regex("^ami-", jsondecode(data.aws_ssm_parameter.whole.value).image_id),
  ]
}
-- cycle plan --
`)
	expect(t, cycles, "", "")
	hold(t, cycles[0], `nonsensitive(join(" ", keys(local.db))) == "password port"`, `nonsensitive(strcontains(data.aws_ssm_parameter.part.value, "{")) == false`)
}

func TestALookupDoesNotFollowTheClock(t *testing.T) {
	expect(t, play(t, `
-- cycle apply --
-- main.tf --
data "external" "build" { program = ["make"] }
resource "terraform_data" "a" { triggers_replace = data.external.build.result.timestamp }
-- cycle plan -advance=24h --
`), "create terraform_data.a", "")
}

func TestALookupShowsTheBlocksOfWhatItFinds(t *testing.T) {
	cycles := play(t, `
-- cycle apply --
-- main.tf --
resource "google_compute_subnetwork" "a" {
  name    = "a"
  network = "n"
  secondary_ip_range {
    range_name    = "mine"
    ip_cidr_range = "10.8.0.0/16"
  }
}
data "google_compute_subnetwork" "a" { name = google_compute_subnetwork.a.name }
`)
	hold(t, cycles[0], `data.google_compute_subnetwork.a.secondary_ip_range[0].range_name == "mine"`)
}

func TestAzAPIIdsAreAzures(t *testing.T) {
	cycles := play(t, `
-- cycle apply --
-- main.tf --
terraform {
  required_providers {
    azapi = { source = "Azure/azapi" }
  }
}
data "azapi_client_config" "me" {}
resource "azapi_resource" "group" {
  type      = "Microsoft.Resources/resourceGroups@2025-04-01"
  name      = "g"
  parent_id = "/subscriptions/${data.azapi_client_config.me.subscription_id}"
}
resource "azapi_resource" "network" {
  type      = "Microsoft.Network/virtualNetworks@2024-07-01"
  name      = "n"
  parent_id = azapi_resource.group.id
}
resource "azapi_resource" "subnet" {
  type      = "Microsoft.Network/virtualNetworks/subnets@2024-07-01"
  name      = "s"
  parent_id = azapi_resource.network.id
}
`)
	hold(t, cycles[0], `azapi_resource.subnet.id == "/subscriptions/11111111-1111-4111-a111-111111111111`+
		`/resourceGroups/g/providers/Microsoft.Network/virtualNetworks/n/subnets/s"`)
}

func TestABetaArgumentMayStandInForARequiredOne(t *testing.T) {
	const pool = `
resource "google_container_node_pool" "a" {
  provider = google-beta
  cluster  = "c"
  node_config {
    sandbox_config {`
	expect(t, play(t, pool+` sandbox_type = "gvisor" }`+"\n}\n}"), "create google_container_node_pool.a")
	expect(t, play(t, pool+"}\n}\n}"), "Missing required argument @ main.tf:5")
}

func TestAServiceAccountsEmailIsKnownInItsPlan(t *testing.T) {
	expect(t, play(t, `
provider "google" { project = "p" }
resource "google_service_account" "a" { account_id = "builder" }
resource "terraform_data" "a" { for_each = toset([google_service_account.a.member]) }
`), `create google_service_account.a; create terraform_data.a["serviceAccount:builder@p.iam.gserviceaccount.com"]`)
}

func TestATypeThatWasNotLearnedHasItsProvidersRegion(t *testing.T) {
	cycles := play(t, `
provider "aws" { region = "eu-west-1" }
resource "aws_ivs_channel" "a" {}
resource "terraform_data" "a" { for_each = toset([aws_ivs_channel.a.region]) }
`)
	expect(t, cycles, `create aws_ivs_channel.a; create terraform_data.a["eu-west-1"]`)
}
