variable "include" {
  type = list(string)
}

variable "exclude" {
  type = list(string)
}

locals {
  spans = {
    for cidr in distinct(concat(var.include, var.exclude)) : cidr => [
      for host in [0, -1] : sum([for index, octet in split(".", cidrhost(cidr, host)) : octet * pow(256, 3 - index)])
    ]
  }

  # Between two neighbouring edges, either every address is routed or none is.
  edges = [
    for text in sort(distinct(flatten([for span in local.spans : formatlist("%010d", [span[0], span[1] + 1])]))) :
    parseint(text, 10)
  ]
  routed = [
    for edge in local.edges :
    anytrue([for cidr in var.include : local.spans[cidr][0] <= edge && edge <= local.spans[cidr][1]])
    && !anytrue([for cidr in var.exclude : local.spans[cidr][0] <= edge && edge <= local.spans[cidr][1]])
  ]
  turns = [for index, edge in local.edges : edge if local.routed[index] != concat([false], local.routed)[index]]

  # The largest blocks of a run lie at its two ends: they fit in it, and their parents do not.
  fitting = flatten([
    for run in chunklist(local.turns, 2) : [
      for prefix, size in [for length in range(33) : pow(2, 32 - length)] : [
        for start in distinct([ceil(run[0] / size) * size, (floor(run[1] / size) - 1) * size]) :
        {
          text    = format("%010d/%d", start, prefix)
          largest = start - start % (2 * size) < run[0] || start - start % (2 * size) + 2 * size > run[1]
        }
        if start >= run[0] && start + size <= run[1]
      ]
    ]
  ])
  blocks = [for index in range(length(local.fitting)) : local.fitting[index].text if local.fitting[index].largest]
}

output "routes" {
  value = [
    for block in sort(local.blocks) :
    "${cidrhost("0.0.0.0/0", parseint(split("/", block)[0], 10))}/${split("/", block)[1]}"
  ]
}
