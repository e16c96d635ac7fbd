run "alerts_off" {
  command = plan

  variables {
    alerts = false
  }

  assert {
    condition     = length(terraform_data.alarm) == 0
    error_message = "With alerts off, there should be no alarm."
  }
}

run "alerts_on_from_nothing" {
  command = apply

  variables {
    alerts = true
  }

  assert {
    condition     = length(terraform_data.alarm) == 1
    error_message = "With alerts on, there should be one alarm."
  }

  assert {
    condition     = one(terraform_data.alarm[*].input) == one(random_id.topic[*].hex)
    error_message = "The alarm's input should be the topic's id, which is its hex."
  }
}
