run "four_queues" {
  command = apply

  variables {
    envs     = ["test", "prod"]
    services = ["mail", "push"]
  }

  assert {
    condition     = toset(keys(terraform_data.queue)) == toset(["prod-mail", "prod-push", "test-mail", "test-push"])
    error_message = "Each queue's key should be ENVIRONMENT-SERVICE."
  }

  assert {
    condition     = tolist(values(terraform_data.queue)[*].triggers_replace) == tolist(keys(terraform_data.queue))
    error_message = "Each queue's triggers_replace should still be its name, ENVIRONMENT-SERVICE."
  }
}

run "a_service_and_an_environment_are_added" {
  command = plan

  variables {
    envs     = ["dev", "test", "prod"]
    services = ["mail", "push", "sms"]
  }

  assert {
    condition     = length(plan.create) == 5
    error_message = "Three environments and three services need nine queues, so five should be created."
  }

  assert {
    condition     = length(plan.replace) + length(plan.destroy) == 0
    error_message = "The four queues that exist should be left alone."
  }
}
