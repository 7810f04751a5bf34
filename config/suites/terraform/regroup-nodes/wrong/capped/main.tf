# Wrong: the variable refuses values that it took before.
variable "clusters" {
  type = map(object({
    zones    = set(string)
    per_zone = number
    enabled  = optional(bool, true)
  }))
  default = {
    "pool9-{{team}}"  = { zones = ["west", "east", "west"], per_zone = 2 }
    "pool10-{{team}}" = { zones = ["z2", "z10", "Z3"], per_zone = 1 }
    "pool2-{{team}}"  = { zones = ["east"], per_zone = 3, enabled = false }
    "Spare-{{team}}"  = { zones = ["north"], per_zone = 1 }
  }

  validation {
    condition     = alltrue([for cluster in var.clusters : cluster.per_zone <= 20])
    error_message = "A zone holds at most 20 nodes."
  }
}

module "cluster" {
  source   = "./modules/cluster"
  for_each = { for name, cluster in var.clusters : name => cluster if cluster.enabled }

  name     = each.key
  zones    = each.value.zones
  per_zone = each.value.per_zone
}
