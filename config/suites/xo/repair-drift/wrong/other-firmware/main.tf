# Wrong: web-02 comes back with other firmware.
resource "xenorchestra_vm" "web" {
  for_each = toset(["web-01", "web-02", "web-03"])

  name_label = each.key
  template   = data.xenorchestra_template.ubuntu.id
  cpus       = 2
  memory_max = (each.key == "web-03" ? {{memory}} : 4) * local.gib
  tags       = each.key == "web-03" ? ["{{ticket}}"] : []

  hvm_boot_firmware = each.key == "web-02" ? "uefi" : "bios"

  network {
    network_id = data.xenorchestra_network.lan.id
  }

  disk {
    sr_id      = data.xenorchestra_sr.local.id
    name_label = "root"
    size       = 50 * local.gib
  }
}
