run "two_networks" {
  command = plan

  variables {
    networks = {
      prod = { web = "10.0.1.0/24", db = "10.0.2.0/24" }
      test = { web = "10.1.1.0/24" }
    }
  }

  assert {
    condition = { for key, s in terraform_data.subnet : key => s.input } == {
      "prod/db"  = "10.0.2.0/24"
      "prod/web" = "10.0.1.0/24"
      "test/web" = "10.1.1.0/24"
    }
    error_message = "Each subnet should have an instance whose key is NETWORK/SUBNET, and whose input is its CIDR block."
  }
}

run "a_network_with_no_subnets" {
  command = plan

  variables {
    networks = { empty = {}, lab = { gpu = "10.9.0.0/20" } }
  }

  assert {
    condition     = { for key, s in terraform_data.subnet : key => s.input } == { "lab/gpu" = "10.9.0.0/20" }
    error_message = "The instances should come from var.networks, and a network with no subnets should add none."
  }
}
