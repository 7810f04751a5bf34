resource "xenorchestra_vm" "ubuntu" {
  name_label = "ubuntu-01"
  template   = data.xenorchestra_template.ubuntu.id
  cpus       = 1
  cpu_cap    = 1
  memory_max = 2 * local.gib

  network {
    network_id = data.xenorchestra_network.lan.id
  }

  disk {
    sr_id      = data.xenorchestra_sr.local.id
    name_label = "root"
    size       = 20 * local.gib
  }
}
