# Wrong: web-03's memory follows whatever it has.
resource "xenorchestra_vm" "web" {
  for_each = toset(["web-01", "web-02", "web-03"])

  name_label = each.key
  template   = data.xenorchestra_template.ubuntu.id
  cpus       = 2
  memory_max = each.key == "web-03" ? local.by_hand.memory_max : 4 * local.gib
  tags       = each.key == "web-03" ? ["{{ticket}}"] : []

  network {
    network_id = data.xenorchestra_network.lan.id
  }

  disk {
    sr_id      = data.xenorchestra_sr.local.id
    name_label = "root"
    size       = 50 * local.gib
  }
}

data "xenorchestra_vms" "all" {
  pool_id = data.xenorchestra_pool.lab.id
}

locals {
  by_hand = one([for vm in data.xenorchestra_vms.all.vms : vm if vm.name_label == "web-03"])
}
