run "without_the_office" {
  command = plan

  variables {
    office = false
  }

  assert {
    condition     = tolist(terraform_data.rule[*].input) == tolist(["10.0.0.0/8"])
    error_message = "With var.office false, the only rule should be for 10.0.0.0/8."
  }
}

run "with_the_office" {
  command = plan

  variables {
    office       = true
    office_cidrs = ["203.0.113.0/24", "192.0.2.0/24"]
  }

  assert {
    condition     = tolist(terraform_data.rule[*].input) == tolist(["10.0.0.0/8", "203.0.113.0/24", "192.0.2.0/24"])
    error_message = "With var.office true, the office's addresses should follow 10.0.0.0/8, in their own order."
  }
}

run "a_note_with_a_comma" {
  command = plan

  variables {
    office       = true
    office_cidrs = ["192.0.2.0/24 Leeds, floor 2"]
  }

  assert {
    condition     = tolist(terraform_data.rule[*].input) == tolist(["10.0.0.0/8", "192.0.2.0/24 Leeds, floor 2"])
    error_message = "An element with a comma in it should stay one element. Choose between lists, with no join and no split."
  }
}
