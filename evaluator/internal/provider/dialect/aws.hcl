# How AWS and its provider treat some attributes. A user's cloud.hcl takes the same blocks.

attribute "aws_ecs_task_definition" "container_definitions" {
  # The provider reads the JSON into the API's types and writes it out again.
  planned "**" { drop = [null] }
  planned "*" {
    keys = [
      "command", "cpu", "credentialSpecs", "dependsOn", "disableNetworking", "dnsSearchDomains", "dnsServers",
      "dockerLabels", "dockerSecurityOptions", "entryPoint", "environment", "environmentFiles", "essential",
      "extraHosts", "firelensConfiguration", "healthCheck", "hostname", "image", "interactive", "links",
      "linuxParameters", "logConfiguration", "memory", "memoryReservation", "mountPoints", "name", "portMappings",
      "privileged", "pseudoTerminal", "readonlyRootFilesystem", "repositoryCredentials", "resourceRequirements",
      "restartPolicy", "secrets", "startTimeout", "stopTimeout", "systemControls", "ulimits", "user",
      "versionConsistency", "volumesFrom", "workingDirectory",
    ]
  }
  planned "*.portMappings.*" { keys = ["appProtocol", "containerPort", "containerPortRange", "hostPort", "name", "protocol"] }
  planned "*.environment.*" { keys = ["name", "value"] }
  planned "*.secrets.*" { keys = ["name", "valueFrom"] }
  planned "*.cpu" { drop = [0] }
  planned "*.environment|secrets" { sort_by = "name" }
  planned "" { sort_by = "name" }

  # ECS fills in defaults, and takes any protocol that it does not know for tcp.
  stored "*.essential" { default = true }
  stored "*.environment|mountPoints|portMappings|systemControls|volumesFrom" { default = [] }
  stored "*.portMappings.*.hostPort" { default = 0 }
  stored "*.portMappings.*.protocol" {
    default = "tcp"
    one_of  = ["tcp", "udp"]
  }
  stored "*.healthCheck.interval" { default = 30 }
  stored "*.healthCheck.retries" { default = 3 }
  stored "*.healthCheck.timeout" { default = 5 }

  # The provider forgives all of that but the unknown protocol.
  compared "**" { drop = [null] }
  compared "" { sort_by = "name" }
  compared "*.environment|secrets" { sort_by = "name" }
  compared "*.cpu" { drop = [0] }
  compared "*.essential" { drop = [true] }
  compared "*.healthCheck.interval" { drop = [30] }
  compared "*.healthCheck.retries" { drop = [3] }
  compared "*.healthCheck.timeout" { drop = [5] }
  compared "*.portMappings.*.protocol" { drop = ["tcp", ""] }
  compared "*.portMappings.*.hostPort" { drop = [0] }
  compared "*.*.*" { drop = [{}] }
  compared "*.*" { drop = [[]] }
}

# With awsvpc networking, a host port is the container's.
attribute "aws_ecs_task_definition" "container_definitions" {
  when = { network_mode = "awsvpc" }

  stored "*.portMappings.*.hostPort" { drop = [0] }
  stored "*.portMappings.*.hostPort" { default_from = "containerPort" }
  compared "*.portMappings.*.hostPort" { default_from = "containerPort" }
}

# IAM policy JSON. Order does not count, one item is as good as a list of one, and IAM turns an account id
# into the ARN of its root. The provider keeps the configured spelling in state, so nothing is under stored.
attribute "aws_*" "*policy" {
  compared "Statement" { convert = "list" }
  compared "Statement.*.Sid" { drop = [""] }
  compared "Statement.*.Effect" { convert = "lower" }
  compared "Statement.*.Action|NotAction|Resource|NotResource" {
    convert = "list"
    sort    = true
    drop    = [[]]
  }
  compared "Statement.*.Principal|NotPrincipal.*" { convert = "list" }
  compared "Statement.*.Principal|NotPrincipal.AWS.*" {
    match = "^arn:[a-z-]+:iam::([0-9]{12}):root$"
    with  = "$1"
  }
  compared "Statement.*.Principal|NotPrincipal.*" {
    sort = true
    drop = [[]]
  }
  compared "Statement.*.Condition.*.*" { convert = "list" }
  compared "Statement.*.Condition.*.*.*" { convert = "string" }
  compared "Statement.*.Condition.*.*" { sort = true }
  compared "Statement.*.Condition" { drop = [{}] }
  compared "Statement" { sort = true }
}

attribute "aws_instance" "user_data*" {
  when               = { user_data_replace_on_change = true }
  forces_replacement = true
}

attribute "aws_instance" "user_data_replace_on_change" {
  forces_replacement = false
}

attribute "aws_*security_group*" "*protocol" {
  planned "" { rename = { all = "-1", 1 = "icmp", 6 = "tcp", 17 = "udp", 58 = "icmpv6" } }
}
