# Wrong: a new output prints the password.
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

output "for_support" {
  value = nonsensitive(var.password)
}
