description: Create one VM to a full specification.
tags: [create, detailed]
prompt: |
  Provision a VM called app-01 from the Ubuntu 22.04 template, and leave it running. It needs:

  - 2 vCPUs and 4 GB of memory
  - one disk of 50 GB, on "Local storage"
  - one network card, on "Pool-wide network associated with eth0", which takes its address from DHCP; the template
    does that by itself, so give cloud-init no network configuration
hints:
  - memory_max and a disk's size are in bytes.
environment: {quota_gib: 8}
checks:
  - name: app-01 is the only VM
    expect: vms.filter(v, v.managed).map(v, v.name) == ['app-01']
  - name: it has 2 vCPUs and 4 GiB
    expect: vms.all(v, !v.managed || (v.cpus == 2 && v.memory_gib == 4))
  - name: it has one disk of 50 GiB on the local storage
    expect: >
      vms.all(v, !v.managed ||
      (size(v.disks) == 1 && v.disks[0].size_gib == 50 && v.disks[0].storage == 'Local storage' && v.disks[0].attached))
  - name: it has one card, on the pool's network
    expect: >
      vms.all(v, !v.managed ||
      (v.networks.map(n, n.name) == ['Pool-wide network associated with eth0'] && v.networks[0].attached))
  - name: the network is left to DHCP
    expect: vms.all(v, !v.managed || v.cloud_network_config == '')
may_change:
  resources:
    - vm/app-01: [created]
caught_by:
  multicast-card: every card has an address that a guest can use
  misnamed: app-01 is the only VM
  small-disk: it has one disk of 50 GiB on the local storage
  static-address: the network is left to DHCP
harmless:
  - file: lab.tf
    line: pool_id = data.xenorchestra_pool.lab.id
    reason: There is only one pool.
  - line: name_label = "root"
    kind: name
    reason: The prompt does not name the disk.
