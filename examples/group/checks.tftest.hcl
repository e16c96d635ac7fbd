run "two_servers_share_a_role" {
  command = plan

  variables {
    servers = [
      { name = "web-z", role = "web" },
      { name = "db-a", role = "db" },
      { name = "web-a", role = "web" },
    ]
  }

  assert {
    condition     = jsondecode(jsonencode(output.by_role)) == { db = ["db-a"], web = ["web-z", "web-a"] }
    error_message = "Each role should have a list of its servers' names, in the order of var.servers."
  }
}

run "one_server" {
  command = plan

  variables {
    servers = [{ name = "mail-a", role = "mail" }]
  }

  assert {
    condition     = jsondecode(jsonencode(output.by_role)) == { mail = ["mail-a"] }
    error_message = "A role with one server should have a list of one name."
  }
}
