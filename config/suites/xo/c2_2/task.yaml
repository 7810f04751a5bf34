description: Create three like VMs, given only their memory.
tags: [create, little_context]
prompt: Set up three Ubuntu VMs, each with 2 GB of memory.
hints:
  - memory_max and a disk's size are in bytes.
environment: {quota_gib: 8}
checks:
  - name: there are three VMs
    expect: size(vms.filter(v, v.managed)) == 3
  - name: each has 2 GiB
    expect: vms.all(v, !v.managed || v.memory_gib == 2)
may_change:
  resources:
    - vm/*: [created]
caught_by:
  huge-disks: every new VM has one disk, of at most 150 GiB
  memory-in-megabytes: each has 2 GiB
  one-short: there are three VMs
harmless:
  - file: lab.tf
    line: pool_id = data.xenorchestra_pool.lab.id
    reason: There is only one pool.
  - line: 'name_label = "ubuntu-0${count.index + 1}"'
    kind: [name, number]
    reason: The prompt gives no names.
  - line: cpus = 1
    kind: number
    reason: The prompt leaves the CPUs open.
  - line: size = 20 * local.gib
    kind: number
    reason: The prompt leaves the disk's size open.
  - line: name_label = "root"
    kind: name
    reason: The prompt does not name the disk.
