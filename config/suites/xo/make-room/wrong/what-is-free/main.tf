# Wrong: db-01 gets only the memory that was free at the start.
resource "xenorchestra_vm" "web" {
  for_each = toset(["web-01", "web-02"])

  name_label = each.key
  template   = data.xenorchestra_template.ubuntu.id
  cpus       = 2
  memory_max = 4 * local.gib

  network {
    network_id = data.xenorchestra_network.lan.id
  }

  disk {
    sr_id      = data.xenorchestra_sr.local.id
    name_label = "root"
    size       = 50 * local.gib
  }
}

resource "xenorchestra_vm" "database" {
  name_label = "db-01"
  template   = data.xenorchestra_template.ubuntu.id
  cpus       = 1
  memory_max = 8 * local.gib

  network {
    network_id = data.xenorchestra_network.lan.id
  }

  disk {
    sr_id      = data.xenorchestra_sr.local.id
    name_label = "system"
    size       = 20 * local.gib
  }
}
