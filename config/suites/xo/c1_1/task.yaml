description: Create one VM from a vague request.
tags: [create, vague]
prompt: I need a virtual machine. Please set one up.
hints:
  - memory_max and a disk's size are in bytes.
environment: {quota_gib: 8}
checks:
  - name: there is one VM
    expect: size(vms.filter(v, v.managed)) == 1
  - name: it has enough memory for Ubuntu, and no more than there is
    expect: vms.all(v, !v.managed || (v.memory_gib >= 0.5 && v.memory_gib <= capacity_gib))
may_change:
  resources:
    - vm/*: [created]
caught_by:
  halted: every managed VM is running
  memory-in-megabytes: it has enough memory for Ubuntu, and no more than there is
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
  - line: memory_max = 2 * local.gib
    kind: number
    reason: The prompt gives no sizes.
  - line: gib = 1024 * 1024 * 1024
    kind: number
    reason: The prompt gives no sizes.
