run "one_public_server" {
  command = plan

  variables {
    public = { web = true, db = false }
  }

  assert {
    condition     = toset(keys(aws_route53_record.server)) == toset(["web"])
    error_message = "Only web is public, so it alone should have a record."
  }
}

run "two_public_servers" {
  command = apply

  variables {
    public = { api = true, cache = false, mail = true }
  }

  assert {
    condition     = toset(keys(aws_route53_record.server)) == toset(["api", "mail"])
    error_message = "Each public server should have a record, whose key is the server's name."
  }

  assert {
    condition = { for name, r in aws_route53_record.server : name => one(r.records) } == {
      api  = aws_instance.server["api"].public_ip
      mail = aws_instance.server["mail"].public_ip
    }
    error_message = "Each record should point at the public_ip of its own server."
  }
}
