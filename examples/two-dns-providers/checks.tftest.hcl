run "route53" {
  command = apply

  variables {
    dns = "route53"
  }

  override_resource {
    target = aws_route53_record.www
    values = { fqdn = "from-route53.shop.example" }
  }

  assert {
    condition     = length(aws_route53_record.www[*]) == 1
    error_message = "For route53 there should be one Route 53 record."
  }

  assert {
    condition     = length(dnsimple_zone_record.www[*]) == 0
    error_message = "For route53 the DNSimple record should have a count of 0."
  }

  assert {
    condition     = output.host == "from-route53.shop.example"
    error_message = "The output should be the fqdn of the Route 53 record."
  }
}

run "dnsimple" {
  command = apply

  variables {
    dns = "dnsimple"
  }

  override_resource {
    target = dnsimple_zone_record.www
    values = { qualified_name = "from-dnsimple.shop.example" }
  }

  assert {
    condition     = length(dnsimple_zone_record.www[*]) == 1
    error_message = "For dnsimple there should be one DNSimple record."
  }

  assert {
    condition     = length(aws_route53_record.www[*]) == 0
    error_message = "For dnsimple the Route 53 record should have a count of 0."
  }

  assert {
    condition     = output.host == "from-dnsimple.shop.example"
    error_message = "The output should be the qualified_name of the DNSimple record."
  }
}

run "neither" {
  command = apply

  variables {
    dns = "none"
  }

  assert {
    condition     = length(aws_route53_record.www[*]) + length(dnsimple_zone_record.www[*]) == 0
    error_message = "For none there should be no record at either provider."
  }

  assert {
    condition     = output.host == null
    error_message = "With no record, the output should be null."
  }
}
