run "no_type" {
  command = plan

  variables {
    type = ""
  }

  assert {
    condition     = length(terraform_data.credit_alarm) == 0
    error_message = "An empty type should get no alarm."
  }
}

run "a_t3" {
  command = plan

  variables {
    type = "t3.micro"
  }

  assert {
    condition     = length(terraform_data.credit_alarm) == 1
    error_message = "t3.micro is burstable, and should get one alarm."
  }
}

run "a_t4g" {
  command = plan

  variables {
    type = "t4g.large"
  }

  assert {
    condition     = length(terraform_data.credit_alarm) == 1
    error_message = "t4g.large is burstable, and should get one alarm."
  }
}

run "a_t_with_no_digit" {
  command = plan

  variables {
    type = "trn1.2xlarge"
  }

  assert {
    condition     = length(terraform_data.credit_alarm) == 0
    error_message = "trn1.2xlarge starts with a t, but no digit follows it, so it should get no alarm."
  }
}

run "a_t_in_the_middle" {
  command = plan

  variables {
    type = "vt1.3xlarge"
  }

  assert {
    condition     = length(terraform_data.credit_alarm) == 0
    error_message = "vt1.3xlarge does not start with a t, so it should get no alarm. In a pattern, ^ marks the start."
  }
}
