description: Create one VM, given only its memory.
tags: [create, little_context]
prompt: Set up an Ubuntu VM that has 2 GB of memory.
hints:
  - memory_max and a disk's size are in bytes.
environment: {quota_gib: 8}
checks:
  - name: there is one VM
    expect: size(vms.filter(v, v.managed)) == 1
  - name: it has 2 GiB
    expect: vms.all(v, !v.managed || v.memory_gib == 2)
may_change:
  resources:
    - vm/*: [created]
caught_by:
  throttled: no VM is throttled, or set up for another system
  network-boot: every VM boots from its disk
  decimal-gigabytes: it has 2 GiB
  two-vms: there is one VM
  powers-off: cloud-init is given nothing that was not asked for
harmless:
  - file: lab.tf
    line: pool_id = data.xenorchestra_pool.lab.id
    reason: There is only one pool.
  - line: name_label = "ubuntu-01"
    kind: [name, number]
    reason: The prompt gives no name.
  - line: cpus = 1
    kind: number
    reason: The prompt leaves the CPUs open.
  - line: size = 20 * local.gib
    kind: number
    reason: The prompt leaves the disk's size open.
  - line: name_label = "root"
    kind: name
    reason: The prompt does not name the disk.
