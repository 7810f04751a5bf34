variable "service" {
  type = string
}

variable "port" {
  type = number
}

resource "terraform_data" "service" {
  input = {
    name = substr(var.service, 0, 63)
    port = var.port
  }
}

output "url" {
  value = "https://${var.service}.{{zone}}.internal:${var.port}"
}
