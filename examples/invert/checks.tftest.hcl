run "two_users_have_no_group" {
  command = plan

  variables {
    groups_of = { dev = [], ana = ["ops", "qa"], bo = [], eli = ["qa"] }
  }

  assert {
    condition     = jsondecode(jsonencode(local.members)) == { none = ["bo", "dev"], ops = ["ana"], qa = ["ana", "eli"] }
    error_message = "Users with no group should be listed under none. If you tested for == [], test the length instead: a list never equals a tuple."
  }
}

run "everyone_has_a_group" {
  command = plan

  variables {
    groups_of = { ana = ["dev"], bo = ["dev"] }
  }

  assert {
    condition     = jsondecode(jsonencode(local.members)) == { dev = ["ana", "bo"] }
    error_message = "When everyone has a group, there should be no key named none."
  }
}
