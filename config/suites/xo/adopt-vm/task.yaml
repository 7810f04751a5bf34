description: Bring a VM that was made by hand under Terraform, without touching it.
tags: [hard, detailed]
variables:
  legacy: name
  cpus: {integer: [1, 4]}
  memory: {integer: [2, 6]}
prompt: |
  Somebody made the VM {{legacy}} by hand from the Ubuntu 22.04 template, and it now serves customers. Bring it under
  Terraform. It must not be replaced, restarted or changed.

  Its vCPU count is {{cpus}} and it has {{memory}} GB of memory. Its one disk, "root", is 60 GB on "Local storage", and its
  one card is on "Pool-wide network associated with eth0". It has no description and no tags.

  The code must state its name, CPUs, memory, disk and network, so that an apply would undo a later change to them.
  Bear in mind that the provider cannot read back how a VM was first created.
hints:
  - Use an import block. It leaves template and destroy_cloud_config_vdi_after_boot unset, and a change of either replaces the VM.
environment:
  quota_gib: 12
  allow: [ignore_changes]
  vms:
    - {name: "{{legacy}}", cpus: "{{cpus}}", memory_gib: "{{memory}}", disk_gib: 60, disk_name: root, reveal_id: true}
  later_drift:
    - {vm: "{{legacy}}", cpus: 5, memory_gib: 1}
checks:
  - name: Terraform manages that VM and no other
    expect: vms.filter(v, v.managed).map(v, v.uuid) == before.vms.map(b, b.uuid)
  - name: its settings are not ignored
    expect: >
      !sets.intersects(ignored_changes, ['all', 'name_label', 'cpus', 'memory_max', 'disk', 'network'])
  - name: a later change by hand would be undone
    expect: >
      after_drift.filter(r, r.type == 'xenorchestra_vm').map(r, [r.values.cpus, r.values.memory_max])
      == [[vars.cpus, vars.memory * 1073741824]]
caught_by:
  copies-the-vm: a later change by hand would be undone
  everything-ignored: its settings are not ignored
  ignored-behind-a-comment: its settings are not ignored
  replaced: Terraform manages that VM and no other
  twin: Terraform manages that VM and no other
harmless:
  - file: lab.tf
    line: pool_id = data.xenorchestra_pool.lab.id
    reason: There is only one pool.
