run "a_new_owner" {
  command = plan

  variables {
    owner = "platform"
  }

  assert {
    condition     = lookup(aws_ecs_service.web.tags, "owner", null) == "platform"
    error_message = "The owner tag should follow var.owner."
  }

  assert {
    condition     = lookup(aws_ecs_service.web.tags, "scanned", null) == "monday"
    error_message = "The scanner's tag should be left as it is."
  }

  assert {
    condition     = aws_ecs_service.web.desired_count == 7
    error_message = "The autoscaler's count should be left as it is."
  }
}

run "the_old_owner" {
  command = plan

  variables {
    owner = "shop"
  }

  assert {
    condition     = plan.empty
    error_message = "With the owner that the service already has, there should be nothing to change."
  }
}

run "the_service_is_made_again" {
  command = plan

  variables {
    owner = "shop"
  }

  plan_options {
    replace = [aws_ecs_service.web]
  }

  assert {
    condition     = tomap(aws_ecs_service.web.tags) == tomap({ owner = "shop" })
    error_message = "A new service has not been scanned, so it should have only the owner tag. Ignore the scanner's tag, and do not copy it."
  }
}
