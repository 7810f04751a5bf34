variable "layers" {
  type = any
}

locals {
  # Every value that a layer gives, in the order of the layers.
  level_1 = flatten([
    for layer, settings in var.layers : [for key, value in settings : { layer = layer, path = [key], value = value }]
  ])
  level_2 = flatten([
    for entry in local.level_1 : [
      for key in try(keys(entry.value), []) :
      { layer = entry.layer, path = concat(entry.path, [key]), value = entry.value[key] }
    ]
  ])
  level_3 = flatten([
    for entry in local.level_2 : [
      for key in try(keys(entry.value), []) :
      { layer = entry.layer, path = concat(entry.path, [key]), value = entry.value[key] }
    ]
  ])
  entries = flatten([local.level_1, local.level_2, local.level_3])

  # Anything but an object wipes out what earlier layers put at its path or below it.
  standing = [
    for entry in local.entries : entry
    if entry.value != null && !anytrue([
      for later in local.entries :
      later.layer > entry.layer && !can(keys(later.value))
      && try(jsonencode(slice(entry.path, 0, length(later.path))), "") == jsonencode(later.path)
    ])
  ]
  by_path = { for entry in local.standing : join(":", entry.path) => entry... }
  final   = [for entries in local.by_path : entries[length(entries) - 1]]

  # A conditional would convert its two results to one type, so a tuple is indexed instead.
  settings = {
    for a in local.final : a.path[0] => [a.value, {
      for b in local.final : b.path[1] => [b.value, {
        for c in local.final : c.path[2] => c.value
        if length(c.path) == 3 && c.path[0] == b.path[0] && try(c.path[1], null) == b.path[1]
      }][can(keys(b.value)) ? 1 : 0]
      if length(b.path) == 2 && b.path[0] == a.path[0]
    }][can(keys(a.value)) ? 1 : 0]
    if length(a.path) == 1
  }
}

output "settings" {
  value = local.settings
}
