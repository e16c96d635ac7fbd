run "blue" {
  command = apply

  variables {
    cluster = "blue"
  }

  assert {
    condition     = toset(output.order) == toset(["a", "b", "c", "d", "e", "f"])
    error_message = "The order should still hold all six zones."
  }
}

run "blue_is_rebuilt" {
  command = apply

  variables {
    cluster = "blue"
  }

  plan_options {
    replace = [random_shuffle.zones]
  }

  assert {
    condition     = output.order == run.blue.order
    error_message = "When the shuffle is made again for the same cluster, it should give the same order."
  }
}

run "green" {
  command = apply

  variables {
    cluster = "green"
  }

  assert {
    condition     = output.order != run.blue.order
    error_message = "A cluster of another name should get another order."
  }
}
