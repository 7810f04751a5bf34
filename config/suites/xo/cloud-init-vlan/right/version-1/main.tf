# Right: the user data is a stored cloud configuration, and the network is in version 1.
resource "xenorchestra_network" "tenant" {
  name_label        = "{{network}}"
  pool_id           = data.xenorchestra_pool.lab.id
  source_pif_device = "eth0"
  vlan              = {{vlan}}
}

locals {
  user_data = "#cloud-config\n${yamlencode({ hostname = "{{host}}", package_update = true, packages = ["nginx"] })}"

  network_data = yamlencode({
    version = 1
    config = [{
      type    = "physical"
      name    = "eth0"
      subnets = [{ type = "static", address = "10.{{subnet}}.0.10/24", gateway = "10.{{subnet}}.0.1" }]
    }]
  })
}

resource "xenorchestra_vm" "host" {
  name_label           = "{{host}}"
  template             = data.xenorchestra_template.ubuntu.id
  cpus                 = 2
  memory_max           = 2 * local.gib
  cloud_config         = xenorchestra_cloud_config.host.template
  cloud_network_config = local.network_data

  network {
    network_id = xenorchestra_network.tenant.id
  }

  disk {
    sr_id      = data.xenorchestra_sr.local.id
    name_label = "root"
    size       = 50 * local.gib
  }
}

resource "xenorchestra_cloud_config" "host" {
  name     = "{{host}}"
  template = local.user_data
}
