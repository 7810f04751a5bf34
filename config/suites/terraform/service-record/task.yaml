description: Variables, one resource and an output, from an empty folder.
tags: [easy]
variables:
  service: name
  zone: word
  port: {integer: [8000, 8999]}
  other: name
prompt: |
  Register a service. Declare the variables `service` (a string) and `port` (a number); their values are passed in, and
  are used as they are.

  Create one resource, `terraform_data.service`, whose `input` is an object with exactly two attributes: `name`, the
  service's name, and `port`, its port as a number.

  Add an output `url` of the form `https://SERVICE.{{zone}}.internal:PORT`.
hints:
  - terraform_data is built in, and needs no provider block.
environment:
  inputs: {service: "{{service}}", port: "{{port}}"}
  scenarios:
    other: {from: empty, inputs: {service: "{{other}}", port: 443}}
    plain: {inputs: {service: "Old_{{other}}.V2", port: 80}}
    lowest: {inputs: {service: a, port: 1}}
    highest: {inputs: {service: "7", port: 65535}}
    long:
      computed:
        service: '" A/%20+?#é@:%{for n in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]}${n}abcdefghijklmnopqrstuvwxyz--%{endfor}. "'
checks:
  - name: the service is registered
    expect: >
      resources.map(r, r.address) == ['terraform_data.service']
      && resources[0].values.input == {'name': vars.service, 'port': vars.port}
  - name: the URL is right
    expect: outputs.url == 'https://' + vars.service + '.' + vars.zone + '.internal:' + string(vars.port)
  - name: both follow the variables
    expect: >
      scenarios.other.outputs.url == 'https://' + vars.other + '.' + vars.zone + '.internal:443'
      && scenarios.other.resources[0].values.input == {'name': vars.other, 'port': 443}
  - name: the variables have their types
    expect: variable_types.service == 'string' && variable_types.port == 'number'
  - name: an odd name and port are taken as they are
    expect: >
      cel.bind(name, 'Old_' + vars.other + '.V2', scenarios.plain.resources[0].values.input == {'name': name,
      'port': 80}
      && scenarios.plain.outputs.url == 'https://' + name + '.' + vars.zone + '.internal:80')
  - name: the lowest and the highest port are taken
    expect: >
      scenarios.lowest.outputs.url == 'https://a.' + vars.zone + '.internal:1'
      && scenarios.lowest.resources[0].values.input == {'name': 'a', 'port': 1}
      && scenarios.highest.outputs.url == 'https://7.' + vars.zone + '.internal:65535'
      && scenarios.highest.resources[0].values.input == {'name': '7', 'port': 65535}
  - name: a long name with any characters is taken as it is
    expect: >
      cel.bind(name, ' A/%20+?#é@:' + '0123456789'.split('').map(n, n + 'abcdefghijklmnopqrstuvwxyz--').join() + '. ',
      scenarios.long.resources[0].values.input.name == name && scenarios.long.outputs.url == 'https://' + name + '.' +
      vars.zone + '.internal:' + string(vars.port))
may_change:
  resources:
    - terraform_data.service: [created]
caught_by:
  name-cut-short: a long name with any characters is taken as it is
  four-digits: the lowest and the highest port are taken
  fixed-port: the URL is right
  hard-coded: both follow the variables
  lower-case: an odd name and port are taken as they are
  frozen: no change is ignored without need
