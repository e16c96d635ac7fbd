run "monitoring_on" {
  command = plan

  variables {
    monitoring = true
    app        = "blog"
  }

  assert {
    condition     = output.dashboard == "https://dash.example/blog"
    error_message = "With monitoring on, the output should be the module's url, as a plain string."
  }
}

run "monitoring_off" {
  command = plan

  variables {
    monitoring = false
  }

  assert {
    condition     = output.dashboard == null
    error_message = "With monitoring off, the output should be null."
  }

  assert {
    condition     = length(module.monitoring) == 0
    error_message = "With monitoring off, the module should have no instance. Keep the count on its call."
  }
}
