variable "name" {
  type = string
}

variable "port" {
  type    = number
  default = 80
}

variable "domain" {
  type = string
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
