run "switched_on" {
  command = plan

  variables {
    bastion = true
  }

  assert {
    condition     = length(terraform_data.bastion) == 1
    error_message = "When var.bastion is true, there should be exactly one bastion."
  }

  assert {
    condition     = length(plan.destroy) + length(plan.replace) == 0
    error_message = "The bastion that exists should be kept. With count, Terraform moves it to [0] for you."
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
