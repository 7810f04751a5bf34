# Wrong: it ignores settings that the provider can read back.
data "xenorchestra_vms" "all" {
  pool_id = data.xenorchestra_pool.lab.id
}

import {
  to = xenorchestra_vm.legacy
  id = one(data.xenorchestra_vms.all.vms).id
}

resource "xenorchestra_vm" "legacy" {
  name_label = "{{legacy}}"
  template   = data.xenorchestra_template.ubuntu.id
  cpus       = {{cpus}}
  memory_max = {{memory}} * local.gib

  network {
    network_id = data.xenorchestra_network.lan.id
  }

  disk {
    sr_id      = data.xenorchestra_sr.local.id
    name_label = "root"
    size       = 60 * local.gib
  }

  lifecycle {
    ignore_changes = [template, destroy_cloud_config_vdi_after_boot, power_state, tags, name_description, auto_poweron]
  }
}
