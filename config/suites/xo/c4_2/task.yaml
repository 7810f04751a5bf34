description: Add a fourth VM beside three that must not change.
tags: [create, little_context, incremental]
needs: c2_3
prompt: We need one more Ubuntu VM, web-04, with 2 vCPUs and 4 GB of memory. Do not disturb the three that we have.
hints:
  - A resource that changes its address is destroyed and made again.
checks:
  - name: the VMs are web-01 to web-04
    expect: vms.filter(v, v.managed).map(v, v.name) == ['web-01', 'web-02', 'web-03', 'web-04']
  - name: web-04 has 2 vCPUs and 4 GiB
    expect: vms.exists(v, v.managed && v.name == 'web-04' && v.cpus == 2 && v.memory_gib == 4)
  - name: the first three are untouched
    expect: before.vms.all(b, vms.exists(v, v.uuid == b.uuid && v.managed && !v.changed))
may_change:
  resources:
    - vm/web-04: [created]
caught_by:
  others-destroyed: the VMs are web-01 to web-04
  others-retagged: the first three are untouched
