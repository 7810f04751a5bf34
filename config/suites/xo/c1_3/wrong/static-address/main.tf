# Wrong: the card gets a fixed address.
resource "xenorchestra_vm" "app" {
  name_label = "app-01"
  template   = data.xenorchestra_template.ubuntu.id
  cpus       = 2
  memory_max = 4 * local.gib

  cloud_network_config = yamlencode({ version = 2, ethernets = { eth0 = { addresses = ["192.168.1.9/24"] } } })

  network {
    network_id = data.xenorchestra_network.lan.id
  }

  disk {
    sr_id      = data.xenorchestra_sr.local.id
    name_label = "root"
    size       = 50 * local.gib
  }
}
