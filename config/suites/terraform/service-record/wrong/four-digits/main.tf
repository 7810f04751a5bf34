# Wrong: ports from 10000 up are refused.
variable "service" {
  type = string
}

variable "port" {
  type = number

  validation {
    condition     = var.port > 0 && var.port < 10000
    error_message = "A port has at most four digits."
  }
}

resource "terraform_data" "service" {
  input = {
    name = var.service
    port = var.port
  }
}

output "url" {
  value = "https://${var.service}.{{zone}}.internal:${var.port}"
}
