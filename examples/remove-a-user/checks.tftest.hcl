run "three_users" {
  command = apply

  variables {
    users = ["bo", "cy", "dev"]
  }

  assert {
    condition     = { for key, user in terraform_data.user : key => user.input } == { bo = "bo", cy = "cy", dev = "dev" }
    error_message = "Each account should have its user's name as its key, and as its input."
  }
}

run "the_first_leaves" {
  command = plan

  variables {
    users = ["cy", "dev"]
  }

  assert {
    condition     = toset(plan.destroy) == toset(["terraform_data.user[\"bo\"]"])
    error_message = "When bo leaves, bo's account should be the one that is destroyed."
  }

  assert {
    condition     = length(plan.update) + length(plan.replace) == 0
    error_message = "The accounts of those who stay should not be touched."
  }
}

run "somebody_joins_at_the_front" {
  command = plan

  variables {
    users = ["al", "bo", "cy", "dev"]
  }

  assert {
    condition     = toset(plan.create) == toset(["terraform_data.user[\"al\"]"])
    error_message = "When al joins, al's account should be the one that is created."
  }

  assert {
    condition     = length(plan.update) + length(plan.replace) == 0
    error_message = "The accounts of the others should not be touched."
  }
}
