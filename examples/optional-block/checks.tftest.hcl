run "no_queue" {
  command = plan

  variables {
    queue_arn = null
  }

  assert {
    condition     = length(aws_lambda_function.resize.dead_letter_config) == 0
    error_message = "With no queue, the function should have no dead_letter_config block."
  }
}

run "a_queue" {
  command = plan

  variables {
    queue_arn = "arn:aws:sqs:us-east-1:123456789012:failed"
  }

  assert {
    condition     = one(aws_lambda_function.resize.dead_letter_config[*].target_arn) == var.queue_arn
    error_message = "With a queue, there should be one dead_letter_config block, whose target_arn is var.queue_arn."
  }
}
