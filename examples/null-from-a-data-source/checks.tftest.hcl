run "the_provider_answers_null" {
  command = plan

  override_data {
    target = module.cluster.module.network.data.google_compute_subnetwork.nodes
    values = { secondary_ip_range = null }
  }

  assert {
    condition     = length(output.ranges) == 0
    error_message = "With no secondary ranges, the output should be an empty map."
  }
}

run "the_provider_answers_two_ranges" {
  command = plan

  override_data {
    target = module.cluster.module.network.data.google_compute_subnetwork.nodes
    values = {
      secondary_ip_range = [
        { range_name = "pods", ip_cidr_range = "10.8.0.0/14" },
        { range_name = "services", ip_cidr_range = "10.12.0.0/20" },
      ]
    }
  }

  assert {
    condition     = tomap(output.ranges) == tomap({ pods = "10.8.0.0/14", services = "10.12.0.0/20" })
    error_message = "When there are ranges, the output should still map each name to its CIDR block."
  }
}
