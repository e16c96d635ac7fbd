run "three_nodes" {
  command = apply

  variables {
    images = ["v2", "v1", "v1"]
  }

  assert {
    condition     = length(terraform_data.init) == 1
    error_message = "With three nodes, init should have one instance, so that the command runs once."
  }
}

run "the_first_node_is_replaced" {
  command = plan

  variables {
    images = ["v3", "v1", "v1"]
  }

  assert {
    condition     = contains(plan.replace, "terraform_data.init[0]")
    error_message = "When the first node is replaced, init[0] should be replaced too, so that the command runs again."
  }
}

run "another_node_is_replaced" {
  command = plan

  variables {
    images = ["v2", "v1", "v3"]
  }

  assert {
    condition     = toset(plan.replace) == toset(["terraform_data.node[2]"])
    error_message = "When the last node is replaced, init should be left alone."
  }
}

run "no_nodes" {
  command = plan

  variables {
    images = []
  }

  assert {
    condition     = length(terraform_data.init) == 0
    error_message = "With no nodes, init should have no instance."
  }
}
