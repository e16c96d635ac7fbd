run "apps_and_jobs" {
  command = plan

  variables {
    zones   = 3
    apps    = true
    jobs    = true
    offline = false
  }

  assert {
    condition     = length(terraform_data.gateway) == 3
    error_message = "When both need the internet, each zone should still have just one gateway."
  }
}

run "only_apps" {
  command = plan

  variables {
    zones   = 2
    apps    = true
    jobs    = false
    offline = false
  }

  assert {
    condition     = length(terraform_data.gateway) == 2
    error_message = "The apps alone are reason enough for a gateway in each zone."
  }
}

run "only_jobs" {
  command = plan

  variables {
    zones   = 4
    apps    = false
    jobs    = true
    offline = false
  }

  assert {
    condition     = length(terraform_data.gateway) == 4
    error_message = "The jobs alone are reason enough for a gateway in each zone."
  }
}

run "neither" {
  command = plan

  variables {
    apps    = false
    jobs    = false
    offline = false
  }

  assert {
    condition     = length(terraform_data.gateway) == 0
    error_message = "When nothing needs the internet, there should be no gateway."
  }
}

run "offline" {
  command = plan

  variables {
    apps    = true
    jobs    = true
    offline = true
  }

  assert {
    condition     = length(terraform_data.gateway) == 0
    error_message = "An offline network should have no gateway, whoever wants one."
  }
}
