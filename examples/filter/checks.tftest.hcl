run "two_administrators" {
  command = plan

  variables {
    users = {
      ana = { admin = false, shell = "zsh" }
      dev = { admin = true, shell = "bash" }
      eli = { admin = true, shell = "fish" }
    }
  }

  assert {
    condition     = tomap(local.admins) == tomap({ dev = "bash", eli = "fish" })
    error_message = "local.admins should map each administrator to their shell, and have no key for anyone else."
  }
}

run "no_administrator" {
  command = plan

  variables {
    users = { bo = { admin = false, shell = "bash" } }
  }

  assert {
    condition     = length(terraform_data.login) == 0
    error_message = "With no administrator, there should be no login."
  }
}
