description: Reject bad values with validation blocks, and accept every good one.
tags: [medium]
variables:
  name: name
  highest: {integer: [40000, 49999]}
  any_port: {integer: [10000, 39999]}
  too_high: {integer: [50000, 65535]}
prompt: |
  Add validation blocks to the variable `listeners`, and leave its type and the resource as they are. Reject a value, with
  the error message of such a block, when:

  - a port is not a whole number from 1 to {{highest}}, both included;
  - two listeners have the same port; or
  - a listener on port 443 has no certificate, or an empty one.

  Accept every other list of listeners. No list, listener or port is ever null.
hints:
  - Write one validation block for each rule.
  - The type number also takes 80.5, and an optional attribute that is left out is null.
environment:
  start: files
  inputs:
    listeners:
      - {name: "{{name}}", port: 1}
      - {name: "{{name}}", port: "{{highest}}", certificate: ""}
      - {name: secure, port: 443, certificate: "{{name}}.pem"}
  scenarios:
    zero: {inputs: {listeners: [{name: a, port: 0}]}}
    negative: {inputs: {listeners: [{name: b, port: 80}, {name: a, port: -1}, {name: c, port: 81}]}}
    high: {computed: {listeners: '[{name = "a", port = 80}, {name = "b", port = {{highest}} + 1}]'}}
    fraction: {inputs: {listeners: [{name: a, port: 80.5}]}}
    shared: {inputs: {listeners: [{name: a, port: 80}, {name: b, port: 81}, {name: c, port: 80}]}}
    no_certificate: {inputs: {listeners: [{name: a, port: 80, certificate: a.pem}, {name: b, port: 443}]}}
    empty_certificate: {inputs: {listeners: [{name: a, port: 443, certificate: ""}]}}
    none: {inputs: {listeners: []}}
    unusual:
      inputs:
        listeners:
          - {name: "", port: "444", certificate: " ", unknown: 1}
          - {name: b, port: 443, certificate: " "}
          - {name: c, port: 442}
          - {name: d, port: 8443}
    far_too_high: {inputs: {listeners: [{name: a, port: "{{too_high}}"}, {name: b, port: 80}]}}
    small_fraction: {computed: {listeners: '[{name = "a", port = 80}, {name = "b", port = {{any_port}} + 0.001}]'}}
    shared_by_neighbours:
      inputs: {listeners: [{name: a, port: "{{any_port}}"}, {name: a, port: "{{any_port}}", certificate: a.pem}]}
    secure_first: {inputs: {listeners: [{name: a, port: 443}, {name: b, port: 80, certificate: b.pem}]}}
    many:
      computed:
        listeners: >
          [for port in [{{any_port}}, {{highest}} - 1, 2, 21, 22, 23, 25, 53, 80, 81, 110, 143, 389, 445, 465, 587, 636, 993,
          1023, 1024, 3306, 3389, 4430, 5432, 6379, 8000, 8080, 9000, 9443] : {name = "a", port = port}]
    twins: {inputs: {listeners: [{name: a, port: 443, certificate: a.pem}, {name: a, port: 443, certificate: a.pem}]}}
    no_port_at_all: {inputs: {listeners: [{name: a, port: 65616, certificate: a.pem}]}}
    hundred:
      computed:
        listeners: >
          [for n in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26,
          27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51, 52, 53,
          54, 55, 56, 57, 58, 59, 60, 61, 62, 63, 64, 65, 66, 67, 68, 69, 70, 71, 72, 73, 74, 75, 76, 77, 78, 79, 80,
          81, 82, 83, 84, 85, 86, 87, 88, 89, 90, 91, 92, 93, 94, 95, 96, 97, 98, 99, 100] : {name = "l${n}", port = 443
          + n * 390, certificate = "all.pem"}]
checks:
  - name: a good value is accepted
    expect: >
      resources.map(r, r.address) == ['terraform_data.balancer'] && resources[0].values.triggers_replace == null
      && resources[0].values.input == [{'name': vars.name, 'port': 1, 'certificate': null},
      {'name': vars.name, 'port': vars.highest, 'certificate': ''},
      {'name': 'secure', 'port': 443, 'certificate': vars.name + '.pem'}]
  - name: bad ports are rejected
    expect: >
      scenarios.zero.error.contains('Invalid value for variable')
      && scenarios.negative.error.contains('Invalid value for variable')
      && scenarios.high.error.contains('Invalid value for variable')
      && scenarios.far_too_high.error.contains('Invalid value for variable')
      && scenarios.no_port_at_all.error.contains('Invalid value for variable')
      && scenarios.fraction.error.contains('Invalid value for variable')
      && scenarios.small_fraction.error.contains('Invalid value for variable')
  - name: a shared port is rejected
    expect: >
      scenarios.shared.error.contains('Invalid value for variable')
      && scenarios.twins.error.contains('Invalid value for variable')
      && scenarios.shared_by_neighbours.error.contains('Invalid value for variable')
  - name: a missing certificate is rejected
    expect: >
      scenarios.no_certificate.error.contains('Invalid value for variable')
      && scenarios.empty_certificate.error.contains('Invalid value for variable')
      && scenarios.secure_first.error.contains('Invalid value for variable')
  - name: unusual values are accepted
    expect: >
      scenarios.none.applied && scenarios.unusual.applied && scenarios.many.applied
      && size(scenarios.many.resources[0].values.input) == 29
      && scenarios.unusual.resources[0].values.input[0] == {'name': '', 'port': 444, 'certificate': ' '}
  - name: the variable still has no default
    expect: configuration.variables.listeners.default == null
  - name: a long list is accepted
    expect: >
      scenarios.hundred.resources[0].values.input.map(l, l.port).transformList(n, port, port - n * 390).distinct() ==
      [443] && size(scenarios.hundred.resources[0].values.input) == 101
  - name: the resource is as it was
    expect: >
      declarations['resource.terraform_data.balancer'] == before.declarations['resource.terraform_data.balancer']
may_change:
  resources:
    - terraform_data.balancer: [created]
caught_by:
  resource-edited: the resource is as it was
  twins-accepted: a shared port is rejected
  distinct-listeners: a shared port is rejected
  empty-certificate: a missing certificate is rejected
  fractions: bad ports are rejected
  one-too-high: bad ports are rejected
  ssh-refused: unusual values are accepted
  halves-only: bad ports are rejected
