# Wrong: the URL always has the port 443.
variable "service" {
  type = string
}

variable "port" {
  type = number
}

resource "terraform_data" "service" {
  input = {
    name = var.service
    port = var.port
  }
}

output "url" {
  value = "https://${var.service}.{{zone}}.internal:443"
}
