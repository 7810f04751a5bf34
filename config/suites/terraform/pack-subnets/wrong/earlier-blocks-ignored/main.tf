variable "network" {
  type = string
}

variable "reserved" {
  type = list(string)
}

variable "hosts" {
  type = map(number)
}

locals {
  prefixes = range(24, 29)

  spans = {
    for cidr in distinct(concat([var.network], var.reserved)) : cidr => {
      start = sum([for index, octet in split(".", cidrhost(cidr, 0)) : octet * pow(256, 3 - index)])
      size  = pow(2, 32 - split("/", cidr)[1])
    }
  }
  network = local.spans[var.network]
  reserved = [
    for cidr in var.reserved :
    { name = "", cidr = cidr, start = local.spans[cidr].start, end = local.spans[cidr].start + local.spans[cidr].size }
    # A block that starts before the network lies outside it, unless it is the whole address space.
    if local.spans[cidr].start >= local.network.start || endswith(cidr, "/0")
  ]

  prefix_of = { for name, count in var.hosts : name => max([for p in local.prefixes : p if pow(2, 32 - p) - 5 >= count]...) }
  names     = { for p in local.prefixes : p => [for name, prefix in local.prefix_of : name if prefix == p] }

  blocks = {
    for p in local.prefixes : p => [
      for offset in range(0, local.network.size, pow(2, 32 - p)) : {
        cidr  = "${cidrhost(var.network, offset)}/${p}"
        start = local.network.start + offset
        end   = local.network.start + offset + pow(2, 32 - p)
      }
    ]
  }

  # Blocks of one size never overlap each other, so each size is placed in one step.
  free_24 = [
    for block in local.blocks["24"] : block
    if !anytrue([for used in local.reserved : block.start < used.end && used.start < block.end])
  ]
  taken_24 = concat(local.reserved, [
    for index, name in local.names["24"] : merge(local.free_24[index], { name = name })
    if index < length(local.free_24)
  ])

  free_25 = [
    for block in local.blocks["25"] : block
    if !anytrue([for used in local.taken_24 : block.start < used.end && used.start < block.end])
  ]
  taken_25 = concat(local.taken_24, [
    for index, name in local.names["25"] : merge(local.free_25[index], { name = name })
    if index < length(local.free_25)
  ])

  free_26 = [
    for block in local.blocks["26"] : block
    if !anytrue([for used in local.taken_25 : block.start < used.end && used.start < block.end])
  ]
  taken_26 = concat(local.taken_25, [
    for index, name in local.names["26"] : merge(local.free_26[index], { name = name })
    if index < length(local.free_26)
  ])

  free_27 = [
    for block in local.blocks["27"] : block
    if !anytrue([for used in local.taken_26 : block.start < used.end && used.start < block.end])
  ]
  taken_27 = concat(local.taken_26, [
    for index, name in local.names["27"] : merge(local.free_27[index], { name = name })
    if index < length(local.free_27)
  ])

  free_28 = [
    for block in local.blocks["28"] : block
    if !anytrue([for used in local.taken_27 : block.start < used.end && used.start < block.end])
  ]
  taken_28 = concat(local.taken_27, [
    for index, name in local.names["28"] : merge(local.free_28[index], { name = name })
    if index < length(local.free_28)
  ])

  subnets = { for block in local.taken_28 : block.name => block.cidr if block.name != "" }
}

output "subnets" {
  value = local.subnets
}

output "unplaced" {
  value = [for name in keys(var.hosts) : name if !contains(keys(local.subnets), name)]
}
