description: Fold two module calls into one with for_each, and add a third instance.
tags: [medium, refactoring, modules]
needs: extract-module
variables:
  service: name
  later: name
  later_port: {integer: [10000, 60000]}
prompt: |
  This configuration is applied. Replace `module.api` and `module.web` with one call of the same module,
  `module.service`, and leave the module's files as they are. The call has an instance for each entry of a new variable
  `services`, a map from a service's name to its port as a number. Any name is taken as it is. The variable's default
  holds the two present services, and a new one, `{{service}}`, on port 9000.

  The apply creates the new service's two resources, and must not change or destroy anything. The output `hostnames`
  maps the name of every service to its host name. The variable `domain` goes on working as it does now.
hints:
  - One moved block can move a whole module call to an instance of another.
environment:
  start: applied
  scenarios:
    edited: {from: applied, inputs: {domain: example.test, services: {api: 8081, "{{later}}": "{{later_port}}"}}}
    none: {from: applied, inputs: {services: {}}}
    odd: {inputs: {domain: a.b_2.Example.TEST., services: {Old_Shop.V2: 1, old_shop.v2: 65535}}}
checks:
  - name: only the new service is created
    expect: plan.created == 2 && plan.updated == 0 && plan.replaced == 0 && plan.deleted == 0
  - name: everything that existed is still there
    expect: before.resources.all(old, resources.exists(r, r.values.id == old.values.id))
  - name: each service is an instance of the module
    expect: >
      {'api': 8080, 'web': 443, vars.service: 9000}.all(name, port,
      outputs.hostnames[name] == name + '.' + vars.domain + '.internal'
      && resources.exists(r, r.address == 'module.service["' + name + '"].terraform_data.server'
      && r.values.input == {'name': vars.project + '-' + name, 'port': port}))
  - name: the services follow the variable
    expect: >
      scenarios.edited.outputs.hostnames == {'api': 'api.example.test', vars.later: vars.later + '.example.test'}
      && scenarios.edited.plan.created == 2 && scenarios.edited.plan.deleted == 4 && scenarios.edited.plan.replaced == 0
      && {'api': 8081, vars.later: vars.later_port}.all(name, port, scenarios.edited.resources.exists(server,
      server.address == 'module.service["' + name + '"].terraform_data.server'
      && server.values.input == {'name': vars.project + '-' + name, 'port': port}
      && scenarios.edited.resources.exists(dns, dns.module == server.module && dns.name == 'dns'
      && dns.values.input == {'fqdn': name + '.example.test', 'server_id': server.values.id})))
  - name: the default holds the three services
    expect: >
      configuration.variables.services.default == {'api': 8080, 'web': 443, vars.service: 9000}
      && size(outputs.hostnames) == 3
  - name: an empty map leaves no service
    expect: scenarios.none.applied && scenarios.none.resources == [] && scenarios.none.outputs.hostnames == {}
  - name: the same module is called
    expect: >
      configuration.modules.map(call, call.source) in [['./modules/service'], ['./modules/service/']]
  - name: the variable domain keeps its default
    expect: >
      configuration.variables.domain.default == vars.domain + '.internal'
  - name: odd names and ports are taken as they are
    expect: >
      size(scenarios.odd.outputs.hostnames) == 2 && {'Old_Shop.V2': 1, 'old_shop.v2': 65535}.all(name, port,
      scenarios.odd.outputs.hostnames[name] == name + '.a.b_2.Example.TEST.'
      && scenarios.odd.resources.filter(r, r.module == 'module.service["' + name + '"]').all(r, r.name == 'dns'
      ? r.values.input.fqdn == name + '.a.b_2.Example.TEST.'
      : r.values.input == {'name': vars.project + '-' + name, 'port': port}))
may_change:
  files: [./moved.tf]
  resources:
    - module.api.*: [name]
    - module.web.*: [name]
    - 'module.service["{{service}}"].*': [created]
caught_by:
  lower-case: odd names and ports are taken as they are
  fixed-ports: the services follow the variable
  hard-coded: the services follow the variable
  replaced: only the new service is created
  module-edited: nothing else changed
harmless:
  - file: moved.tf
    kind: bystander
    reason: The earlier task has applied these moves already.
  - line: type = map(number)
    kind: [drop-line, comment]
    reason: The prompt asks for no declared type.
