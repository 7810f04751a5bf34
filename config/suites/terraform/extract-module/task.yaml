description: Move repeated resources into a local module.
tags: [medium, refactoring, modules]
variables:
  project: name
  domain: word
  elsewhere: name
prompt: |
  This configuration is applied, and says everything twice. Extract one module, in `./modules/service`, that holds
  `terraform_data.server` and `terraform_data.dns`. Call it twice, as `module.api` and `module.web`.

  The apply must not create, change or destroy anything. The root module keeps its variable `domain` and its output
  `hostnames`, which go on working as they do now.
hints:
  - A moved block in the root module can point at an address within a module.
  - The port is a number. As a string it would be a change.
environment:
  start: applied
  scenarios:
    renamed: {from: applied, inputs: {domain: "{{elsewhere}}.Test"}}
    short: {inputs: {domain: x}}
    long: {inputs: {domain: a-1.b_2.C.d.e.f.example.co.uk.}}
checks:
  - name: the resources are in the module
    expect: >
      size(resources) == 4 && before.resources.all(old, resources.exists(r, r.values.id == old.values.id
      && r.address == 'module.' + old.name.replace('_', '.terraform_data.')))
  - name: both calls use one module
    expect: >
      configuration.modules.all(call, call.module != '' || call.source in ['./modules/service', './modules/service/'])
  - name: nothing is created, changed or destroyed
    expect: plan.created == 0 && plan.updated == 0 && plan.replaced == 0 && plan.deleted == 0
  - name: the domain still reaches the records
    expect: >
      outputs.hostnames == before.outputs.hostnames
      && scenarios.renamed.outputs.hostnames == {'api': 'api.' + vars.elsewhere + '.Test', 'web': 'web.' +
      vars.elsewhere + '.Test'}
      && scenarios.renamed.plan.changes.map(c, c.action) == ['update', 'update']
      && ['api', 'web'].all(name, scenarios.renamed.resources.exists(r,
      r.address == 'module.' + name + '.terraform_data.dns' && r.values.input.fqdn == name + '.' + vars.elsewhere +
      '.Test'))
  - name: the variable domain keeps its default
    expect: >
      configuration.variables.domain.default == vars.domain + '.internal'
  - name: a domain of any length is taken as it is
    expect: >
      {'short': 'x', 'long': 'a-1.b_2.C.d.e.f.example.co.uk.'}.all(run, domain, scenarios[run].outputs.hostnames ==
      {'api': 'api.' + domain, 'web': 'web.' + domain} && scenarios[run].resources.filter(r, r.name == 'dns').map(r,
      r.values.input.fqdn) == ['api.' + domain, 'web.' + domain])
may_change:
  resources:
    - terraform_data.*: [name]
caught_by:
  two-labels-only: a domain of any length is taken as it is
  hard-coded: the domain still reaches the records
  replaced: the resources are in the module
  swapped: the resources are in the module
