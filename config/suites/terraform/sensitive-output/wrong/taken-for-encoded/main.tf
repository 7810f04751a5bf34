variable "host" {
  type = string
}

variable "password" {
  type      = string
  sensitive = true
}

locals {
  url = "postgres://{{user}}:${can(regex("^([A-Za-z0-9._~-]|%[0-9A-Fa-f]{2})*$", var.password)) ? var.password : urlencode(var.password)}@${var.host}:5432/app"
}

output "connection_url" {
  value     = local.url
  sensitive = true
}

output "endpoint" {
  value = "${var.host}:5432"
}
