run "the_next_morning" {
  command = plan

  assert {
    condition     = aws_instance.web.instance_type == "t3.large"
    error_message = "With no variable set, the plan should keep the size t3.large."
  }

  assert {
    condition     = aws_instance.web.monitoring == false
    error_message = "The plan should switch monitoring off. Terraform leaves it alone unless the code mentions it."
  }

  assert {
    condition     = length(plan.replace) == 0
    error_message = "The server should be changed in place, and not replaced."
  }
}

run "another_size_is_chosen" {
  command = plan

  variables {
    size = "t3.small"
  }

  assert {
    condition     = aws_instance.web.instance_type == "t3.small"
    error_message = "var.size should still decide the size."
  }
}
