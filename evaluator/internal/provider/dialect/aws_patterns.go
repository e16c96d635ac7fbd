package dialect

// awsPatterns are written in the form that simulated/pattern.go describes.
var awsPatterns = map[string]string{
	"{in}":     "arn:{partition}:$:{region}:{account}:",
	"{own}":    "arn:{partition}:{area}:{region}:{account}:",
	"{global}": "arn:{partition}:$::{account}:",
	"{host}":   "$.{region}.{amazonaws}",

	"*": "arn={own}{kind}/{name|id}; region={region}; owner_id={account}; _account_id={account}; owner={account}; " +
		"_role_arn={global iam}role/{lower 8}; _key_arn={in kms}key/{uuid}; _kms_key_id={in kms}key/{uuid}; " +
		"_arn={own}{word}/{lower 8}; _availability_zone={region}a; _availability_zone_id={region_code}-az1; " +
		"_zone_id=Z{upper 20}; _vpc_id=vpc-{id17}; _subnet_id=subnet-{id17}; _security_group_id=sg-{id17}; " +
		"_route_table_id=rtb-{id17}; _network_acl_id=acl-{id17}; _network_interface_id=eni-{id17}; _instance_id=i-{id17}; " +
		"_volume_id=vol-{id17}; _snapshot_id=snap-{id17}; _image_id=ami-{id17}; _allocation_id=eipalloc-{id17}; " +
		"_dhcp_options_id=dopt-{id17}; _outpost_arn=",

	// Who and where we are.
	"data.aws_caller_identity":     "id={account}; arn={global iam}user/playground; user_id=AIDA{upper 17}",
	"data.aws_partition":           "id={partition}; partition={partition}; dns_suffix={amazonaws}; reverse_dns_prefix={reversed_amazonaws}",
	"data.aws_region":              "id={region}; name={region}; region={name}; endpoint={host ec2}; description={region_title|region}",
	"data.aws_regions":             "id={partition}; names=eu-central-1,eu-west-1,us-east-1,us-east-2,us-west-2",
	"data.aws_availability_zones":  "id={region}; group_names={region}-zg-1",
	"data.aws_availability_zone":   "id={name}; name={region}a; name_suffix=a; zone_id={region_code}-az1; group_name={region}-zg-1",
	"data.aws_service_principal":   "id={service_name}.{region}.amazonaws.com; name={service_name}.amazonaws.com; suffix=amazonaws.com",
	"data.aws_iam_session_context": "id={arn}; issuer_arn={arn}",
	"data.aws_ssoadmin_instances":  "arns=arn:{partition}:sso:::instance/ssoins-{hex 16}",
	"data.aws_arn":                 "id={arn}",
	"data.aws_canonical_user_id":   "id={hex 64}",
	"data.aws_elb_service_account": "id={digits 12}; arn=arn:{partition}:iam::{id}:root",

	// Networks.
	"aws_vpc":                             "id=vpc-{id17}; arn={in ec2}vpc/{id}; cidr_block=10.0.0.0/16; ipv6_association_id={if ipv6_cidr_block}vpc-cidr-assoc-{id17}; ipv6_cidr_block={if assign_generated_ipv6_cidr_block|ipv6_ipam_pool_id}" + awsIPv6Block,
	"aws_vpc_ipv6_cidr_block_association": "ipv6_cidr_block=" + awsIPv6Block,
	"aws_vpc_ipv4_cidr_block_association": "cidr_block=10.{octet}.0.0/16",
	"data.aws_vpc":                        "instance_tenancy=default; enable_dns_support=true; enable_dns_hostnames=true",
	"data.aws_vpcs":                       "id={region}; ids=vpc-{id17}",
	"aws_default_vpc":                     "id=vpc-{id17}; arn={in ec2}vpc/{id}; cidr_block=172.31.0.0/16",
	"aws_subnet":                          "id=subnet-{id17}; arn={in ec2}subnet/{id}; cidr_block=10.0.{octet}.0/24; availability_zone_id={region_code}-az1; ipv6_cidr_block_association_id=",
	"data.aws_subnets":                    "id={region}; ids=subnet-{id17},subnet-{id17},subnet-{id17}",
	"data.aws_security_groups":            "id={region}; ids=sg-{id17}",
	"data.aws_route_tables":               "id={region}; ids=rtb-{id17},rtb-{id17}",
	"aws_internet_gateway":                "id=igw-{id17}; arn={in ec2}internet-gateway/{id}",
	"aws_egress_only_internet_gateway":    "id=eigw-{id17}",
	"aws_nat_gateway":                     "id=nat-{id17}; association_id=eipassoc-{id17}; regional_nat_gateway_address=",
	"aws_eip":                             "id=eipalloc-{id17}; allocation_id={id}; arn={in ec2}elastic-ip/{id}; domain=vpc; private_ip=; carrier_ip=; customer_owned_ip=",
	"aws_route_table":                     "id=rtb-{id17}; arn={in ec2}route-table/{id}",
	"aws_default_route_table":             "id={default_route_table_id}; arn={in ec2}route-table/{id}",
	"aws_route":                           "id=r-{route_table_id}{digits 10}; state=active; origin=CreateRoute; instance_id=; instance_owner_id=",
	"aws_route_table_association":         "id=rtbassoc-{id17}",
	"aws_network_acl":                     "id=acl-{id17}; arn={in ec2}network-acl/{id}",
	"aws_default_network_acl":             "id={default_network_acl_id}; arn={in ec2}network-acl/{id}",
	"aws_network_acl_rule":                "id=nacl-{digits 10}",
	"aws_network_interface":               "id=eni-{id17}; arn={in ec2}network-interface/{id}; private_ips={private_ip}",
	"aws_security_group":                  "id=sg-{id17}; arn={in ec2}security-group/{id}",
	"aws_default_security_group":          "id=sg-{id17}; arn={in ec2}security-group/{id}; name=default",
	"aws_security_group_rule":             "id=sgrule-{digits 10}; security_group_rule_id=sgr-{id17}",
	"aws_vpc_security_group_ingress_rule": "id=sgr-{id17}; security_group_rule_id={id}; arn={in ec2}security-group-rule/{id}",
	"aws_vpc_security_group_egress_rule":  "id=sgr-{id17}; security_group_rule_id={id}; arn={in ec2}security-group-rule/{id}",
	"aws_vpc_endpoint":                    "id=vpce-{id17}; arn={in ec2}vpc-endpoint/{id}; prefix_list_id=pl-{hex 8}",
	"data.aws_vpc_endpoint_service":       "service_name=com.amazonaws.{region}.{service}",
	"aws_vpc_peering_connection":          "id=pcx-{id17}",
	"aws_vpc_dhcp_options":                "id=dopt-{id17}; arn={in ec2}dhcp-options/{id}",
	"aws_vpn_gateway":                     "id=vgw-{id17}; arn={in ec2}vpn-gateway/{id}",
	"aws_customer_gateway":                "id=cgw-{id17}; arn={in ec2}customer-gateway/{id}",
	"aws_ec2_transit_gateway":             "id=tgw-{id17}; arn={in ec2}transit-gateway/{id}",
	"aws_flow_log":                        "id=fl-{id17}; arn={in ec2}vpc-flow-log/{id}",
	"aws_route53_zone":                    "id={zone_id}; zone_id=Z{upper 20}; arn=arn:{partition}:route53:::hostedzone/{zone_id}; name_servers=ns-1.example.com,ns-2.example.com,ns-3.example.com,ns-4.example.com",
	"data.aws_route53_zone":               "name=example.com",
	"aws_route53_record":                  "id={zone_id}_{name}_{type}_{hex 4}; fqdn={name}",
	"aws_lb":                              awsBalancer,
	"aws_alb":                             awsBalancer,
	"aws_lb_target_group":                 "id={arn}; arn={in elasticloadbalancing}{arn_suffix}; arn_suffix=targetgroup/{name}/{hex 16}",
	"aws_lb_listener":                     "id={arn}; arn={in elasticloadbalancing}listener/app/{lower 8}/{hex 16}/{hex 16}",
	"aws_lb_listener_rule":                "id={arn}; arn={in elasticloadbalancing}listener-rule/app/{lower 8}/{hex 16}/{hex 16}/{hex 16}",
	"aws_cloudfront_distribution":         "id=E{upper 13}; arn={global cloudfront}distribution/{id}; domain_name=d{lower 13}.cloudfront.net; hosted_zone_id=Z2FDTNDATAQYW2; status=Deployed",
	"aws_acm_certificate": "id={arn}; arn={in acm}certificate/{uuid}; status=PENDING_VALIDATION; domain_validation_options.domain_name={domain_name}; " +
		"domain_validation_options.resource_record_name=_{hex 32}.{domain_name}.; domain_validation_options.resource_record_type=CNAME; " +
		"domain_validation_options.resource_record_value=_{hex 32}.acm-validations.aws.",
	"aws_api_gateway_rest_api": "id={lower 10}; root_resource_id={lower 10}; execution_arn={in execute-api}{id}",
	"aws_apigatewayv2_api":     "id={lower 10}; execution_arn={in execute-api}{id}; api_endpoint=https://{id}.{host execute-api}",

	// Compute.
	"aws_instance": "id=i-{id17}; arn={in ec2}instance/{id}; ami=ami-{id17}; instance_state=running; instance_lifecycle=; " +
		"spot_instance_request_id=; password_data=; root_block_device.volume_size=8; root_block_device.volume_type=gp3; root_block_device.device_name=/dev/xvda",
	"data.aws_instance": "instance_type=t3.micro",
	"data.aws_ami": "id=ami-{id17}; image_id={id}; arn=arn:{partition}:ec2:{region}::image/{id}; architecture=x86_64; " +
		"root_device_name=/dev/xvda; root_device_type=ebs; virtualization_type=hvm",
	"aws_launch_template":      "id=lt-{id17}; arn={in ec2}launch-template/{id}; default_version=1",
	"aws_launch_configuration": "id={name}",
	"aws_autoscaling_group":    "id={name}; arn={in autoscaling}autoScalingGroup:{uuid}:autoScalingGroupName/{name}; desired_capacity={min_size}",
	"aws_key_pair":             "id={key_name}; key_pair_id=key-{id17}; arn={in ec2}key-pair/{key_name}",
	"aws_ebs_volume":           "id=vol-{id17}; arn={in ec2}volume/{id}; type=gp2",
	"aws_ecs_cluster":          "id={arn}; arn={in ecs}cluster/{name|cluster_name}",
	"aws_ecs_service":          "id={arn}; arn={in ecs}service/{last cluster}/{name|service_name}",
	"aws_ecs_task_definition":  "id={family}; arn={arn_without_revision}:{revision}; arn_without_revision={in ecs}task-definition/{family}; network_mode=",
	"aws_ecr_repository":       "id={name}; arn={in ecr}repository/{name}; registry_id={account}; repository_url={account}.{host dkr.ecr}/{name}",
	"aws_eks_cluster": "id={name}; arn={in eks}cluster/{name}; version=1.33; status=ACTIVE; endpoint=https://{upper 32}.gr7.{region}.eks.{amazonaws}; " +
		"identity.oidc.issuer=https://{host oidc.eks}/id/{upper 32}; certificate_authority.data={pem64 CERTIFICATE}; " +
		"kubernetes_network_config.service_ipv4_cidr=172.20.0.0/16; kubernetes_network_config.service_ipv6_cidr=fd{hex 2}:{hex 4}:{hex 4}::/108",
	"aws_eks_node_group": "id={cluster_name}:{node_group_name}; status=ACTIVE",
	"aws_lambda_function": "id={function_name}; arn={in lambda}function:{function_name}; version=$LATEST; qualified_arn={arn}:{version}; " +
		"invoke_arn=arn:{partition}:apigateway:{region}:lambda:path/2015-03-31/functions/{arn}/invocations",
	"aws_sfn_state_machine": "id={arn}; arn={in states}stateMachine:{name}",

	// Identity and secrets.
	"aws_iam_role":                      "id={name}; arn={global iam}role{path}{name}; path=/; unique_id=AROA{upper 17}",
	"aws_iam_user":                      "id={name|user_name}; arn={global iam}user{path}{name|user_name}; path=/; unique_id=AIDA{upper 17}",
	"aws_iam_group":                     "id={name|group_name}; arn={global iam}group{path}{name|group_name}; path=/; unique_id=AGPA{upper 17}",
	"aws_iam_policy":                    "id={arn}; arn={global iam}policy{path}{name}; path=/; policy_id=ANPA{upper 17}",
	"aws_iam_instance_profile":          "id={name}; arn={global iam}instance-profile{path}{name}; path=/; unique_id=AIPA{upper 17}",
	"aws_iam_role_policy":               "id={role}:{name}",
	"aws_iam_role_policy_attachment":    "id={role}/{policy_arn}",
	"aws_iam_access_key":                "id=AKIA{upper 9}EXAMPLE; encrypted_secret=; encrypted_ses_smtp_password_v4=; key_fingerprint=",
	"aws_iam_openid_connect_provider":   "id={arn}; arn={global iam}oidc-provider/{last url}",
	"aws_kms_key":                       "id={uuid}; key_id={id}; arn={in kms}key/{id}",
	"aws_kms_alias":                     "id={name}; arn={in kms}{name}",
	"aws_secretsmanager_secret":         "id={arn}; arn={in secretsmanager}secret:{name}-{lower 6}",
	"aws_secretsmanager_secret_version": "id={secret_id}|{version_id}; version_id={uuid}; version_stages=AWSCURRENT",
	"aws_ssm_parameter":                 "id={name}; arn={in ssm}parameter/{last name}",

	// Data and messages.
	"aws_s3_bucket": "id={bucket}; arn=arn:{partition}:s3:::{bucket}; bucket_domain_name={bucket}.s3.{amazonaws}; bucket_region={region}; " +
		"bucket_regional_domain_name={bucket}.{host s3}; website_domain=; website_endpoint=; logging=; website=; " +
		"object_lock_configuration=; replication_configuration=; server_side_encryption_configuration=",
	"aws_s3_object":                                      "id={bucket}/{key}; arn=arn:{partition}:s3:::{bucket}/{key}",
	"aws_s3_bucket_policy":                               "id={bucket}",
	"aws_s3_bucket_versioning":                           "id={bucket}",
	"aws_s3_bucket_public_access_block":                  "id={bucket}",
	"aws_s3_bucket_server_side_encryption_configuration": "id={bucket}",
	"aws_db_instance": "id=db-{upper 26}; resource_id={id}; arn={in rds}db:{identifier|db_instance_identifier}; " +
		"address={identifier|db_instance_identifier}.{lower 12}.{region}.rds.{amazonaws}; port=5432; endpoint={address}:{port}; replicas=",
	"aws_rds_cluster": "id={cluster_identifier}; arn={in rds}cluster:{cluster_identifier}; port=5432; " +
		"endpoint={cluster_identifier}.cluster-{lower 12}.{region}.rds.{amazonaws}",
	"aws_db_subnet_group":          "id={name}; arn={in rds}subgrp:{name}",
	"aws_db_parameter_group":       "id={name}; arn={in rds}pg:{name}",
	"aws_elasticache_subnet_group": "id={name}; arn={in elasticache}subnetgroup:{name}",
	"aws_redshift_subnet_group":    "id={name}; arn={in redshift}subnetgroup:{name}",
	"aws_dynamodb_table":           "id={name}; arn={in dynamodb}table/{name}",
	"aws_efs_file_system":          "id=fs-{id17}; arn={in elasticfilesystem}file-system/{id}; dns_name={id}.{host efs}",
	"aws_sns_topic":                "id={arn}; arn={in sns}{name}",
	"aws_sns_topic_subscription":   "id={arn}; arn={topic_arn}:{uuid}",
	"aws_sqs_queue":                "id={url}; url=https://{host sqs}/{account}/{name}; arn={in sqs}{name}",
	"aws_cloudwatch_log_group":     "id={name}; arn={in logs}log-group:{name}",
	"aws_cloudwatch_metric_alarm":  "id={alarm_name}; arn={in cloudwatch}alarm:{alarm_name}",
	"aws_cloudwatch_event_rule":    "id={name}; arn={in events}rule/{name}",
}

const awsIPv6Block = "2001:db8:{hex 4}:{hex 2}00::/56"

const awsBalancer = "id={arn}; arn={in elasticloadbalancing}loadbalancer/{arn_suffix}; arn_suffix=app/{name}/{hex 16}; " +
	"dns_name={name}-{digits 10}.{region}.elb.{amazonaws}"
