run "an_empty_suffix" {
  command = plan

  variables {
    suffix = ""
  }

  assert {
    condition     = output.name == "logs"
    error_message = "An empty suffix should give the name logs, with no hyphen and nothing random."
  }
}

run "a_given_suffix" {
  command = plan

  variables {
    suffix = "eu"
  }

  assert {
    condition     = output.name == "logs-eu"
    error_message = "A suffix that is given should follow logs and a hyphen."
  }
}

run "no_suffix_given" {
  command = apply

  variables {
    suffix = null
  }

  assert {
    condition     = output.name == "logs-${random_id.suffix.hex}"
    error_message = "A null suffix should give logs, a hyphen and the hex of random_id.suffix."
  }
}
