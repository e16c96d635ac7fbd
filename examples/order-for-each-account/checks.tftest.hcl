run "three_accounts" {
  command = apply

  variables {
    accounts = ["dev", "prod", "test"]
  }

  assert {
    condition     = length(distinct(values(output.orders))) == 3
    error_message = "The three accounts should get three different orders."
  }
}

run "an_account_joins_and_one_leaves" {
  command = apply

  variables {
    accounts = ["audit", "billing", "prod"]
  }

  assert {
    condition     = output.orders.prod == run.three_accounts.orders.prod
    error_message = "The order of prod should not depend on which other accounts there are."
  }
}

run "an_account_comes_back" {
  command = apply

  variables {
    accounts = ["prod", "test"]
  }

  assert {
    condition     = output.orders.test == run.three_accounts.orders.test
    error_message = "The shuffle of test was destroyed and made again, and should have come out as it was. That takes a seed."
  }
}
