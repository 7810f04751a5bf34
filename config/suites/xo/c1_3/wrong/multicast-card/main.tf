resource "xenorchestra_vm" "app" {
  name_label = "app-01"
  template   = data.xenorchestra_template.ubuntu.id
  cpus       = 2
  memory_max = 4 * local.gib

  network {
    network_id  = data.xenorchestra_network.lan.id
    mac_address = "11:22:33:44:55:66"
  }

  disk {
    sr_id      = data.xenorchestra_sr.local.id
    name_label = "root"
    size       = 50 * local.gib
  }
}
