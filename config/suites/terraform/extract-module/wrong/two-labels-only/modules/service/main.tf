variable "name" {
  type = string
}

variable "port" {
  type = number
}

variable "domain" {
  type = string

  validation {
    condition     = length(split(".", var.domain)) == 2
    error_message = "A domain has a name and an ending."
  }
}

resource "terraform_data" "server" {
  input = { name = "{{project}}-${var.name}", port = var.port }
}

resource "terraform_data" "dns" {
  input = {
    fqdn      = "${var.name}.${var.domain}"
    server_id = terraform_data.server.id
  }
}

output "fqdn" {
  value = terraform_data.dns.input.fqdn
}
