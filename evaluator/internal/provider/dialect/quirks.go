package dialect

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/hclplay/hclplay/evaluator/internal/provider"
	"github.com/hclplay/hclplay/evaluator/internal/provider/simulated"
)

var awsQuirks = []simulated.Quirk{
	{Type: "aws_autoscaling_group", Field: "mixed_instances_policy", Zeroed: func(policy cty.Value) bool {
		templates := simulated.Elements(simulated.Attr(policy, "launch_template"))
		return len(templates) > 0 && hasAny(templates[0], "override")
	}},
	{Type: "aws_dynamodb_table", Field: "replica.consistency_mode", Default: always(cty.StringVal("EVENTUAL"))},
	{Type: "aws_dynamodb_table", Field: "replica.point_in_time_recovery", Default: always(cty.False)},
	{Type: "aws_dynamodb_table", Field: "replica.propagate_tags", Default: always(cty.False)},
	{Type: "aws_iam_*policy", Field: "policy", Blank: "{}"},
	{Type: "aws_instance", Field: "source_dest_check", Ignored: func(config cty.Value) bool { return hasAny(config, "network_interface") }},
	{Type: "aws_*lb_target_group", Field: "stickiness.cookie_duration", Ignored: func(config cty.Value) bool {
		return slices.Contains([]string{"TCP", "UDP", "TCP_UDP", "TLS", "GENEVE"}, textOf(config, "protocol"))
	}},
	{Type: "aws_s3_bucket_lifecycle_configuration", Field: "rule.filter.prefix", Default: func(filter cty.Value) cty.Value {
		if hasAny(filter, "and", "tag", "object_size_greater_than", "object_size_less_than") {
			return cty.NullVal(cty.String)
		}
		return cty.StringVal("")
	}},
}

var googleQuirks = []simulated.Quirk{
	{Type: "google_cloud_run_domain_mapping", Field: "metadata", Derive: effectiveLabels},
	{Type: "google_cloud_run_service", Field: "metadata", Derive: effectiveLabels},
	{Type: "google_compute_*address", Field: "ip_version", Blank: "IPV4"},
	{Type: "google_compute_global_address", Field: "address_type", Blank: "EXTERNAL"},
	{Type: "google_compute_*instance_group_manager", Field: "update_policy.replacement_method", Blank: "SUBSTITUTE"},
	{Type: "google_compute_region_instance_group_manager", Field: "update_policy.instance_redistribution_type", Blank: "PROACTIVE"},
	{Type: "google_container_cluster", Field: "datapath_provider", Blank: "DATAPATH_PROVIDER_UNSPECIFIED"},
	{Type: "google_container_cluster", Field: "network_policy.provider", Blank: "PROVIDER_UNSPECIFIED"},
	{Type: "google_container_*", Field: "node_config.image_type", AnyCase: true},
	{Type: "google_pubsub_subscription", Field: "push_config", Derive: withoutPushVersion},
	{Type: "google_sql_database", Field: "charset", AnyCase: true},
	{Type: "google_sql_user", Field: "type", Blank: "BUILT_IN"},
}

func always(v cty.Value) func(cty.Value) cty.Value {
	return func(cty.Value) cty.Value { return v }
}

// hasAny reports whether a configuration sets any of some arguments or nested blocks.
func hasAny(config cty.Value, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		v := simulated.Attr(config, name)
		return !v.IsNull() && (!v.IsKnown() || !v.CanIterateElements() || v.LengthInt() > 0)
	})
}

// withoutPushVersion overlooks a new x-goog-version attribute, which Pub/Sub does not always report.
func withoutPushVersion(_ *provider.Call, prior, planned cty.Value) map[string]cty.Value {
	const key = "x-goog-version"
	has := func(attributes cty.Value) bool {
		return !attributes.IsNull() && attributes.IsWhollyKnown() && attributes.HasIndex(cty.StringVal(key)).True()
	}
	before, attributes := simulated.Attr(prior, "attributes"), simulated.Attr(planned, "attributes")
	if has(before) || !has(attributes) {
		return nil
	}
	if attributes = without(attributes, cty.MapVal(map[string]cty.Value{key: cty.StringVal("")})); attributes.LengthInt() == 0 {
		attributes = cty.NullVal(attributes.Type())
	}
	return map[string]cty.Value{"attributes": unlessEmptyBoth(before, attributes)}
}
