run "an_apply" {
  command = apply

  variables {
    image = "web:1.4"
  }

  assert {
    condition     = try(jsondecode(aws_ecs_task_definition.web.container_definitions)[0].portMappings[0].containerPort, null) == 8080
    error_message = "The container should keep its port mapping for 8080."
  }
}

run "the_next_plan" {
  command = plan

  variables {
    image = "web:1.4"
  }

  assert {
    condition     = plan.empty
    error_message = "The plan after an apply should be empty. ECS still stores something other than what the code says."
  }
}

run "a_new_image" {
  command = plan

  variables {
    image = "web:1.5"
  }

  assert {
    condition     = toset(plan.replace) == toset(["aws_ecs_task_definition.web"])
    error_message = "A new var.image should replace the task definition, or nothing could ever be deployed."
  }
}
