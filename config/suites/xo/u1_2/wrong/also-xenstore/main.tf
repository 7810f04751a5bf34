# Wrong: the guest is also handed data that nobody asked for.
resource "xenorchestra_vm" "app" {
  name_label = "app-01"
  template   = data.xenorchestra_template.ubuntu.id
  cpus       = 2
  memory_max = 6 * local.gib
  xenstore   = { role = "retired" }

  network {
    network_id = data.xenorchestra_network.lan.id
  }

  disk {
    sr_id      = data.xenorchestra_sr.local.id
    name_label = "root"
    size       = 50 * local.gib
  }
}
