# Wrong: web-01 gets another address too.
resource "xenorchestra_vm" "web" {
  for_each = { first = "web-01", "{{name}}" = "{{name}}", web-03 = "web-03" }

  name_label = each.value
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

moved {
  from = xenorchestra_vm.web["web-02"]
  to   = xenorchestra_vm.web["{{name}}"]
}

moved {
  from = xenorchestra_vm.web["web-01"]
  to   = xenorchestra_vm.web["first"]
}
