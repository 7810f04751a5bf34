description: Rename a VM and its key in the state, without replacing it.
tags: [update, detailed]
needs: c2_3
variables:
  name: name
prompt: |
  web-02 has a new job. Rename it to {{name}}, both on the hypervisor and in Terraform, where its address becomes
  xenorchestra_vm.web["{{name}}"]. No VM may be replaced or restarted, and nothing else may change.
hints:
  - A moved block can change the key of one instance.
environment: {quota_gib: 16}
checks:
  - name: the same three VMs remain, and none restarted
    expect: >
      size(vms.filter(v, v.managed)) == 3
      && before.vms.all(b, vms.exists(v, v.uuid == b.uuid && v.managed && v.started_at == b.started_at))
  - name: web-02 has the new name, and is otherwise the same
    expect: >
      before.vms.exists(b, b.name == 'web-02' && vms.exists(v, v.uuid == b.uuid && v.name == vars.name
      && v.cpus == b.cpus && v.memory_gib == b.memory_gib && v.disks == b.disks && v.networks == b.networks
      && v.tags == b.tags && v.description == b.description))
  - name: it has the new address
    expect: >
      resources.exists(r, r.address == 'xenorchestra_vm.web["' + vars.name + '"]' && r.values.name_label == vars.name)
  - name: the other two are untouched
    expect: vms.all(v, v.name == vars.name || !v.changed)
  - name: nothing else changes in the state
    expect: >
      plan.changes.all(c, c.address in ['xenorchestra_vm.web["web-02"]', 'xenorchestra_vm.web["' + vars.name + '"]'])
may_change:
  resources:
    - vm/web-02: [name]
caught_by:
  label-only: it has the new address
  replaced: the same three VMs remain, and none restarted
  others-rekeyed: nothing else changes in the state
