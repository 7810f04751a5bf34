# Right: both rules are instances of one block.
variable "database_port" {
  type = number
}

resource "terraform_data" "app_group" {
  input = { name = "{{stack}}-app" }
}

resource "terraform_data" "database_group" {
  input = { name = "{{stack}}-database" }
}

resource "terraform_data" "rule" {
  for_each = {
    egress  = [terraform_data.app_group.id, terraform_data.database_group.id]
    ingress = [terraform_data.database_group.id, terraform_data.app_group.id]
  }

  input = { direction = each.key, group = each.value[0], peer = each.value[1], port = var.database_port }
}
