run "the_handover" {
  command = apply

  assert {
    condition     = length(plan.destroy) == 0
    error_message = "The file would be destroyed. Tell Terraform to forget it instead."
  }

  assert {
    condition     = toset(plan.forget) == toset(["local_file.hosts"])
    error_message = "The managed entry local_file.hosts should leave the state."
  }
}

run "the_file_is_still_there" {
  command = plan

  assert {
    condition     = output.hosts == "10.0.0.5 db"
    error_message = "After the handover, the output should still give the file's content."
  }
}

run "the_other_team_edits_it" {
  command = plan

  override_data {
    target = data.local_file.hosts
    values = { content = "10.0.0.9 db" }
  }

  assert {
    condition     = output.hosts == "10.0.0.9 db"
    error_message = "The output should give whatever the data source reads."
  }
}
