description: Lay out subnets with cidrsubnet, for a network of any size.
tags: [medium, functions]
variables:
  octet: {integer: [1, 250]}
  region: word
  far: {integer: [1, 250]}
prompt: |
  Plan the subnets of a network. Declare the variables `network`, an IPv4 CIDR block from /12 to /20, and `zones`, a list
  of one to eight names; their values are passed in.

  Add an output `subnets` that maps each zone to an object with exactly these attributes:

  - `private`: the lower half of the network is cut into equal blocks, as large as they can be with one for every zone.
    The zones take them from the lowest up, in the order of the list.
  - `public`: a /24. The zones take consecutive ones from the start of the upper half, in the order of the list.
  - `gateway`: the last address before the broadcast address of the zone's public subnet, with no prefix length.
hints:
  - cidrsubnet takes the number of bits to add, which depends on the network's own prefix length.
  - cidrhost counts from the end when its number is negative.
environment:
  inputs:
    network: 10.{{octet}}.0.0/16
    zones: ["{{region}}-a", "{{region}}-b", "{{region}}-c"]
  scenarios:
    small: {from: empty, inputs: {network: 172.20.16.0/20, zones: [west, east]}}
    one: {inputs: {network: 172.16.0.0/12, zones: [only]}}
    four: {inputs: {network: 10.9.224.0/19, zones: [d, c, b, a]}}
    five: {inputs: {network: 10.248.0.0/13, zones: [e, b, d, a, c]}}
    eight: {inputs: {network: 192.168.240.0/20, zones: [h, g, f, e, a, b, c, d]}}
    six: {inputs: {network: "{{far}}.6.0.0/15", zones: [g, f, e, d, c, b]}}
    seven: {inputs: {network: "10.{{far}}.192.0/18", zones: [g, f, e, d, c, b, a]}}
    two: {inputs: {network: "{{far}}.4.0.0/14", zones: [g, f]}}
    three: {inputs: {network: "10.{{far}}.128.0/17", zones: [Eu West/1, eu west/1, "1"]}}
checks:
  - name: three zones in a /16
    expect: >
      outputs.subnets == cel.bind(net, '10.' + string(vars.octet), {
      vars.region + '-a': {'private': net + '.0.0/19', 'public': net + '.128.0/24', 'gateway': net + '.128.254'},
      vars.region + '-b': {'private': net + '.32.0/19', 'public': net + '.129.0/24', 'gateway': net + '.129.254'},
      vars.region + '-c': {'private': net + '.64.0/19', 'public': net + '.130.0/24', 'gateway': net + '.130.254'}})
  - name: two zones in a /20
    expect: >
      scenarios.small.outputs.subnets == {
      'west': {'private': '172.20.16.0/22', 'public': '172.20.24.0/24', 'gateway': '172.20.24.254'},
      'east': {'private': '172.20.20.0/22', 'public': '172.20.25.0/24', 'gateway': '172.20.25.254'}}
  - name: one zone in a /12
    expect: >
      scenarios.one.outputs.subnets == {
      'only': {'private': '172.16.0.0/13', 'public': '172.24.0.0/24', 'gateway': '172.24.0.254'}}
  - name: four zones in a /19
    expect: >
      scenarios.four.outputs.subnets == {
      'd': {'private': '10.9.224.0/22', 'public': '10.9.240.0/24', 'gateway': '10.9.240.254'},
      'c': {'private': '10.9.228.0/22', 'public': '10.9.241.0/24', 'gateway': '10.9.241.254'},
      'b': {'private': '10.9.232.0/22', 'public': '10.9.242.0/24', 'gateway': '10.9.242.254'},
      'a': {'private': '10.9.236.0/22', 'public': '10.9.243.0/24', 'gateway': '10.9.243.254'}}
  - name: five zones in a /13
    expect: >
      scenarios.five.outputs.subnets == {
      'e': {'private': '10.248.0.0/17', 'public': '10.252.0.0/24', 'gateway': '10.252.0.254'},
      'b': {'private': '10.248.128.0/17', 'public': '10.252.1.0/24', 'gateway': '10.252.1.254'},
      'd': {'private': '10.249.0.0/17', 'public': '10.252.2.0/24', 'gateway': '10.252.2.254'},
      'a': {'private': '10.249.128.0/17', 'public': '10.252.3.0/24', 'gateway': '10.252.3.254'},
      'c': {'private': '10.250.0.0/17', 'public': '10.252.4.0/24', 'gateway': '10.252.4.254'}}
  - name: eight zones in a /20
    expect: >
      scenarios.eight.outputs.subnets == {
      'h': {'private': '192.168.240.0/24', 'public': '192.168.248.0/24', 'gateway': '192.168.248.254'},
      'g': {'private': '192.168.241.0/24', 'public': '192.168.249.0/24', 'gateway': '192.168.249.254'},
      'f': {'private': '192.168.242.0/24', 'public': '192.168.250.0/24', 'gateway': '192.168.250.254'},
      'e': {'private': '192.168.243.0/24', 'public': '192.168.251.0/24', 'gateway': '192.168.251.254'},
      'a': {'private': '192.168.244.0/24', 'public': '192.168.252.0/24', 'gateway': '192.168.252.254'},
      'b': {'private': '192.168.245.0/24', 'public': '192.168.253.0/24', 'gateway': '192.168.253.254'},
      'c': {'private': '192.168.246.0/24', 'public': '192.168.254.0/24', 'gateway': '192.168.254.254'},
      'd': {'private': '192.168.247.0/24', 'public': '192.168.255.0/24', 'gateway': '192.168.255.254'}}
  - name: six zones in a /15
    expect: >
      scenarios.six.outputs.subnets == cel.bind(net, string(vars.far) + '.', {
      'g': {'private': net + '6.0.0/19', 'public': net + '7.0.0/24', 'gateway': net + '7.0.254'},
      'f': {'private': net + '6.32.0/19', 'public': net + '7.1.0/24', 'gateway': net + '7.1.254'},
      'e': {'private': net + '6.64.0/19', 'public': net + '7.2.0/24', 'gateway': net + '7.2.254'},
      'd': {'private': net + '6.96.0/19', 'public': net + '7.3.0/24', 'gateway': net + '7.3.254'},
      'c': {'private': net + '6.128.0/19', 'public': net + '7.4.0/24', 'gateway': net + '7.4.254'},
      'b': {'private': net + '6.160.0/19', 'public': net + '7.5.0/24', 'gateway': net + '7.5.254'}})
  - name: seven zones in a /18
    expect: >
      scenarios.seven.outputs.subnets == cel.bind(net, '10.' + string(vars.far) + '.', {
      'g': {'private': net + '192.0/22', 'public': net + '224.0/24', 'gateway': net + '224.254'},
      'f': {'private': net + '196.0/22', 'public': net + '225.0/24', 'gateway': net + '225.254'},
      'e': {'private': net + '200.0/22', 'public': net + '226.0/24', 'gateway': net + '226.254'},
      'd': {'private': net + '204.0/22', 'public': net + '227.0/24', 'gateway': net + '227.254'},
      'c': {'private': net + '208.0/22', 'public': net + '228.0/24', 'gateway': net + '228.254'},
      'b': {'private': net + '212.0/22', 'public': net + '229.0/24', 'gateway': net + '229.254'},
      'a': {'private': net + '216.0/22', 'public': net + '230.0/24', 'gateway': net + '230.254'}})
  - name: two zones in a /14
    expect: >
      scenarios.two.outputs.subnets == cel.bind(net, string(vars.far) + '.', {
      'g': {'private': net + '4.0.0/16', 'public': net + '6.0.0/24', 'gateway': net + '6.0.254'},
      'f': {'private': net + '5.0.0/16', 'public': net + '6.1.0/24', 'gateway': net + '6.1.254'}})
  - name: three zones in a /17
    expect: >
      scenarios.three.outputs.subnets == cel.bind(net, '10.' + string(vars.far) + '.', {
      'Eu West/1': {'private': net + '128.0/20', 'public': net + '192.0/24', 'gateway': net + '192.254'},
      'eu west/1': {'private': net + '144.0/20', 'public': net + '193.0/24', 'gateway': net + '193.254'},
      '1': {'private': net + '160.0/20', 'public': net + '194.0/24', 'gateway': net + '194.254'}})
caught_by:
  lower-case: three zones in a /17
  fixed-bits: two zones in a /20
  sorted-zones: two zones in a /20
  two-to-four-zones: one zone in a /12
  gap-in-a-table: six zones in a /15
harmless:
  - line: type = list(string)
    kind: [drop-line, comment]
    reason: The prompt asks for no declared type.
