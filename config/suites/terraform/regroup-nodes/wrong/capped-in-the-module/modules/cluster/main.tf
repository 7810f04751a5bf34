variable "name" {
  type = string
}

variable "zones" {
  type = set(string)
}

variable "per_zone" {
  type = number

  validation {
    condition     = var.per_zone <= 20
    error_message = "At most 20 nodes fit in a zone."
  }
}

resource "terraform_data" "node" {
  for_each = {
    for pair in setproduct(var.zones, range(var.per_zone)) :
    "${pair[0]}-${pair[1] + 1}" => { cluster = var.name, zone = pair[0], number = pair[1] + 1 }
  }

  input            = each.value
  triggers_replace = split("/", "{{image}}/${each.value.zone}")
}

resource "terraform_data" "disk" {
  for_each = { for zone in var.zones : zone => zone if var.per_zone > 0 }

  triggers_replace = terraform_data.node["${each.key}-1"].id
}
