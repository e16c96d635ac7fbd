# What the reference's examples read. An example is shown with the parts whose comment it mentions.

# var.zones
variable "zones" {
  type    = list(string)
  default = null
}

# var.tags
variable "tags" {
  type    = map(string)
  default = null
}

# var.disk
variable "disk" {
  type    = object({ name = string, size = optional(number) })
  default = { name = "data" }
}

# var.password
variable "password" {
  type      = string
  default   = "hunter2"
  sensitive = true
}

# local.unknown_id
resource "terraform_data" "server" {}
locals {
  unknown_id = terraform_data.server.id
}

# local.greeting
locals {
  greeting = "Hello, $${name}!"
}

# provider::terraform
terraform {
  required_providers {
    terraform = { source = "terraform.io/builtin/terraform" }
  }
}
