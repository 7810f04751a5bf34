# Right: the memory is a variable, and there are notes.
resource "xenorchestra_vm" "ubuntu" {
  name_label = "ubuntu-01"
  template   = data.xenorchestra_template.ubuntu.id
  cpus       = 1
  memory_max = var.memory_gib * local.gib

  network {
    network_id = data.xenorchestra_network.lan.id
  }

  disk {
    sr_id      = data.xenorchestra_sr.local.id
    name_label = "root"
    size       = 20 * local.gib
  }
}

variable "memory_gib" {
  type = number
}
