description: Undo two changes that were made by hand, and keep a third.
tags: [update, detailed]
needs: c2_3
variables:
  memory: {integer: [5, 8]}
  ticket: word
prompt: |
  During an outage, people worked on the web VMs by hand:

  - web-01 was cut down to 1 vCPU.
  - web-02 was deleted.
  - web-03 was raised to {{memory}} GB of memory and given the tag "{{ticket}}".

  What was done to web-03 is to stay, so write it into the code; web-03 must not restart. Put the other two back as the
  code describes them, and do not replace web-01. Do not use ignore_changes.
hints:
  - An apply undoes whatever the code does not say, tags included.
environment:
  drift:
    - {vm: web-01, cpus: 1}
    - {vm: web-02, delete: true}
    - {vm: web-03, memory_gib: "{{memory}}", tags: ["{{ticket}}"]}
  # Memory goes up, since the data source reports the static maximum, which never comes down.
  later_drift:
    - {vm: web-01, cpus: 3}
    - {vm: web-03, memory_gib: 9, tags: [later]}
checks:
  - name: the VMs are web-01 to web-03
    expect: vms.filter(v, v.managed).map(v, v.name) == ['web-01', 'web-02', 'web-03']
  - name: web-01 and web-02 are as the code had them
    expect: >
      vms.all(v, !v.managed || v.name == 'web-03' ||
      (v.cpus == 2 && v.memory_gib == 4 && v.tags == [] && v.description == ''
      && v.disks.map(d, [d.name, d.size_gib, d.storage]) == [['root', 50.0, 'Local storage']]
      && v.networks.map(n, n.name) == ['Pool-wide network associated with eth0']
      && before.vms.exists(b, b.name == 'web-01' && v.disks[0].description == b.disks[0].description
      && ['auto_poweron', 'firmware', 'high_availability', 'blocked_operations', 'advanced'].all(key, v[key] == b[key]))))
  - name: web-01 keeps its UUID and its disk
    expect: >
      vms.exists(v, v.name == 'web-01' && v.managed && !v.created
      && before.vms.exists(b, b.uuid == v.uuid && b.disks.map(d, d.uuid) == v.disks.map(d, d.uuid)))
  - name: web-03 is untouched
    expect: vms.exists(v, v.name == 'web-03' && v.managed && !v.created && !v.changed)
  - name: the code states the sizes and the tag
    expect: >
      sets.equivalent(after_drift.filter(r, r.type == 'xenorchestra_vm').map(r, [r.values.name_label, r.values.cpus,
      r.values.memory_max / 1073741824, r.values.tags == null ? [] : r.values.tags]),
      [['web-01', 2, 4, []], ['web-02', 2, 4, []], ['web-03', 2, vars.memory, [vars.ticket]]])
may_change:
  resources:
    - vm/web-01: [cpus, started_at]
    - vm/web-02: [created]
caught_by:
  ignored: no change is ignored without need
  tag-lost: web-03 is untouched
  copies-the-memory: the code states the sizes and the tag
  other-firmware: web-01 and web-02 are as the code had them
