description: Repair a cycle between two security groups.
tags: [medium, repair]
variables:
  stack: name
  port: {integer: [5000, 5999]}
  other_port: {integer: [10000, 60000]}
prompt: |
  These two security groups refer to each other, so Terraform reports a cycle. Repair it, and lose neither rule.

  Both groups keep their addresses, and their `input` keeps only its `name`. Each rule becomes a `terraform_data` instance
  of its own, under any name, whose `input` has exactly these attributes:

  - `group`: the id of the group that had the rule
  - `direction`: `ingress` or `egress`
  - `peer` and `port`: as they are now

  Create nothing else.
hints:
  - The rules depend on both groups, and the groups on nothing.
environment:
  start: files
  inputs: {database_port: "{{port}}"}
  scenarios:
    other: {from: empty, inputs: {database_port: "{{other_port}}"}}
    lowest: {from: applied, inputs: {database_port: 1}}
    highest: {inputs: {database_port: 65535}}
checks:
  - name: there are two groups and two rules
    expect: >
      size(resources) == 4 && ['app', 'database'].all(group, resources.exists(r,
      r.address == 'terraform_data.' + group + '_group' && r.values.input == {'name': vars.stack + '-' + group}))
  - name: the rules join the groups
    expect: >
      [['app', 'egress', 'database'], ['database', 'ingress', 'app']].all(rule, resources.exists(r, r.values.input == {
      'group': resources.filter(g, g.address == 'terraform_data.' + rule[0] + '_group')[0].values.id,
      'peer': resources.filter(g, g.address == 'terraform_data.' + rule[2] + '_group')[0].values.id,
      'direction': rule[1], 'port': vars.port}))
  - name: the port follows the variable
    expect: >
      scenarios.other.applied && size(scenarios.other.resources) == 4
      && size(scenarios.other.resources.filter(r, r.values.input.?port == optional.of(vars.other_port))) == 2
  - name: a new port reaches both rules, and leaves the groups alone
    expect: >
      size(scenarios.lowest.resources.filter(r, r.values.input.?port == optional.of(1))) == 2
      && size(scenarios.highest.resources.filter(r, r.values.input.?port == optional.of(65535))) == 2
      && scenarios.lowest.plan.changes.all(c, !(c.address in ['terraform_data.app_group', 'terraform_data.database_group']))
  - name: the variable still has no default
    expect: configuration.variables.database_port.default == null
may_change:
  resources:
    - "*terraform_data.*": [created]
caught_by:
  default-added: the variable still has no default
  peer-by-name: the rules join the groups
  rule-dropped: there are two groups and two rules
  untyped: the variables keep their types
