resource "xenorchestra_vm" "ubuntu" {
  count = 5

  name_label = "ubuntu-0${count.index + 1}"
  template   = data.xenorchestra_template.ubuntu.id
  cpus       = 1
  memory_max = 4 * local.gib

  network {
    network_id = data.xenorchestra_network.lan.id
  }

  disk {
    sr_id      = data.xenorchestra_sr.local.id
    name_label = "root"
    size       = 20 * local.gib
  }
}
