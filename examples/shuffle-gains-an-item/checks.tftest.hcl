run "a_group_is_added" {
  command = apply

  variables {
    groups = ["api", "audit", "cache", "db", "mail", "web"]
  }

  assert {
    condition     = tolist(output.order) == tolist(["mail", "audit", "api", "web", "db", "cache"])
    error_message = "The five old groups should keep the order of the first cycle, and cache should follow them."
  }
}

run "another_is_added_at_the_front" {
  command = apply

  variables {
    groups = ["search", "api", "audit", "cache", "db", "mail", "web"]
  }

  assert {
    condition     = tolist(output.order) == tolist(["mail", "audit", "api", "web", "db", "search", "cache"])
    error_message = "New groups should follow the old five, in the order that they have in var.groups."
  }
}

run "two_groups_leave" {
  command = apply

  variables {
    groups = ["api", "db", "web"]
  }

  assert {
    condition     = tolist(output.order) == tolist(["api", "web", "db"])
    error_message = "Groups that leave var.groups should leave the order, and the others should keep theirs."
  }
}
