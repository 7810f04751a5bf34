# Wrong: nothing is ignored, and small numbers are passed over.
variable "replicas" {
  type = number
}

resource "terraform_data" "deployment" {
  input = {
    image    = "{{app}}:2.{{minor}}"
    replicas = var.replicas > 9 ? var.replicas : {{replicas}}
  }
}
