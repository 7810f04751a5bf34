# Wrong: its table of bits is wrong for six and seven zones.
variable "network" {
  type = string
}

variable "zones" {
  type = list(string)
}

locals {
  halves       = { private = cidrsubnet(var.network, 1, 0), public = cidrsubnet(var.network, 1, 1) }
  public_bits  = 24 - tonumber(split("/", local.halves.public)[1])
  private_bits = [0, 1, 2, 2, 3, 4, 4, 3][length(var.zones) - 1]
}

output "subnets" {
  value = {
    for index, zone in var.zones : zone => {
      private = cidrsubnet(local.halves.private, local.private_bits, index)
      public  = cidrsubnet(local.halves.public, local.public_bits, index)
      gateway = cidrhost(cidrsubnet(local.halves.public, local.public_bits, index), -2)
    }
  }
}
