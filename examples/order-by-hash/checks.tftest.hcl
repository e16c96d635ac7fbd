run "three_accounts" {
  command = apply

  variables {
    accounts = ["dev", "prod", "test"]
    groups   = ["api", "audit", "cache", "db", "mail", "queue", "web"]
  }

  assert {
    condition     = length(distinct([for order in output.orders : join(" ", order)])) == 3
    error_message = "The three accounts should get three different orders."
  }

  assert {
    condition     = sort(output.orders.prod) == sort(var.groups)
    error_message = "An account's order should hold each of var.groups once."
  }
}

run "a_group_is_added" {
  command = apply

  variables {
    accounts = ["prod"]
    groups   = ["search", "api", "audit", "cache", "db", "mail", "queue", "web"]
  }

  assert {
    condition     = contains(output.orders.prod, "search")
    error_message = "The new group should be in the order."
  }

  assert {
    condition     = tolist([for g in output.orders.prod : g if g != "search"]) == tolist(run.three_accounts.orders.prod)
    error_message = "The old groups should be in the order that they had before search was added."
  }
}

run "the_list_is_reversed" {
  command = apply

  variables {
    accounts = ["prod"]
    groups   = ["web", "queue", "mail", "db", "cache", "audit", "api"]
  }

  assert {
    condition     = tolist(output.orders.prod) == tolist(run.three_accounts.orders.prod)
    error_message = "The order of var.groups should not matter. Hash a group's name, and not its position."
  }
}
