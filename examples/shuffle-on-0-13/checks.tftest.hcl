run "the_new_group" {
  command = apply

  variables {
    groups = ["audit", "mail", "web", "queue"]
    wanted = "queue"
  }

  assert {
    condition     = toset(output.order) == toset(["audit", "mail", "queue", "web"])
    error_message = "The output order should hold all four groups."
  }

  assert {
    condition     = try(output.order[output.slot], null) == "queue"
    error_message = "The output slot should be the position of queue in the shuffled order."
  }
}

run "an_old_group" {
  command = apply

  variables {
    groups = ["audit", "mail", "web", "queue"]
    wanted = "audit"
  }

  assert {
    condition     = try(output.order[output.slot], null) == "audit"
    error_message = "The output slot should be the position of var.wanted in the shuffled order."
  }
}
