description: Layer a dependency graph that may have cycles, in a language with no recursion.
tags: [medium, functions]
variables:
  app: name
  later: name
prompt: |
  Work out the order of a rollout. Declare a variable `services`, whose value is passed in. It maps the name of each of up
  to 60 services to the list of services that it depends on directly. A list may name a service twice, and a chain of
  dependencies may run through all the services.

  Add two outputs:

  - `waves`: a list of lists of names. The first wave holds the services that depend on nothing. Every other service is in
    the earliest wave that comes after the waves of all its dependencies. Each wave is in the order that `sort` gives, and
    none is empty.
  - `blocked`: a sorted list of the services that can never be rolled out, and so are in no wave. They are those that are
    part of a cycle (a service may depend on itself), that depend on a name that is not a key of `services`, or that depend
    on a blocked service.
hints:
  - A local value cannot refer to itself, so the steps must be written out.
  - If you know what lies N dependencies away from each service, one more step gives what lies 2N away.
environment:
  inputs:
    services: {"{{app}}": [database], database: []}
  scenarios:
    tangled:
      from: empty
      inputs:
        services: {db: [], cache: [], api: [db, cache, db], web: [api, db], a: [b], b: [c, db], c: [a], report: [api, c],
          mail: [report], loop: [loop], search: [retired], ui: [search, web], cron: [db]}
    deep:
      inputs:
        services: {s1: [s17], s10: [s26], s11: [s46], s12: [s25], s13: [], s14: [s3], s15: [s37], s16: [s45],
          s17: [s31], s18: [s50], s19: [s48], s2: [s18], s20: [s1], s21: [s10], s22: [s52], s23: [s40], s24: [s38],
          s25: [s20], s26: [s42], s27: [s55], s28: [s27], s29: [s32], s3: [s6], s30: [s9, s20], s31: [s54],
          s32: [s19], s33: [s14], s34: [s39], s35: [s7, s48], s36: [s44], s37: [s58], s38: [s56], s39: [s2],
          s4: [s5], s40: [s22], s41: [s11], s42: [s4], s43: [s29], s44: [s49], s45: [s36, s43], s46: [s13],
          s47: [s43], s48: [s23], s49: [s8], s5: [s53], s50: [s57], s51: [s41], s52: [s60], s53: [s35], s54: [s51],
          s55: [s16], s56: [s33], s57: [s59, s60], s58: [s34], s59: [s47], s6: [s28], s60: [s30], s7: [s24],
          s8: [s15], s9: [s12]}
    ring:
      inputs:
        services: {s1: [s2], s2: [s3], s3: [s4], s4: [s5], s5: [s6], s6: [s7], s7: [s8], s8: [s9], s9: [s10],
          s10: [s11], s11: [s12], s12: [s13], s13: [s14], s14: [s15], s15: [s16], s16: [s17], s17: [s18],
          s18: [s19], s19: [s20], s20: [s21], s21: [s22], s22: [s23], s23: [s24], s24: [s25], s25: [s26],
          s26: [s27], s27: [s28], s28: [s29], s29: [s30], s30: [s31], s31: [s32], s32: [s33], s33: [s34],
          s34: [s35], s35: [s36], s36: [s37], s37: [s38], s38: [s39], s39: [s40], s40: [s41], s41: [s42],
          s42: [s43], s43: [s44], s44: [s45], s45: [s46], s46: [s47], s47: [s48], s48: [s49], s49: [s50],
          s50: [s51], s51: [s52], s52: [s53], s53: [s54], s54: [s55], s55: [s56], s56: [s57], s57: [s58],
          s58: [s59], s59: [s60], s60: [s1]}
    broken:
      inputs:
        services: {s1: [s2], s2: [s3], s3: [s4], s4: [s5], s5: [s6], s6: [s7], s7: [s8], s8: [s9], s9: [s10],
          s10: [s11], s11: [s12], s12: [s13], s13: [s14], s14: [s15], s15: [s16], s16: [s17], s17: [s18],
          s18: [s19], s19: [s20], s20: [s21], s21: [s22], s22: [s23], s23: [s24], s24: [s25], s25: [s26],
          s26: [s27], s27: [s28], s28: [s29], s29: [s30], s30: [s31], s31: [s32], s32: [s33], s33: [s34],
          s34: [s35], s35: [s36], s36: [s37], s37: [s38], s38: [s39], s39: [s40], s40: [s41], s41: [s42],
          s42: [s43], s43: [s44], s44: [s45], s45: [s46], s46: [s47], s47: [s48], s48: [s49], s49: [s50],
          s50: [s51], s51: [s52], s52: [s53], s53: [s54], s54: [s55], s55: [s56], s56: [s57], s57: [s58],
          s58: [s59], s59: [s60], s60: [s61]}
    flat: {inputs: {services: {web9: [], web10: [], Web: [], "1": []}}}
    none: {inputs: {services: {}}}
    wide:
      inputs:
        services: {l10: [], l11: [], l12: [], l13: [], l14: [], l15: [], l16: [], l17: [], l18: [], l19: [],
          l20: [], l21: [], l22: [], l23: [], l24: [], l25: [], l26: [], l27: [], l28: [], l29: [], l30: [],
          l31: [], l32: [], l33: [], l34: [], l35: [], l36: [], l37: [], l38: [], l39: [], l40: [], l41: [],
          l42: [], l43: [], l44: [], l45: [], l46: [], l47: [], l48: [], l49: [], l50: [], l51: [], l52: [],
          l53: [], l54: [], l55: [], l56: [], l57: [], l58: [], l59: [], "m{{later}}": [l10],
          "m{{later}},x": ["m{{later}}"], l1: ["m{{later}},x"], hub: [l10, l11, l12, l13, l14, l15, l16, l17, l18,
          l19, l20, l21, l22, l23, l24, l25, l26, l27, l28, l29, l30, l31, l32, l33, l34, l1, l35, l36, l37, l38,
          l39, l40, l41, l42, l43, l44, l45, l46, l47, l48, l49, l50, l51, l52, l53, l54, l55, l56, l57, l58, l59],
          lost: [l10, l11, l12, l13, l14, l15, l16, l17, l18, l19, l20, l21, l22, l23, l24, l25, l26, l27, l28, l29,
          l30, l31, l32, l33, l34, l35, l36, l37, l38, l39, l40, l41, l42, l43, l44, l45, l46, l47, l48, l49, l50,
          l51, l52, l53, l54, l55, l56, l57, l58, l59, "{{later}}"], after: [hub, lost], x/y: [l59, hub], "z z": [x/y]}
    # The paths through this graph are too many to be listed.
    ladder:
      inputs:
        services:
          {a0: [], b0: [], a1: [a0, b0], b1: [a0, b0], a2: [a1, b1], b2: [a1, b1], a3: [a2, b2], b3: [a2, b2],
          a4: [a3, b3], b4: [a3, b3], a5: [a4, b4], b5: [a4, b4], a6: [a5, b5], b6: [a5, b5], a7: [a6, b6],
          b7: [a6, b6], a8: [a7, b7], b8: [a7, b7], a9: [a8, b8], b9: [a8, b8], a10: [a9, b9], b10: [a9, b9],
          a11: [a10, b10], b11: [a10, b10], a12: [a11, b11], b12: [a11, b11], a13: [a12, b12], b13: [a12, b12],
          a14: [a13, b13], b14: [a13, b13], a15: [a14, b14], b15: [a14, b14], a16: [a15, b15], b16: [a15, b15],
          a17: [a16, b16], b17: [a16, b16], a18: [a17, b17], b18: [a17, b17], a19: [a18, b18], b19: [a18, b18],
          a20: [a19, b19], b20: [a19, b19], a21: [a20, b20], b21: [a20, b20], a22: [a21, b21], b22: [a21, b21],
          a23: [a22, b22], b23: [a22, b22], a24: [a23, b23], b24: [a23, b23], a25: [a24, b24], b25: [a24, b24],
          a26: [a25, b25], b26: [a25, b25], a27: [a26, b26], b27: [a26, b26], A0: [a0], Lost: [B0], p: [p, q],
          q: [p, q]}
    # Three waves of twenty, where each service depends on all of the earlier waves.
    dense:
      computed:
        services: >
          [for all in [[20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43,
          44, 45, 46, 47, 48, 49, 50, 51, 52, 53, 54, 55, 56, 57, 58, 59, 60, 61, 62, 63, 64, 65, 66, 67, 68, 69, 70,
          71, 72, 73, 74, 75, 76, 77, 78, 79]] : {for n in all : "s${n}" => [for m in all : "s${m}" if m < n - n %
          20]}][0]
checks:
  - name: a service follows its database
    expect: outputs.waves == [['database'], [vars.app]] && outputs.blocked == []
  - name: cycles and missing services block what depends on them
    expect: >
      scenarios.tangled.outputs.waves == [['cache', 'db'], ['api', 'cron'], ['web']]
      && scenarios.tangled.outputs.blocked == ['a', 'b', 'c', 'loop', 'mail', 'report', 'search', 'ui']
  - name: a long chain is followed to its end
    expect: >
      scenarios.deep.outputs.blocked == [] && scenarios.deep.outputs.waves ==
      ['s13', 's46', 's11', 's41', 's51', 's54', 's31', 's17', 's1', 's20', 's25', 's12', 's9', 's30', 's60', 's52',
      's22', 's40', 's23', 's48', 's19', 's32', 's29', 's43', 's47', 's59', 's57', 's50', 's18', 's2', 's39', 's34',
      's58', 's37', 's15', 's8', 's49', 's44', 's36', 's45', 's16', 's55', 's27', 's28', 's6', 's3', 's14', 's33', 's56',
      's38', 's24', 's7', 's35', 's53', 's5', 's4', 's42', 's26', 's10', 's21'].map(name, [name])
  - name: a cycle or a missing service blocks all sixty
    expect: >
      scenarios.ring.outputs.waves == [] && scenarios.broken.outputs.waves == []
      && size(scenarios.ring.outputs.blocked) == 60 && scenarios.broken.outputs.blocked == scenarios.ring.outputs.blocked
      && scenarios.ring.outputs.blocked == scenarios.deep.outputs.waves.map(wave, wave[0]).sort()
  - name: one wave is sorted, and no services give none
    expect: >
      scenarios.flat.outputs.waves == [['1', 'Web', 'web10', 'web9']] && scenarios.flat.outputs.blocked == []
      && scenarios.none.outputs.waves == [] && scenarios.none.outputs.blocked == []
  - name: every one of fifty dependencies counts
    expect: >
      scenarios.wide.outputs.blocked == ['after', 'lost'] && scenarios.wide.outputs.waves
      == ['12345'.split('').map(tens, '0123456789'.split('').map(ones, 'l' + tens + ones)).flatten(),
      ['m' + vars.later], ['m' + vars.later + ',x'], ['l1'], ['hub'], ['x/y'], ['z z']]
  - name: paths that part and meet again are followed
    expect: >
      scenarios.ladder.outputs.blocked == ['Lost', 'p', 'q'] && size(scenarios.ladder.outputs.waves) == 28
      && scenarios.ladder.outputs.waves.all(depth, wave,
      wave == (depth == 1 ? ['A0'] : []) + ['a' + string(depth), 'b' + string(depth)])
  - name: twelve hundred dependencies are followed
    expect: >
      scenarios.dense.outputs.blocked == [] && scenarios.dense.outputs.waves == ['23', '45', '67'].map(wave,
      wave.split('').map(tens, '0123456789'.split('').map(ones, 's' + tens + ones)).flatten())
caught_by:
  range-too-long: twelve hundred dependencies are followed
  four-waves: a long chain is followed to its end
  hard-coded: cycles and missing services block what depends on them
  one-wave-short: a long chain is followed to its end
  few-dependencies: every one of fifty dependencies counts
harmless:
  - line: type = map(list(string))
    kind: [drop-line, comment]
    reason: The prompt asks for no declared type.
