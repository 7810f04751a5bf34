description: Bring a VM that was made by hand under Terraform, without touching it.
tags: [detailed]
variables:
  legacy: name
  cpus: {integer: [1, 4]}
  memory: {integer: [2, 6]}
  renamed: name
prompt: |
  Somebody made the VM {{legacy}} by hand from the Ubuntu 22.04 template, and it now serves customers. Bring it under
  Terraform. It must not be replaced, restarted or changed.

  Its vCPU count is {{cpus}} and it has {{memory}} GB of memory. Its one disk, "root", is 60 GB on "Local storage", and its
  one card is on "Pool-wide network associated with eth0". It has no description and no tags.

  The code must state its name, CPUs, memory, disk and network, so that a plan would set out to undo a later change to
  any of them, and `ignore_changes` may name no part of them, nor its description, tags or power state. Bear in mind
  that the provider cannot read back how a VM was first created.
hints:
  - Use an import block. It leaves template and destroy_cloud_config_vdi_after_boot unset, and a change of either replaces the VM.
environment:
  quota_gib: 12
  allow: [ignore_changes]
  vms:
    - {name: "{{legacy}}", cpus: "{{cpus}}", memory_gib: "{{memory}}", disk_gib: 60, disk_name: root, reveal_id: true}
  # Memory goes up, since the data source reports the static maximum, which never comes down.
  later_drift:
    - {vm: "{{legacy}}", name: "{{renamed}}", cpus: 5, memory_gib: 7, disk_name: "{{renamed}}", disk_gib: 70,
      remove_cards: true}
checks:
  - name: Terraform manages that VM and no other
    expect: vms.filter(v, v.managed).map(v, v.uuid) == before.vms.map(b, b.uuid)
  - name: its settings are not ignored
    expect: >
      !sets.intersects(ignored_changes, ['all', 'name_label', 'cpus', 'memory_max', 'disk', 'network',
      'name_description', 'tags', 'power_state'])
  - name: a later change by hand would be undone
    expect: >
      after_drift.filter(r, r.type == 'xenorchestra_vm').map(r, [r.values.id, r.values.name_label, r.values.cpus,
      r.values.memory_max, r.values.disk.map(d, [d.name_label, d.size]), r.values.network.map(n, n.network_id)])
      == [[before.vms[0].uuid, vars.legacy, vars.cpus, vars.memory * 1073741824, [['root', 60 * 1073741824]],
      [networks.filter(n, n.name == 'Pool-wide network associated with eth0')[0].uuid]]]
caught_by:
  more-ignored: its settings are not ignored
  copies-the-vm: a later change by hand would be undone
  everything-ignored: its settings are not ignored
  ignored-behind-a-comment: its settings are not ignored
  replaced: Terraform manages that VM and no other
  twin: Terraform manages that VM and no other
  copies-the-name: a later change by hand would be undone
  copies-the-memory: a later change by hand would be undone
  disk-ignored: [its settings are not ignored, a later change by hand would be undone]
  card-ignored: [its settings are not ignored, a later change by hand would be undone]
harmless:
  - file: lab.tf
    line: pool_id = data.xenorchestra_pool.lab.id
    reason: There is only one pool.
