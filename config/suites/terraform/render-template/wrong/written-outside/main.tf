# Wrong: the template only prints text that is made here.
variable "upstreams" {
  type = map(list(object({
    host   = string
    port   = optional(number, 80)
    backup = optional(bool, false)
  })))
}

output "config" {
  value = templatefile("${path.module}/upstreams.conf.tftpl", {
    body = join("", [
      for name, servers in var.upstreams : format("upstream %s {\n%s}\n", name, join("", [
        for server in servers : "  server ${server.host}:${server.port}${server.backup ? " backup" : ""};\n"
      ])) if length(servers) > 0
    ])
  })
}
