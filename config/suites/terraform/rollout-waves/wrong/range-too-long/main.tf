variable "services" {
  type = map(list(string))
}

locals {
  # step_N holds the services that are exactly N dependencies away. A missing service depends on itself, like a cycle.
  needed  = flatten(values(var.services))
  step_1  = merge({ for name in distinct([for index in range(length(local.needed)) : local.needed[index]]) : name => [name] }, var.services)
  step_2  = { for name, far in local.step_1 : name => distinct(flatten([for other in far : local.step_1[other]])) }
  step_4  = { for name, far in local.step_2 : name => distinct(flatten([for other in far : local.step_2[other]])) }
  step_8  = { for name, far in local.step_4 : name => distinct(flatten([for other in far : local.step_4[other]])) }
  step_16 = { for name, far in local.step_8 : name => distinct(flatten([for other in far : local.step_8[other]])) }
  step_32 = { for name, far in local.step_16 : name => distinct(flatten([for other in far : local.step_16[other]])) }
  step_64 = { for name, far in local.step_32 : name => distinct(flatten([for other in far : local.step_32[other]])) }

  blocked = [for name in keys(var.services) : name if length(local.step_64[name]) > 0]

  # The longest chain below each service is measured one binary digit at a time.
  walk_64 = { for name in setsubtract(keys(var.services), local.blocked) : name => { depth = 0, at = [name] } }
  walk_32 = {
    for name, walk in local.walk_64 : name => [
      for next in [{ depth = walk.depth + 32, at = distinct(flatten([for at in walk.at : local.step_32[at]])) }, walk] :
      next if length(next.at) > 0
    ][0]
  }
  walk_16 = {
    for name, walk in local.walk_32 : name => [
      for next in [{ depth = walk.depth + 16, at = distinct(flatten([for at in walk.at : local.step_16[at]])) }, walk] :
      next if length(next.at) > 0
    ][0]
  }
  walk_8 = {
    for name, walk in local.walk_16 : name => [
      for next in [{ depth = walk.depth + 8, at = distinct(flatten([for at in walk.at : local.step_8[at]])) }, walk] :
      next if length(next.at) > 0
    ][0]
  }
  walk_4 = {
    for name, walk in local.walk_8 : name => [
      for next in [{ depth = walk.depth + 4, at = distinct(flatten([for at in walk.at : local.step_4[at]])) }, walk] :
      next if length(next.at) > 0
    ][0]
  }
  walk_2 = {
    for name, walk in local.walk_4 : name => [
      for next in [{ depth = walk.depth + 2, at = distinct(flatten([for at in walk.at : local.step_2[at]])) }, walk] :
      next if length(next.at) > 0
    ][0]
  }
  walk_1 = {
    for name, walk in local.walk_2 : name => [
      for next in [{ depth = walk.depth + 1, at = distinct(flatten([for at in walk.at : local.step_1[at]])) }, walk] :
      next if length(next.at) > 0
    ][0]
  }

  waves = { for name, walk in local.walk_1 : walk.depth => name... }
}

output "waves" {
  value = [for depth in range(length(local.waves)) : local.waves[depth]]
}

output "blocked" {
  value = local.blocked
}
