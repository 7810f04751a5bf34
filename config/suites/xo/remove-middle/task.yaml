description: Delete the middle VM of a counted set.
tags: [delete, little_context]
variables:
  cluster: word
prompt: >
  {{cluster}}-3 is corrupt. Delete it for good. Each of the other four holds data of its own, so they must stay exactly as
  they are.
hints:
  - With count, the instances after a gap move down by one. Moved blocks can give them keys instead.
environment: {start: applied, quota_gib: 16}
checks:
  - name: the third VM is gone, and nothing takes its place
    expect: >
      vms.filter(v, v.managed || !v.created).map(v, v.name) == ['1', '2', '4', '5'].map(n, vars.cluster + '-' + n)
  - name: the other four are untouched
    expect: >
      before.vms.all(b, b.name == vars.cluster + '-3' || vms.exists(v, v.uuid == b.uuid && v.managed && !v.changed))
may_change:
  resources:
    - vm/{{cluster}}-3: [deleted]
caught_by:
  replaced: the other four are untouched
  shifted: the other four are untouched
