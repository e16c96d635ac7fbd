run "switched_on" {
  command = plan

  variables {
    bastion = true
  }

  assert {
    condition     = length(terraform_data.bastion) == 1
    error_message = "When var.bastion is true, there should be exactly one bastion."
  }
}

run "switched_off" {
  command = plan

  variables {
    bastion = false
  }

  assert {
    condition     = length(terraform_data.bastion) == 0
    error_message = "When var.bastion is false, there should be no bastion."
  }
}
