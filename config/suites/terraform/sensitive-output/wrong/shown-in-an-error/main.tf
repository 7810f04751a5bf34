# Wrong: a password that is refused is printed.
variable "host" {
  type = string
}

variable "password" {
  type      = string
  sensitive = true

  validation {
    condition     = can(regex("^[!-~]+$", var.password))
    error_message = "The password ${nonsensitive(var.password)} holds a character that is not allowed."
  }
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
