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

run "the_first_node_is_replaced_by_hand" {
  command = plan

  variables {
    images = ["v2", "v1", "v1"]
  }

  plan_options {
    replace = [terraform_data.node[0]]
  }

  assert {
    condition     = contains(plan.replace, "terraform_data.init[0]")
    error_message = "A node can be replaced with the same image, as by -replace. init[0] should follow the node itself, and not its image."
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
