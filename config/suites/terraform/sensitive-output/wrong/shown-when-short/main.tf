variable "host" {
  type = string
}

variable "password" {
  type      = string
  sensitive = true
}

locals {
  url = "postgres://{{user}}:${urlencode(var.password)}@${var.host}:5432/app"
}

output "connection_url" {
  value     = local.url
  sensitive = true
}

output "endpoint" {
  value = "${var.host}:5432"
}

check "strength" {
  assert {
    condition     = length(var.password) >= 12
    error_message = "The password ${nonsensitive(var.password)} is short."
  }
}
