description: Resize one VM of three, to a full specification.
tags: [update, detailed]
needs: c2_3
prompt: |
  Resize web-02 from 2 vCPUs and 4 GB of memory to 4 vCPUs and 6 GB.

  - Change it in place: it keeps its UUID, its disk and its network card. It may restart, and must end up running.
  - web-01 and web-03 keep their size, and must not restart.
hints:
  - The three VMs share one resource block, so its sizes must depend on the key.
checks:
  - name: the VMs are web-01 to web-03
    expect: vms.filter(v, v.managed).map(v, v.name) == ['web-01', 'web-02', 'web-03']
  - name: web-02 has 4 vCPUs and 6 GiB
    expect: vms.exists(v, v.managed && v.name == 'web-02' && v.cpus == 4 && v.memory_gib == 6)
  - name: each keeps its UUID, disk and card
    expect: >
      before.vms.all(b, vms.exists(v,
      v.uuid == b.uuid && v.managed && v.name == b.name && v.disks == b.disks && v.networks == b.networks))
  - name: the other two are untouched
    expect: vms.all(v, v.name == 'web-02' || !v.changed)
may_change:
  resources:
    - vm/web-02: [cpus, memory_*, started_at]
caught_by:
  all-resized: the other two are untouched
  replaced: each keeps its UUID, disk and card
