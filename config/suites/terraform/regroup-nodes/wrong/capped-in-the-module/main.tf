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
}

module "cluster" {
  source   = "./modules/cluster"
  for_each = { for name, cluster in var.clusters : name => cluster if cluster.enabled }

  name     = each.key
  zones    = each.value.zones
  per_zone = each.value.per_zone
}
