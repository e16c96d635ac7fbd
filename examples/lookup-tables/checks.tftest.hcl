run "the_live_site" {
  command = plan

  variables {
    env = "prod"
  }

  assert {
    condition     = output.size == "m5.xlarge"
    error_message = "prod should be accepted, and get its size from the table."
  }
}

run "staging" {
  command = plan

  variables {
    env = "staging"
  }

  assert {
    condition     = output.size == "t3.large"
    error_message = "staging should be accepted, and get its size from the table."
  }
}

run "a_pull_request" {
  command = plan

  variables {
    env = "pr-412"
  }

  assert {
    condition     = output.size == "t3.micro"
    error_message = "A name that starts with pr- should be accepted, and get t3.micro."
  }
}

run "production_is_refused" {
  command = plan

  variables {
    env = "production"
  }

  expect_failures = [var.env]
}

run "another_name_is_refused" {
  command = plan

  variables {
    env = "expr-1"
  }

  expect_failures = [var.env]
}
