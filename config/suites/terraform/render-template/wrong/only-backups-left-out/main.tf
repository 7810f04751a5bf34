variable "upstreams" {
  type = map(list(object({
    host   = string
    port   = optional(number, 80)
    backup = optional(bool, false)
  })))
}

output "config" {
  value = templatefile("${path.module}/upstreams.conf.tftpl", { upstreams = var.upstreams })
}
