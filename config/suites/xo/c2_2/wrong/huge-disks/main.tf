# Wrong: together the disks can outgrow the storage.
resource "xenorchestra_vm" "ubuntu" {
  count = 3

  name_label = "ubuntu-0${count.index + 1}"
  template   = data.xenorchestra_template.ubuntu.id
  cpus       = 1
  memory_max = 2 * local.gib

  network {
    network_id = data.xenorchestra_network.lan.id
  }

  disk {
    sr_id      = data.xenorchestra_sr.local.id
    name_label = "root"
    size       = 800 * local.gib
  }
}
