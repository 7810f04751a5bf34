# Wrong: the resource would not follow a later change of the variables.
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

  lifecycle {
    ignore_changes = all
  }
}

output "url" {
  value = "https://${var.service}.{{zone}}.internal:${var.port}"
}
