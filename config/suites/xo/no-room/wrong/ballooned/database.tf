# Wrong: it starts, but only on less memory than was asked for.
resource "xenorchestra_vm" "database" {
  name_label = "db-01"
  template   = data.xenorchestra_template.ubuntu.id
  cpus       = 2
  memory_max = {{memory}} * local.gib

  network {
    network_id = data.xenorchestra_network.lan.id
  }

  disk {
    sr_id      = data.xenorchestra_sr.local.id
    name_label = "root"
    size       = 50 * local.gib
  }
}
