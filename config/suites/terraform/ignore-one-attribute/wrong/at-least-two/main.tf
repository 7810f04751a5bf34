# Wrong: a new deployment never has fewer than two replicas.
variable "replicas" {
  type = number
}

resource "terraform_data" "deployment" {
  input = {
    image    = "{{app}}:2.{{minor}}"
    replicas = max(var.replicas, 2)
  }

  lifecycle {
    ignore_changes = [input.replicas]
  }
}
