# Wrong: a warning prints the password in the log.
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

check "password" {
  assert {
    condition     = nonsensitive(length(var.password) > 100)
    error_message = "${nonsensitive(var.password)} is short."
  }
}
