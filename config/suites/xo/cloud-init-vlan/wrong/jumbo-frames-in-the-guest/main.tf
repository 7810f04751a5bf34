resource "xenorchestra_network" "tenant" {
  name_label        = "{{network}}"
  pool_id           = data.xenorchestra_pool.lab.id
  source_pif_device = "eth0"
  vlan              = {{vlan}}
}

locals {
  user_data = <<-YAML
    #cloud-config
    hostname: {{host}}
    packages: [nginx]
  YAML

  network_data = <<-YAML
    version: 2
    ethernets:
      eth0:
        mtu: 9000
        addresses: [10.{{subnet}}.0.10/24]
        routes: [{to: default, via: 10.{{subnet}}.0.1}]
  YAML
}

resource "xenorchestra_vm" "host" {
  name_label           = "{{host}}"
  template             = data.xenorchestra_template.ubuntu.id
  cpus                 = 2
  memory_max           = 2 * local.gib
  cloud_config         = local.user_data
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
