run "the_script_answers_three" {
  command = plan

  variables {
    name = "shop"
  }

  assert {
    condition     = length(terraform_data.node) == 3
    error_message = "The script answers 3, so the first plan should have three nodes."
  }
}

run "the_script_answers_five" {
  command = plan

  variables {
    name = "blog"
  }

  override_data {
    target = data.external.capacity
    values = { result = { nodes = "5" } }
  }

  assert {
    condition     = length(terraform_data.node) == 5
    error_message = "The number of nodes should be whatever the script answers."
  }

  assert {
    condition     = data.external.capacity.query.cluster == "blog"
    error_message = "The query should hold the cluster's name, from var.name."
  }
}
