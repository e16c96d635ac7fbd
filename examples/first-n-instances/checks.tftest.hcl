run "two_of_five" {
  command = plan

  variables {
    nodes = 5
    large = 2
  }

  assert {
    condition     = tolist(terraform_data.node[*].input) == tolist(["large", "large", "small", "small", "small"])
    error_message = "Nodes 0 and 1 should be large, and the other three small."
  }
}

run "none_of_two" {
  command = plan

  variables {
    nodes = 2
    large = 0
  }

  assert {
    condition     = tolist(terraform_data.node[*].input) == tolist(["small", "small"])
    error_message = "When var.large is 0, every node should be small."
  }
}

run "more_than_there_are" {
  command = plan

  variables {
    nodes = 3
    large = 4
  }

  assert {
    condition     = tolist(terraform_data.node[*].input) == tolist(["large", "large", "large"])
    error_message = "When var.large is more than var.nodes, every node should be large."
  }
}
