run "with_tls" {
  command = plan

  variables {
    tls = true
  }

  assert {
    condition     = output.port == 443
    error_message = "With TLS, the first plan should show the port 443."
  }
}

run "without_tls" {
  command = plan

  variables {
    tls = false
  }

  assert {
    condition     = output.port == 80
    error_message = "Without TLS, the first plan should show the port 80."
  }
}

run "the_application_gets_both" {
  command = apply

  variables {
    tls = true
  }

  assert {
    condition     = jsondecode(terraform_data.app.input) == { host = "db-${random_id.db.hex}", port = 443 }
    error_message = "The application should still get JSON with the random host and the port."
  }
}
