description: First-fit allocation around reserved ranges, in a language with no loop that carries state.
tags: [medium, functions]
variables:
  octet: {integer: [1, 250]}
  team: name
  far: {integer: [1, 250]}
prompt: |
  Allocate subnets in a network that is partly in use. Declare these variables; their values are passed in.

  - `network`: an IPv4 CIDR block from /20 to /24.
  - `reserved`: a list of IPv4 CIDR blocks of any size, which no subnet may overlap. It may be empty, and its blocks may
    overlap each other or lie outside the network.
  - `hosts`: a map from a subnet's name to the number of hosts that it must hold, from 1 to 251. It has up to 30 entries.

  Five addresses of every subnet are unusable. Each subnet gets the smallest block that holds its hosts, but never one
  smaller than a /28. Place the subnets one at a time: larger blocks first, and blocks of one size in alphabetical order of
  their names. Each takes the lowest properly aligned block in the network that overlaps neither a reserved block nor a
  subnet placed before it. A subnet that fits nowhere is passed over, and the rest are still placed.

  Add two outputs: `subnets`, a map from the name of each placed subnet to its CIDR block, and `unplaced`, an alphabetical
  list of the other names. Alphabetical order is the one that `sort` gives.
hints:
  - Turn addresses into numbers, so that overlap is a comparison.
  - There are only five block sizes. For each in turn, list the free blocks and hand them out in order.
environment:
  inputs:
    network: 10.{{octet}}.0.0/22
    reserved: []
    hosts: {"{{team}}": 200, office: 40}
  scenarios:
    gaps:
      from: empty
      inputs:
        network: 172.20.0.0/20
        reserved: [172.20.0.0/21, 172.20.8.64/27, 172.20.9.200/32, 172.20.11.0/25, 172.20.4.0/23, 192.168.0.0/24]
        hosts: {web: 251, api: 124, queue: 123, cache: 60, db: 59, auth: 28, mail: 27, dns: 11, vpn: 1, ntp: 12}
    crowded:
      from: empty
      inputs:
        network: 192.168.4.0/22
        reserved: [192.168.4.16/28, 192.168.5.0/24, 192.168.7.128/26]
        hosts: {a: 200, b: 250, c: 100, d: 100, e: 100, f: 50, g: 50, h: 50, i: 20, j: 20, k: 3, l: 3}
    thirty:
      inputs:
        network: 192.168.240.0/20
        reserved: [192.168.240.0/21, 192.168.248.0/22, 192.168.252.0/23, 192.168.254.15/32, 192.168.254.16/31]
        hosts: {aa: 1, ab: 2, ac: 3, ad: 4, ae: 5, af: 6, ag: 7, ah: 8, ai: 9, aj: 10, ba: 11, bb: 1, bc: 2, bd: 3,
          be: 4, bf: 5, bg: 6, bh: 7, bi: 8, bj: 9, ca: 10, cb: 11, cc: 1, cd: 2, ce: 3, cf: 4, cg: 5, ch: 6, ci: 7,
          cj: 8}
    smallest:
      inputs:
        network: 10.255.255.0/24
        reserved: [10.255.254.0/24, 11.0.0.0/8]
        hosts: {big: 251, also: 1}
    covered:
      inputs:
        network: 10.1.8.0/21
        reserved: [0.0.0.0/0]
        hosts: {only: 1}
    none:
      inputs:
        network: 10.1.2.0/23
        reserved: []
        hosts: {}
    scattered:
      inputs:
        network: 10.{{far}}.16.0/20
        reserved: ["10.{{far}}.23.136/29", "10.{{far}}.19.76/30", "10.{{far}}.31.80/28", "10.{{far}}.18.224/27",
          "10.{{far}}.16.160/30", "10.{{far}}.25.64/27", "10.{{far}}.23.26/32", "10.{{far}}.27.128/29",
          "10.{{far}}.21.128/27", "10.{{far}}.24.96/28", "10.{{far}}.16.208/29", "10.{{far}}.24.176/28",
          "10.{{far}}.21.64/29", "10.{{far}}.25.64/29", "10.{{far}}.18.198/32", "10.{{far}}.26.204/30",
          "10.{{far}}.23.240/28", "10.{{far}}.23.232/30", "10.{{far}}.24.224/27", "10.{{far}}.25.128/27"]
        hosts: {tu: 27, tg: 100, ta: 124, te: 27, tk: 251, tx: 60, qu: 20, qg: 40, qa: 40, qe: 100, qk: 27, qx: 40,
          zu: 59, zg: 12, za: 20, ze: 27, zk: 27, zx: 251, cu: 1, cg: 11, ca: 1, ce: 59, ck: 123, cx: 27, mu: 60,
          mg: 60, ma: 123, me: 59, mk: 124, mx: 28}
    alike:
      inputs:
        network: 10.7.6.0/23
        reserved: [10.7.6.0/32, 10.7.7.255/32, 10.7.6.0/32, 10.7.7.64/32]
        hosts:
          {web: 28, web-a: 59, weba: 40, Zoo: 30, web9: 50, web10: 50, z: 251, m: 100, a: 1, B: 11, b: 12, c: 27,
          c/d: 20, d: 2, e: 3}
    inside: {inputs: {network: 10.77.44.0/22, reserved: [10.64.0.0/11], hosts: {only: 1}}}
    # Only the last of these blocks lies in the network. The others differ from it in one of the first two numbers.
    beside:
      inputs: {network: 10.10.8.0/21, hosts: {a: 251, b: 251, c: 251, d: 251, e: 251, f: 251, g: 251, h: 251, i: 1}}
      computed:
        reserved: >
          [for n in [11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35,
          36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51, 52, 53, 54, 55, 56, 57, 58, 59, 60, 61, 62,
          63, 64, 65, 66, 67, 68, 69, 70, 71, 72, 73, 74, 75] : n == 75 ? "10.10.9.7/32" : n % 2 == 0 ? "10.${n}.8.0/21"
          : "${n}.10.8.0/21"]
checks:
  - name: an empty network is filled from the start
    expect: >
      outputs.subnets == {vars.team: '10.' + string(vars.octet) + '.0.0/24', 'office': '10.' + string(vars.octet) +
      '.1.0/26'}
      && outputs.unplaced == []
  - name: small subnets fill the gaps
    expect: >
      scenarios.gaps.outputs.unplaced == [] && scenarios.gaps.outputs.subnets ==
      {'api': '172.20.10.0/24', 'web': '172.20.12.0/24', 'cache': '172.20.8.128/25', 'queue': '172.20.9.0/25',
      'auth': '172.20.8.0/26', 'db': '172.20.9.128/26', 'mail': '172.20.8.96/27', 'ntp': '172.20.9.224/27',
      'dns': '172.20.9.208/28', 'vpn': '172.20.11.128/28'}
  - name: what does not fit is passed over
    expect: >
      scenarios.crowded.outputs.unplaced == ['b', 'e', 'h', 'j', 'l'] && scenarios.crowded.outputs.subnets ==
      {'a': '192.168.6.0/24', 'c': '192.168.4.128/25', 'd': '192.168.7.0/25', 'f': '192.168.4.64/26',
      'g': '192.168.7.192/26', 'i': '192.168.4.32/27', 'k': '192.168.4.0/28'}
  - name: thirty subnets reach the end of a /20
    expect: >
      scenarios.thirty.outputs.unplaced == [] && scenarios.thirty.outputs.subnets == {'aa': '192.168.254.32/28',
      'ab': '192.168.254.48/28', 'ac': '192.168.254.64/28', 'ad': '192.168.254.80/28', 'ae': '192.168.254.96/28',
      'af': '192.168.254.112/28', 'ag': '192.168.254.128/28', 'ah': '192.168.254.144/28', 'ai': '192.168.254.160/28',
      'aj': '192.168.254.176/28', 'ba': '192.168.254.192/28', 'bb': '192.168.254.208/28', 'bc': '192.168.254.224/28',
      'bd': '192.168.254.240/28', 'be': '192.168.255.0/28', 'bf': '192.168.255.16/28', 'bg': '192.168.255.32/28',
      'bh': '192.168.255.48/28', 'bi': '192.168.255.64/28', 'bj': '192.168.255.80/28', 'ca': '192.168.255.96/28',
      'cb': '192.168.255.112/28', 'cc': '192.168.255.128/28', 'cd': '192.168.255.144/28', 'ce': '192.168.255.160/28',
      'cf': '192.168.255.176/28', 'cg': '192.168.255.192/28', 'ch': '192.168.255.208/28', 'ci': '192.168.255.224/28',
      'cj': '192.168.255.240/28'}
  - name: a /24 holds one subnet of its own size
    expect: >
      scenarios.smallest.outputs.unplaced == ['also'] && scenarios.smallest.outputs.subnets == {'big': '10.255.255.0/24'}
  - name: a block around the network leaves no room
    expect: scenarios.covered.outputs.unplaced == ['only'] && scenarios.covered.outputs.subnets == {}
  - name: no hosts give no subnets
    expect: scenarios.none.outputs.unplaced == [] && scenarios.none.outputs.subnets == {}
  - name: thirty subnets of all sizes go around twenty blocks
    expect: >
      scenarios.scattered.outputs.unplaced == []
      && scenarios.scattered.outputs.subnets == {'mk': '17.0/24', 'ta': '20.0/24', 'tk': '22.0/24', 'zx': '28.0/24',
      'ck': '16.0/25', 'ma': '18.0/25', 'mg': '19.128/25', 'mu': '26.0/25', 'qe': '27.0/25', 'tg': '29.0/25',
      'tx': '29.128/25', 'ce': '18.128/26', 'me': '19.0/26', 'mx': '21.0/26', 'qa': '21.192/26', 'qg': '23.64/26',
      'qx': '24.0/26', 'zu': '25.0/26', 'cx': '16.128/27', 'qk': '16.224/27', 'qu': '19.96/27', 'te': '21.96/27',
      'tu': '21.160/27', 'za': '23.32/27', 'ze': '23.160/27', 'zg': '23.192/27', 'zk': '24.64/27', 'ca': '16.176/28',
      'cg': '16.192/28', 'cu': '18.208/28'}
      .transformMap(name, rest, '10.' + string(vars.far) + '.' + rest)
  - name: like names keep their order, and one address spoils a block
    expect: >
      scenarios.alike.outputs.unplaced == ['e', 'web10', 'web9', 'weba', 'z']
      && scenarios.alike.outputs.subnets ==
      {'m': '10.7.6.128/25', 'Zoo': '10.7.6.64/26', 'web': '10.7.7.0/26', 'web-a': '10.7.7.128/26',
      'b': '10.7.6.32/27', 'c': '10.7.7.96/27', 'c/d': '10.7.7.192/27', 'B': '10.7.6.16/28', 'a': '10.7.7.80/28',
      'd': '10.7.7.224/28'}
  - name: a reserved block counts wherever it starts, and only where it lies
    expect: >
      scenarios.inside.outputs.unplaced == ['only'] && scenarios.inside.outputs.subnets == {} &&
      scenarios.beside.outputs.unplaced == ['h'] && scenarios.beside.outputs.subnets == {'a': '8.0/24', 'b': '10.0/24',
      'c': '11.0/24', 'd': '12.0/24', 'e': '13.0/24', 'f': '14.0/24', 'g': '15.0/24', 'i': '9.16/28'}.transformMap(name,
      rest, '10.10.' + rest)
caught_by:
  earlier-blocks-ignored: a reserved block counts wherever it starts, and only where it lies
  unplaced-by-size: like names keep their order, and one address spoils a block
  hard-coded: small subnets fill the gaps
  ignores-reserved: small subnets fill the gaps
  few-reserved: thirty subnets of all sizes go around twenty blocks
harmless:
  - line: type = list(string)
    kind: [drop-line, comment]
    reason: The prompt asks for no declared type.
  - line: type = map(number)
    kind: [drop-line, comment]
    reason: The prompt asks for no declared type.
