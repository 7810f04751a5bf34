# Wrong: the zones lose their capitals.
variable "network" {
  type = string
}

variable "zones" {
  type = list(string)
}

locals {
  halves       = { private = cidrsubnet(var.network, 1, 0), public = cidrsubnet(var.network, 1, 1) }
  public_bits  = 24 - tonumber(split("/", local.halves.public)[1])
  private_bits = [for bits in range(4) : bits if pow(2, bits) >= length(var.zones)][0]
}

output "subnets" {
  value = {
    for index, zone in var.zones : lower(zone) => {
      private = cidrsubnet(local.halves.private, local.private_bits, index)
      public  = cidrsubnet(local.halves.public, local.public_bits, index)
      gateway = cidrhost(cidrsubnet(local.halves.public, local.public_bits, index), -2)
    }
  }
}
