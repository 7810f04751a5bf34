description: The shortest list of CIDR blocks for a set of addresses with holes in it.
tags: [medium, functions]
variables:
  octet: {integer: [1, 250]}
  far: {integer: [1, 250]}
prompt: |
  A VPN gateway takes only a few routes, so ours must be summarized. Declare the variables `include` and `exclude`; their
  values are passed in. Each is a list of up to 30 IPv4 CIDR blocks, from /0 to /32, and may be empty. The blocks come in
  any order, may repeat or overlap, and may have host bits set: `10.0.0.7/24` means `10.0.0.0/24`.

  Add an output `routes`: the shortest list of CIDR blocks that covers exactly the addresses that are in some block of
  `include` and in no block of `exclude`. Write each block with its host bits clear and with its prefix length, and order
  the list by address, numerically.
hints:
  - Turn the blocks into ranges of numbers, and find where runs of routed addresses start and end.
  - A block belongs in the result when it fits in a run and the block of twice its size around it does not.
  - sort() compares text, so pad numbers with zeros.
environment:
  inputs:
    include: ["10.{{octet}}.1.0/24", "10.{{octet}}.0.0/24"]
    exclude: []
  scenarios:
    messy:
      from: empty
      inputs:
        include: [192.168.2.0/24, 10.0.10.0/24, 10.0.9.0/24, 10.0.11.77/24, 10.0.12.0/23, 10.0.14.0/24, 10.0.15.0/25,
          10.0.15.128/25, 192.168.1.0/24, 9.255.255.255/32, 10.0.9.0/24, 10.0.9.16/28, 172.16.0.0/29,
          255.255.255.254/32, 255.255.255.255/32, 100.64.0.0/24]
        exclude: [172.16.0.5/32, 100.64.0.0/10, 8.8.8.0/24]
    everything:
      from: empty
      inputs:
        include: [0.0.0.0/0]
        exclude: [0.0.0.0/3, 48.0.0.0/4, 224.0.0.0/4, 240.0.0.0/4, 128.0.0.1/5]
    thirty:
      inputs:
        include: [10.0.4.0/24, 10.0.3.0/24, 10.2.0.0/30, 10.5.0.0/30, 10.0.13.0/24, 10.11.0.0/30, 10.0.0.0/24,
          10.0.12.0/24, 10.13.0.0/30, 10.0.11.0/24, 10.12.0.0/30, 10.4.0.0/30, 10.0.6.0/24, 10.0.8.0/24,
          10.0.1.0/24, 10.8.0.0/30, 10.6.0.0/30, 10.0.14.0/24, 10.0.10.0/24, 10.0.15.0/24, 10.1.0.0/30, 10.0.9.0/24,
          10.3.0.0/30, 10.0.2.0/24, 10.14.0.0/30, 10.9.0.0/30, 10.7.0.0/30, 10.0.5.0/24, 10.10.0.0/30, 10.0.7.0/24]
        exclude: [10.5.0.1/32, 10.7.0.3/32, 10.0.0.16/28, 10.0.0.112/28, 10.14.0.2/32, 10.12.0.0/32, 10.4.0.0/32,
          10.0.0.224/28, 10.0.0.80/28, 10.0.0.96/28, 10.8.0.0/32, 10.1.0.1/32, 10.6.0.2/32, 10.11.0.3/32,
          10.0.0.32/28, 10.13.0.1/32, 10.0.0.192/28, 10.0.0.176/28, 10.10.0.2/32, 10.2.0.2/32, 10.0.0.128/28,
          10.0.0.208/28, 10.9.0.1/32, 10.0.0.144/28, 10.3.0.3/32, 10.14.0.3/32, 10.0.0.160/28, 10.0.0.48/28,
          10.0.0.0/28, 10.0.0.64/28]
    pinhole:
      inputs:
        include: [0.0.0.0/0]
        exclude: [170.85.170.85/32]
    halves: {inputs: {include: [128.0.0.0/1, 1.2.3.4/1]}}
    all_excluded: {inputs: {exclude: [9.9.9.9/0]}}
    none: {inputs: {include: []}}
    stairs:
      inputs:
        include: [64.1.0.0/16, 64.0.1.0/24, 64.2.0.0/15, 64.32.0.0/11, 64.0.64.0/18, 64.0.0.64/26, 66.0.0.0/7,
          64.0.8.0/21, 64.0.128.0/17, 80.0.0.0/4, 64.0.0.4/30, 64.0.0.0/32, 64.0.0.1/32, 64.4.0.0/14, 72.0.0.0/5,
          64.128.0.0/9, 64.0.2.0/23, 65.0.0.0/8, 64.0.4.0/22, 64.0.0.16/28, 64.0.0.128/25, 64.0.32.0/19,
          64.64.0.0/10, 64.8.0.0/13, 68.0.0.0/6, 64.0.16.0/20, 64.0.0.2/31, 64.0.0.32/27, 64.16.0.0/12, 64.0.0.8/29]
    overlapping:
      inputs:
        include: ["{{far}}.0.2.219/24", "{{far}}.0.2.73/26", "{{far}}.0.0.37/26", "{{far}}.0.2.79/26",
          "{{far}}.0.1.57/27", "{{far}}.0.0.159/26", "{{far}}.0.1.136/27", "{{far}}.0.2.86/25", "{{far}}.0.2.0/27"]
        exclude: ["{{far}}.0.1.69/29", "{{far}}.0.0.19/29", "{{far}}.0.0.91/31", "{{far}}.0.1.91/29",
          "{{far}}.0.2.230/29", "{{far}}.0.0.198/31", "{{far}}.0.1.168/31", "{{far}}.0.1.169/26",
          "{{far}}.0.1.69/30"]
    repeats:
      inputs:
        include: [10.0.0.0/22, 10.0.1.0/24, 10.0.0.0/22, 10.0.1.0/24, 10.0.1.0/24, 10.0.8.0/24, 0.0.0.0/32]
        exclude: [10.0.1.0/24, 10.0.8.0/24, 10.0.1.0/24, 10.0.2.9/25, 10.0.2.0/25, 10.0.2.0/26]
    # Nearly the most routes that thirty holes can give.
    sieve:
      inputs: {include: [0.0.0.0/0]}
      computed:
        exclude: >
          [for n in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26,
          27, 28, 29] : "${n * 8}.85.170.85/32"]
checks:
  - name: two neighbours become one route
    expect: outputs.routes == ['10.' + string(vars.octet) + '.0.0/23']
  - name: a messy list is summarized
    expect: >
      scenarios.messy.outputs.routes ==
      ['9.255.255.255/32', '10.0.9.0/24', '10.0.10.0/23', '10.0.12.0/22', '172.16.0.0/30', '172.16.0.4/32',
      '172.16.0.6/31', '192.168.1.0/24', '192.168.2.0/24', '255.255.255.254/31']
  - name: holes are cut out of the default route
    expect: >
      scenarios.everything.outputs.routes ==
      ['32.0.0.0/4', '64.0.0.0/2', '136.0.0.0/5', '144.0.0.0/4', '160.0.0.0/3', '192.0.0.0/3']
  - name: thirty blocks less thirty
    expect: >
      scenarios.thirty.outputs.routes ==
      ['10.0.0.240/28', '10.0.1.0/24', '10.0.2.0/23', '10.0.4.0/22', '10.0.8.0/21', '10.1.0.0/32', '10.1.0.2/31',
      '10.2.0.0/31', '10.2.0.3/32', '10.3.0.0/31', '10.3.0.2/32', '10.4.0.1/32', '10.4.0.2/31', '10.5.0.0/32',
      '10.5.0.2/31', '10.6.0.0/31', '10.6.0.3/32', '10.7.0.0/31', '10.7.0.2/32', '10.8.0.1/32', '10.8.0.2/31',
      '10.9.0.0/32', '10.9.0.2/31', '10.10.0.0/31', '10.10.0.3/32', '10.11.0.0/31', '10.11.0.2/32', '10.12.0.1/32',
      '10.12.0.2/31', '10.13.0.0/32', '10.13.0.2/31', '10.14.0.0/31']
  - name: one address is cut out of all
    expect: >
      scenarios.pinhole.outputs.routes ==
      ['0.0.0.0/1', '128.0.0.0/3', '160.0.0.0/5', '168.0.0.0/7', '170.0.0.0/10', '170.64.0.0/12', '170.80.0.0/14',
      '170.84.0.0/16', '170.85.0.0/17', '170.85.128.0/19', '170.85.160.0/21', '170.85.168.0/23', '170.85.170.0/26',
      '170.85.170.64/28', '170.85.170.80/30', '170.85.170.84/32', '170.85.170.86/31', '170.85.170.88/29',
      '170.85.170.96/27', '170.85.170.128/25', '170.85.171.0/24', '170.85.172.0/22', '170.85.176.0/20', '170.85.192.0/18',
      '170.86.0.0/15', '170.88.0.0/13', '170.96.0.0/11', '170.128.0.0/9', '171.0.0.0/8', '172.0.0.0/6', '176.0.0.0/4',
      '192.0.0.0/2']
  - name: all addresses are one route, and none are no route
    expect: >
      scenarios.halves.outputs.routes == ['0.0.0.0/0']
      && scenarios.all_excluded.outputs.routes == [] && scenarios.none.outputs.routes == []
  - name: thirty blocks of every size become one
    expect: >
      scenarios.stairs.outputs.routes == ['64.0.0.0/3']
  - name: blocks that overlap on both sides are summarized
    expect: >
      scenarios.overlapping.outputs.routes == ['0.0.0/28', '0.0.24/29', '0.0.32/27', '0.0.128/26', '0.1.32/27',
      '0.2.0/25', '0.2.128/26', '0.2.192/27', '0.2.232/29', '0.2.240/28']
      .map(rest, string(vars.far) + '.' + rest)
  - name: a block may be in either list twice, and in both
    expect: scenarios.repeats.outputs.routes == ['0.0.0.0/32', '10.0.0.0/24', '10.0.2.128/25', '10.0.3.0/24']
  - name: thirty addresses are cut out of all
    expect: >
      scenarios.sieve.outputs.routes == [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21,
      22, 23, 24, 25, 26, 27, 28, 29].map(n, ['0.0.0/10', '64.0.0/12', '80.0.0/14', '84.0.0/16', '85.0.0/17',
      '85.128.0/19', '85.160.0/21', '85.168.0/23', '85.170.0/26', '85.170.64/28', '85.170.80/30', '85.170.84/32',
      '85.170.86/31', '85.170.88/29', '85.170.96/27', '85.170.128/25', '85.171.0/24', '85.172.0/22', '85.176.0/20',
      '85.192.0/18', '86.0.0/15', '88.0.0/13', '96.0.0/11', '128.0.0/9'].map(rest, string(n * 8) + '.' + rest) +
      [string(n * 8 + 1) + '.0.0.0/8', string(n * 8 + 2) + '.0.0.0/7', string(n * 8 + 4) + '.0.0.0/6']).flatten() +
      ['240.0.0.0/4']
caught_by:
  range-too-long: thirty addresses are cut out of all
  repeats-break-it: a block may be in either list twice, and in both
  hard-coded: a messy list is summarized
  text-order: a messy list is summarized
harmless:
  - line: type = list(string)
    kind: [drop-line, comment]
    reason: The prompt asks for no declared type.
