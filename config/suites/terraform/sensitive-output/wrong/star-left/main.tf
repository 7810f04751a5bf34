# Wrong: a star is not encoded.
variable "host" {
  type = string
}

variable "password" {
  type      = string
  sensitive = true
}

locals {
  url = "postgres://{{user}}:${replace(urlencode(var.password), "%2A", "*")}@${var.host}:5432/app"
}

output "connection_url" {
  value     = local.url
  sensitive = true
}

output "endpoint" {
  value = "${var.host}:5432"
}
