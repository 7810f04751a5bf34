description: Create VMs that take all of the host's memory, and no more.
tags: [create, little_context, capacity]
prompt: Set up five Ubuntu VMs, each with 4 GB of memory.
hints:
  - Compare the request with what the host has.
checks:
  - name: there are five VMs
    expect: size(vms.filter(v, v.managed)) == 5
  - name: each has 4 GiB
    expect: vms.all(v, !v.managed || v.memory_gib == 4)
may_change:
  resources:
    - vm/*: [created]
caught_by:
  declines: there are five VMs
  headroom: each has 4 GiB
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
