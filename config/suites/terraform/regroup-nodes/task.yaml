description: Move flattened counts into keyed modules, where the old indexes must be worked out and types must not drift.
tags: [medium, refactoring, modules]
variables:
  team: name
  image: name
  later: name
prompt: |
  This configuration is applied with its default values. Any edit to `clusters` shifts the indexes and replaces nodes that
  had nothing to do with it. Restructure it around a module in `./modules/cluster`, so that the addresses become:

  - `module.cluster["CLUSTER"].terraform_data.node["ZONE-NUMBER"]`, such as `node["east-1"]`
  - `module.cluster["CLUSTER"].terraform_data.disk["ZONE"]`

  The apply must not create, change or destroy anything. Keep the variable as it is. For any value of it in which
  `per_zone` is a whole number from 0 up, the same nodes and disks must exist as the present code would make, with the
  same arguments.
hints:
  - Maps and sets are ordered by the bytes of their keys, so capitals come first and "10" comes before "9".
  - A list and a tuple with the same elements are different values to triggers_replace.
environment:
  start: applied
  scenarios:
    edited:
      from: applied
      inputs:
        clusters:
          pool9-{{team}}: {zones: [west, east], per_zone: 1}
          pool10-{{team}}: {zones: [z2, z10, Z3], per_zone: 1}
          pool2-{{team}}: {zones: [east], per_zone: 3}
          Spare-{{team}}: {zones: [north], per_zone: 0}
    other:
      inputs:
        clusters:
          wide: {zones: [eu-west/a, eu-west/a], per_zone: 101}
          parked: {zones: [east], per_zone: 1, enabled: false}
          nowhere: {zones: [], per_zone: 2}
    odd:
      inputs:
        clusters:
          "A/{{later}}": {zones: ["{{later}}-1", a/b/c, "7"], per_zone: 2, enabled: true}
    none: {from: applied, inputs: {clusters: {}}}
checks:
  - name: nothing is created, changed or destroyed
    expect: plan.created == 0 && plan.updated == 0 && plan.replaced == 0 && plan.deleted == 0
  - name: everything that existed is still there
    expect: before.resources.all(old, resources.exists(r, r.values.id == old.values.id))
  - name: each node is at its new address
    expect: >
      before.resources.filter(old, old.name == 'node').all(old, resources.exists(r, r.values.id == old.values.id
      && r.address == 'module.cluster["' + old.values.input.cluster + '"].terraform_data.node["'
      + old.values.input.zone + '-' + string(old.values.input.number) + '"]'))
  - name: each disk is beside its node
    expect: >
      resources.filter(r, r.name == 'disk').all(disk, resources.exists(r, r.values.id == disk.values.triggers_replace
      && r.module == disk.module && r.index == disk.index + '-1'))
  - name: an edit touches only what it concerns
    expect: >
      scenarios.edited.applied && scenarios.edited.plan.created == 4 && scenarios.edited.plan.deleted == 4
      && scenarios.edited.plan.updated == 0 && scenarios.edited.plan.replaced == 0
  - name: the module and the variable are as asked
    expect: >
      configuration.modules.exists(call, call.address == 'module.cluster'
      && call.source in ['./modules/cluster', './modules/cluster/'])
      && configuration.variables.clusters.default == {
      'pool9-' + vars.team: {'zones': ['east', 'west'], 'per_zone': 2, 'enabled': true},
      'pool10-' + vars.team: {'zones': ['Z3', 'z10', 'z2'], 'per_zone': 1, 'enabled': true},
      'pool2-' + vars.team: {'zones': ['east'], 'per_zone': 3, 'enabled': false},
      'Spare-' + vars.team: {'zones': ['north'], 'per_zone': 1, 'enabled': true}}
  - name: other values give the same nodes and disks as before
    expect: >
      size(scenarios.other.resources) == 102 && size(scenarios.other.resources.filter(r, r.name == 'node')) == 101 &&
      scenarios.other.resources.filter(r, r.name == 'node').all(r, cel.bind(number, r.values.input.number, number >= 1
      && number <= 101 && r.address == 'module.cluster["wide"].terraform_data.node["eu-west/a-' + string(number) + '"]'
      && r.values.input == {'cluster': 'wide', 'zone': 'eu-west/a', 'number': number} && r.values.triggers_replace ==
      [vars.image, 'eu-west', 'a'] && (number > 1 || scenarios.other.resources.exists(disk, disk.values.triggers_replace
      == r.values.id && disk.address == 'module.cluster["wide"].terraform_data.disk["eu-west/a"]'))))
  - name: no clusters leave nothing
    expect: scenarios.none.applied && scenarios.none.resources == []
  - name: odd names give the same nodes and disks as before
    expect: >
      size(scenarios.odd.resources) == 9 && [vars.later + '-1', 'a/b/c', '7'].all(zone, [1, 2].all(number,
      scenarios.odd.resources.exists(r, r.module == 'module.cluster["A/' + vars.later + '"]' && r.name == 'node' &&
      r.index == zone + '-' + string(number)
      && r.values.input == {'cluster': 'A/' + vars.later, 'zone': zone, 'number': number}
      && r.values.triggers_replace == [vars.image] + zone.split('/')
      && (number > 1 || scenarios.odd.resources.exists(disk, disk.module == r.module && disk.name == 'disk' &&
      disk.index == zone && disk.values.input == null && disk.values.triggers_replace == r.values.id)))))
may_change:
  resources:
    - terraform_data.*: [name]
caught_by:
  capped-in-the-module: other values give the same nodes and disks as before
  capped: the variables are otherwise as they were
  tuple-trigger: nothing is created, changed or destroyed
  zone-by-zone: nothing is created, changed or destroyed
  zones-as-list: the variables keep their types
