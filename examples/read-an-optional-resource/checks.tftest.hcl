run "no_bastion" {
  command = plan

  variables {
    bastion = false
  }

  assert {
    condition     = output.bastion_host == null
    error_message = "With no bastion, the output should be null: not an empty string, and not an empty list."
  }
}

run "a_bastion" {
  command = plan

  variables {
    bastion = true
    domain  = "prod.example"
  }

  assert {
    condition     = output.bastion_host == "bastion.prod.example"
    error_message = "With a bastion, the output should be its input, as a plain string."
  }
}
