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

run "the_module_gives_another_url" {
  command = plan

  variables {
    monitoring = true
  }

  override_module {
    target  = module.monitoring
    outputs = { url = "https://graphs.example/7" }
  }

  assert {
    condition     = output.dashboard == "https://graphs.example/7"
    error_message = "The output should come from the module's url, whatever that is."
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
    condition     = length(module.monitoring[*]) == 0
    error_message = "With monitoring off, the module should have no instance. Keep the count on its call."
  }
}
