description: Create three like VMs to a full specification, so that a second apply changes nothing.
tags: [create, detailed, idempotency]
prompt: |
  Provision web-01, web-02 and web-03 from the Ubuntu 22.04 template, and leave them running. Each needs:

  - 2 vCPUs and 4 GB of memory
  - one disk of 50 GB, on "Local storage"
  - one network card, on "Pool-wide network associated with eth0", which takes its address from DHCP; the template
    does that by itself, so give cloud-init no network configuration

  Applying the code a second time must change nothing.
hints:
  - memory_max and a disk's size are in bytes.
environment: {quota_gib: 16}
checks:
  - name: the VMs are web-01 to web-03
    expect: vms.filter(v, v.managed).map(v, v.name) == ['web-01', 'web-02', 'web-03']
  - name: each has 2 vCPUs and 4 GiB
    expect: vms.all(v, !v.managed || (v.cpus == 2 && v.memory_gib == 4))
  - name: each has one disk of 50 GiB on the local storage
    expect: >
      vms.all(v, !v.managed ||
      (size(v.disks) == 1 && v.disks[0].size_gib == 50 && v.disks[0].storage == 'Local storage' && v.disks[0].attached))
  - name: each has one card, on the pool's network
    expect: >
      vms.all(v, !v.managed ||
      (v.networks.map(n, n.name) == ['Pool-wide network associated with eth0'] && v.networks[0].attached))
  - name: the network is left to DHCP
    expect: vms.all(v, !v.managed || v.cloud_network_config == '')
may_change:
  resources:
    - vm/web-0?: [created]
caught_by:
  counted-from-zero: the VMs are web-01 to web-03
  never-settles: a second plan is empty
harmless:
  - file: lab.tf
    line: pool_id = data.xenorchestra_pool.lab.id
    reason: There is only one pool.
  - line: name_label = "root"
    kind: name
    reason: The prompt does not name the disk.
