run "the_shop" {
  command = plan

  variables {
    state_file = "shop.json"
  }

  assert {
    condition     = tolist(output.hosts) == tolist(["10.0.1.10", "10.0.1.11"])
    error_message = "The shop manages two web servers. The database is only looked up, and should be left out."
  }
}

run "the_blog" {
  command = plan

  variables {
    state_file = "blog.json"
  }

  assert {
    condition     = tolist(output.hosts) == tolist(["10.2.0.7"])
    error_message = "The blog manages its database, and only looks up a web server. Tell them apart by mode, and not by name."
  }
}
