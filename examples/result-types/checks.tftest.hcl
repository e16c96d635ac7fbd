run "production" {
  command = plan

  variables {
    prod    = true
    workers = 12
  }

  assert {
    condition     = jsondecode(output.settings) == { workers = 12 }
    error_message = "In production, workers should be var.workers as a JSON number, with no quotes round it."
  }
}

run "anywhere_else" {
  command = plan

  variables {
    prod = false
  }

  assert {
    condition     = jsondecode(output.settings) == { workers = "auto" }
    error_message = "Outside production, workers should be the string auto."
  }
}
