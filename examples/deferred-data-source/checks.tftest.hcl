run "the_tag_changes" {
  command = plan

  variables {
    team = "platform"
  }

  assert {
    condition     = length(plan.replace) + length(plan.destroy) == 0
    error_message = "A new tag on the bucket should not replace the server. Why is the image's id unknown in this plan?"
  }

  assert {
    condition     = toset(plan.update) == toset(["aws_s3_bucket.logs"])
    error_message = "The bucket's tag should be updated in place, and nothing else."
  }
}

run "there_is_a_new_image" {
  command = plan

  variables {
    team = "shop"
  }

  override_data {
    target = module.web.data.aws_ami.web
    values = { id = "ami-0fedcba9876543210" }
  }

  assert {
    condition     = toset(plan.replace) == toset(["module.web.aws_instance.web"])
    error_message = "When the lookup finds a new image, the server should be replaced."
  }
}

run "the_bucket_is_renamed" {
  command = apply

  variables {
    bucket = "blog-logs"
  }

  assert {
    condition     = module.web.user_data == "LOG_BUCKET=blog-logs"
    error_message = "The server should still get the bucket's name, whatever it is."
  }
}
