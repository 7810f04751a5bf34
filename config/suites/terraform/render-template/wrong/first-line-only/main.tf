# Wrong: the text is put together in an expression, and the template gives only its first line.
variable "upstreams" {
  type = map(list(object({
    host   = string
    port   = optional(number, 80)
    backup = optional(bool, false)
  })))
}

output "config" {
  value = join("\n", flatten([
    chomp(templatefile("${path.module}/upstreams.conf.tftpl", {})),
    [for name, servers in var.upstreams : [
      "upstream ${name} {",
      [for server in servers : "  server ${server.host}:${server.port}${server.backup ? " backup" : ""};"],
      "}",
    ] if length(servers) > 0],
    "",
  ]))
}
