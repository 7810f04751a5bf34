# Wrong: a port that is not passed in is no longer an error.
variable "database_port" {
  type    = number
  default = 5432
}

resource "terraform_data" "app_group" {
  input = { name = "{{stack}}-app" }
}

resource "terraform_data" "database_group" {
  input = { name = "{{stack}}-database" }
}

resource "terraform_data" "app_egress" {
  input = {
    group     = terraform_data.app_group.id
    direction = "egress"
    peer      = terraform_data.database_group.id
    port      = var.database_port
  }
}

resource "terraform_data" "database_ingress" {
  input = {
    group     = terraform_data.database_group.id
    direction = "ingress"
    peer      = terraform_data.app_group.id
    port      = var.database_port
  }
}
