run "two_servers" {
  command = plan

  variables {
    servers = 2
  }

  assert {
    condition     = tolist(terraform_data.server[*].input) == tolist(["web-1", "web-2"])
    error_message = "The first server should be web-1, and the second web-2."
  }
}

run "four_servers" {
  command = plan

  variables {
    servers = 4
  }

  assert {
    condition     = tolist(terraform_data.server[*].input) == tolist(["web-1", "web-2", "web-3", "web-4"])
    error_message = "With four servers, the names should run from web-1 to web-4."
  }
}
