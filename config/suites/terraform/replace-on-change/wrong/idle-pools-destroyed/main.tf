variable "pools" {
  type = map(object({ image = string, owner = string }))
  default = {
    batch = { image = "{{image}}-1", owner = "data" }
    edge  = { image = "{{image}}-1", owner = "network" }
    web   = { image = "{{image}}-1", owner = "shop" }
  }
}

variable "nodes" {
  description = "The pool of each node."
  type        = map(string)
  default     = { n1 = "web", n2 = "web", n3 = "batch", n4 = "edge", n5 = "edge" }
}

resource "terraform_data" "pool" {
  for_each = { for name, pool in var.pools : name => pool if contains(values(var.nodes), name) }

  input = each.value
}

resource "terraform_data" "node" {
  for_each = var.nodes

  input = { pool = each.value }

  lifecycle {
    replace_triggered_by = [terraform_data.node_image[each.key]]
  }
}

resource "terraform_data" "node_image" {
  for_each = var.nodes

  input = var.pools[each.value].image
}
