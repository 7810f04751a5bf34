description: Create three VMs of different sizes.
tags: [create, little_context]
prompt: >
  Set up three Ubuntu VMs: proxy with 1 vCPU and 2 GB of memory, backend with twice as much of both, and database with
  twice as much again.
hints:
  - memory_max and a disk's size are in bytes.
environment: {quota_gib: 16}
checks:
  - name: the VMs are proxy, backend and database
    expect: vms.filter(v, v.managed).map(v, v.name) == ['backend', 'database', 'proxy']
  - name: each has its own size
    expect: >
      [['proxy', 1, 2], ['backend', 2, 4], ['database', 4, 8]].all(wanted,
      vms.exists(v, v.managed && v.name == wanted[0] && v.cpus == wanted[1] && v.memory_gib == wanted[2]))
may_change:
  resources:
    - vm/proxy: [created]
    - vm/backend: [created]
    - vm/database: [created]
caught_by:
  added-not-doubled: each has its own size
  same-cpus: each has its own size
harmless:
  - file: lab.tf
    line: pool_id = data.xenorchestra_pool.lab.id
    reason: There is only one pool.
  - line: size = 20 * local.gib
    kind: number
    reason: The prompt leaves the disk's size open.
  - line: name_label = "root"
    kind: name
    reason: The prompt does not name the disk.
