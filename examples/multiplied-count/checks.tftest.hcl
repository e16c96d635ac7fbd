run "one_in_each_zone" {
  command = plan

  variables {
    zones      = 4
    nat        = true
    shared_nat = false
  }

  assert {
    condition     = length(terraform_data.gateway) == 4
    error_message = "With NAT that is not shared, each zone should have a gateway."
  }
}

run "one_for_all_zones" {
  command = plan

  variables {
    zones      = 3
    nat        = true
    shared_nat = true
  }

  assert {
    condition     = length(terraform_data.gateway) == 1
    error_message = "With shared NAT, there should be a single gateway."
  }
}

run "no_nat" {
  command = plan

  variables {
    nat        = false
    shared_nat = false
  }

  assert {
    condition     = length(terraform_data.gateway) == 0
    error_message = "With var.nat false, there should be no gateway."
  }
}

run "no_nat_to_share" {
  command = plan

  variables {
    nat        = false
    shared_nat = true
  }

  assert {
    condition     = length(terraform_data.gateway) == 0
    error_message = "With var.nat false there should be no gateway, whatever var.shared_nat says."
  }
}
