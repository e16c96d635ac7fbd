run "the_second_quarter" {
  command = apply

  variables {
    quarter = "Q2"
  }

  assert {
    condition     = toset(split(" ", output.rota)) == toset(["ana", "bo", "cy", "dev", "eli", "flo", "gus"])
    error_message = "The rota should still hold all seven people."
  }
}

run "later_in_the_same_quarter" {
  command = plan

  variables {
    quarter = "Q2"
  }

  assert {
    condition     = plan.empty
    error_message = "Within a quarter, the plan should be empty."
  }
}

run "the_third_quarter" {
  command = apply

  variables {
    quarter = "Q3"
  }

  assert {
    condition     = output.rota != run.the_second_quarter.rota
    error_message = "A new quarter should deal a new order."
  }
}
