run "a_repeat_at_the_end" {
  command = plan

  variables {
    servers = ["ns9", "ns10", "ns2", "ns9"]
  }

  assert {
    condition     = tolist(output.lines) == tolist(["1: ns9", "2: ns10", "3: ns2"])
    error_message = "Each server should have one numbered line, in the order of first appearance."
  }
}

run "a_repeat_in_the_middle" {
  command = plan

  variables {
    servers = ["west", "west", "east"]
  }

  assert {
    condition     = tolist(output.lines) == tolist(["1: west", "2: east"])
    error_message = "The numbers should run 1, 2 and so on with no gap, and the order should be that of var.servers."
  }
}
