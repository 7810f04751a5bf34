variable "listeners" {
  type = list(object({
    name        = string
    port        = number
    certificate = optional(string)
  }))

  validation {
    condition     = alltrue([for l in var.listeners : l.port >= 1 && l.port <= tonumber("{{highest}}") && floor(l.port) == l.port])
    error_message = "A port must be a whole number from 1 to {{highest}}."
  }

  validation {
    condition     = length(distinct(var.listeners[*].port)) == length(var.listeners)
    error_message = "Two listeners share a port."
  }

  validation {
    condition     = alltrue([for l in var.listeners : l.port != 443 || (l.certificate != null && l.certificate != "")])
    error_message = "A listener on port 443 needs a certificate."
  }
}

resource "terraform_data" "balancer" {
  input = var.listeners

  lifecycle {
    prevent_destroy = true
  }
}
