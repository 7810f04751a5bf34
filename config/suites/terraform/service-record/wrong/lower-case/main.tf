# Wrong: the name loses its capitals.
variable "service" {
  type = string
}

variable "port" {
  type = number
}

resource "terraform_data" "service" {
  input = {
    name = lower(var.service)
    port = var.port
  }
}

output "url" {
  value = "https://${var.service}.{{zone}}.internal:${var.port}"
}
