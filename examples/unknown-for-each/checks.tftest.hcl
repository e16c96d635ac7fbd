run "a_server_is_added" {
  command = apply

  variables {
    servers = ["api", "web", "mail"]
  }

  assert {
    condition     = toset(keys(terraform_data.monitor)) == toset(["api", "mail", "web"])
    error_message = "Each server should have a monitor, whose key is the server's name."
  }

  assert {
    condition     = try(terraform_data.monitor["mail"].input, null) == terraform_data.server["mail"].output
    error_message = "A monitor's input should be the id of its server, which is that server's output."
  }
}

run "other_servers" {
  command = plan

  variables {
    servers = ["api", "db"]
  }

  assert {
    condition     = toset(keys(terraform_data.monitor)) == toset(["api", "db"])
    error_message = "The monitors should follow var.servers."
  }
}
