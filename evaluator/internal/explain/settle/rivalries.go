package settle

// A claim is one way in which a resource takes charge of something in the cloud.
type claim struct {
	// of is the resource type, and by the attributes whose values name the thing.
	of string
	by []string
	// inline is the argument or block that makes the claim, if the resource does not make it just by existing.
	inline string
	// when is an attribute, and is the text that it must have.
	when, is string
}

// A rivalry is a thing that one resource takes whole, so that it undoes what any other does to it.
type rivalry struct {
	over string
	// whole are the claims to all of the thing, and part those that only add to it.
	whole, part []claim
	// unlessSame is an attribute in which two resources must differ for there to be a fight.
	unlessSame string
	advice     string
}

func claimOn(resourceType string, by ...string) claim { return claim{of: resourceType, by: by} }

func inline(resourceType, by, argument string) claim {
	return claim{of: resourceType, by: []string{by}, inline: argument}
}

func (c claim) where(attribute, text string) claim {
	c.when, c.is = attribute, text
	return c
}

const (
	oneWay  = "Write them all inline or all as separate resources."
	onlyOne = "Merge the two into one resource."
)

var rivalries = []rivalry{
	{over: "one file", unlessSame: "content_sha256", advice: "Give each a filename of its own.",
		whole: []claim{claimOn("local_file", "filename"), claimOn("local_sensitive_file", "filename")}},

	securityGroupRules("ingress"),
	securityGroupRules("egress"),
	networkACLRules("ingress", "false"),
	networkACLRules("egress", "true"),
	{over: "a route table's routes", advice: oneWay,
		whole: []claim{inline("aws_route_table", "id", "route"), inline("aws_default_route_table", "id", "route")},
		part:  []claim{claimOn("aws_route", "route_table_id")}},
	{over: "a role's inline policies", advice: oneWay,
		whole: []claim{inline("aws_iam_role", "name", "inline_policy")},
		part:  []claim{claimOn("aws_iam_role_policy", "role")}},
	{over: "a role's attached policies", advice: oneWay,
		whole: []claim{inline("aws_iam_role", "name", "managed_policy_arns")},
		part:  []claim{claimOn("aws_iam_role_policy_attachment", "role")}},
	{over: "all that a policy is attached to", advice: "Use only the attachments for one role, user or group.",
		whole: []claim{claimOn("aws_iam_policy_attachment", "policy_arn")},
		part: []claim{claimOn("aws_iam_role_policy_attachment", "policy_arn"), claimOn("aws_iam_user_policy_attachment", "policy_arn"),
			claimOn("aws_iam_group_policy_attachment", "policy_arn")}},
	{over: "an instance's volumes", advice: oneWay,
		whole: []claim{inline("aws_instance", "id", "ebs_block_device")},
		part:  []claim{claimOn("aws_volume_attachment", "instance_id")}},
	{over: "a bucket's policy", unlessSame: "policy", advice: onlyOne,
		whole: []claim{claimOn("aws_s3_bucket_policy", "bucket"), inline("aws_s3_bucket", "bucket", "policy")}},
	{over: "a bucket's notifications", advice: onlyOne, whole: []claim{claimOn("aws_s3_bucket_notification", "bucket")}},
	{over: "a bucket's lifecycle rules", advice: onlyOne,
		whole: []claim{claimOn("aws_s3_bucket_lifecycle_configuration", "bucket"), inline("aws_s3_bucket", "bucket", "lifecycle_rule")}},

	{over: "a project's IAM policy", advice: "Put every binding in the policy, or use no policy resource.",
		whole: []claim{claimOn("google_project_iam_policy", "project")},
		part:  []claim{claimOn("google_project_iam_binding", "project"), claimOn("google_project_iam_member", "project")}},
	{over: "a role's members in a project", advice: "List every member in one binding, or use only members.",
		whole: []claim{claimOn("google_project_iam_binding", "project", "role", "condition")},
		part:  []claim{claimOn("google_project_iam_member", "project", "role", "condition")}},

	azureChildren("a network security group's rules", "azurerm_network_security_group", "security_rule", "azurerm_network_security_rule", "network_security_group_name"),
	azureChildren("a route table's routes", "azurerm_route_table", "route", "azurerm_route", "route_table_name"),
	azureChildren("a virtual network's subnets", "azurerm_virtual_network", "subnet", "azurerm_subnet", "virtual_network_name"),
}

func securityGroupRules(direction string) rivalry {
	return rivalry{over: "a security group's " + direction + " rules", advice: oneWay,
		whole: []claim{inline("aws_security_group", "id", direction), inline("aws_default_security_group", "id", direction)},
		part: []claim{claimOn("aws_security_group_rule", "security_group_id").where("type", direction),
			claimOn("aws_vpc_security_group_"+direction+"_rule", "security_group_id")}}
}

func networkACLRules(direction, isEgress string) rivalry {
	return rivalry{over: "a network ACL's " + direction + " rules", advice: oneWay,
		whole: []claim{inline("aws_network_acl", "id", direction), inline("aws_default_network_acl", "id", direction)},
		part:  []claim{claimOn("aws_network_acl_rule", "network_acl_id").where("egress", isEgress)}}
}

func azureChildren(over, parent, block, child, parentName string) rivalry {
	return rivalry{over: over, advice: oneWay,
		whole: []claim{{of: parent, by: []string{"resource_group_name", "name"}, inline: block}},
		part:  []claim{claimOn(child, "resource_group_name", parentName)}}
}
