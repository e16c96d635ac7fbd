run "an_ordinary_file" {
  command = plan

  variables {
    private = false
  }

  assert {
    condition     = local_file.settings.file_permission == "0777"
    error_message = "A file that is not private should get the provider's own default. Leave the choice to the provider."
  }
}

run "a_private_file" {
  command = plan

  variables {
    private = true
  }

  assert {
    condition     = local_file.settings.file_permission == "0600"
    error_message = "A private file should still have the permission 0600."
  }
}
