run "only_a_name" {
  command = plan

  variables {
    db = { name = "orders" }
  }

  assert {
    condition     = output.backup_days == 7
    error_message = "With no backup given, the days should be 7."
  }

  assert {
    condition     = try(length(var.db.replicas), null) == 0
    error_message = "With no replicas given, var.db.replicas itself should be an empty list. Give it a default in the type."
  }

  assert {
    condition     = try(var.db.backup.days, null) == 7
    error_message = "With no backup given, var.db.backup.days itself should be 7. Give backup a default in the type."
  }
}

run "an_empty_backup" {
  command = plan

  variables {
    db = { name = "orders", backup = {} }
  }

  assert {
    condition     = output.backup_days == 7
    error_message = "With a backup that does not say how many days, the days should be 7."
  }
}

run "everything_given" {
  command = plan

  variables {
    db = { name = "users", backup = { days = 30 }, replicas = ["eu", "us"] }
  }

  assert {
    condition     = output.backup_days == 30
    error_message = "Days that the caller gives should be kept."
  }

  assert {
    condition     = tolist(output.replicas) == tolist(["users-eu", "users-us"])
    error_message = "Replicas that the caller gives should be kept."
  }
}
