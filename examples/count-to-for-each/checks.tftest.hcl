run "the_switch_keeps_every_user" {
  command = apply

  variables {
    users = ["ana", "cy", "bo"]
  }

  assert {
    condition     = length(plan.destroy) == 0
    error_message = "A user would be destroyed. Each old index needs a moved block that leads to a name."
  }

  assert {
    condition     = length(plan.replace) == 0
    error_message = "A user would be replaced, so an index has moved to somebody else's name. See the first cycle for who had which."
  }
}

run "ana_leaves" {
  command = plan

  variables {
    users = ["cy", "bo"]
  }

  assert {
    condition     = toset(plan.destroy) == toset(["terraform_data.user[\"ana\"]"])
    error_message = "When ana leaves var.users, her instance should be destroyed, and no other."
  }

  assert {
    condition     = length(plan.replace) == 0
    error_message = "The users who stay should not be touched."
  }
}
