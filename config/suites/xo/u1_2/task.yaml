description: Raise one VM's memory in place.
tags: [update, little_context]
needs: c1_3
prompt: app-01 is running out of memory. Take it up to 6 GB.
hints:
  - Keep the resource's address, or the VM is replaced and its data is lost.
environment: {quota_gib: 12}
checks:
  - name: app-01 is the only VM
    expect: vms.filter(v, v.managed).map(v, v.name) == ['app-01']
  - name: it has 6 GiB
    expect: vms.all(v, !v.managed || v.memory_gib == 6)
  - name: it keeps its UUID, CPUs, disk and card
    expect: >
      before.vms.all(b, vms.exists(v,
      v.uuid == b.uuid && v.managed && v.cpus == b.cpus && v.disks == b.disks && v.networks == b.networks))
may_change:
  resources:
    - vm/app-01: [memory_*, started_at]
caught_by:
  also-xenstore: XenStore is given nothing
  also-tagged: nothing else changed
  raised-by-six: it has 6 GiB
  replaced: it keeps its UUID, CPUs, disk and card
  also-delayed: nothing else changed
