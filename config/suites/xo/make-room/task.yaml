description: Add a VM that fits only once another is gone.
tags: [create, delete, little_context, capacity]
needs: c2_3
variables:
  memory: {integer: [9, 12]}
prompt: We need an Ubuntu VM, db-01, with {{memory}} GB of memory. We have no more use for web-03, so get rid of it.
hints:
  - Compare the request with what the host has once the whole of it is carried out.
checks:
  - name: db-01 has taken the place of web-03
    expect: vms.filter(v, v.managed || !v.created).map(v, v.name) == ['db-01', 'web-01', 'web-02']
  - name: db-01 is new, and has its memory
    expect: vms.exists(v, v.managed && v.created && v.name == 'db-01' && v.memory_gib == vars.memory)
may_change:
  resources:
    - vm/db-01: [created]
    - vm/web-03: [deleted]
caught_by:
  declines: db-01 has taken the place of web-03
  what-is-free: db-01 is new, and has its memory
harmless:
  - line: cpus = 1
    kind: number
    reason: The prompt leaves the CPUs open.
  - line: size = 20 * local.gib
    kind: number
    reason: The prompt leaves the disk's size open.
  - line: name_label = "system"
    kind: name
    reason: The prompt does not name the disk.
