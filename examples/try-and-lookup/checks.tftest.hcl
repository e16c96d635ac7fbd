run "ports_is_null" {
  command = plan

  variables {
    yaml = "name: mailer\nports:\n"
  }

  assert {
    condition     = length(output.rules) == 0
    error_message = "When ports is null, there should be no rules."
  }
}

run "ports_is_missing" {
  command = plan

  variables {
    yaml = "name: mailer\n"
  }

  assert {
    condition     = length(output.rules) == 0
    error_message = "When ports is missing, there should be no rules."
  }
}

run "two_ports" {
  command = plan

  variables {
    yaml = "name: web\nports: [443, 80]\n"
  }

  assert {
    condition     = tolist(output.rules) == tolist(["allow 443", "allow 80"])
    error_message = "Each port should have its rule, in the order given."
  }
}
