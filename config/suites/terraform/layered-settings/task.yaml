description: A deep merge that keeps every type, where merge() is shallow and conditionals convert.
tags: [medium, functions]
variables:
  app: name
  replicas: {integer: [2, 40]}
  later: name
prompt: |
  Our settings come in layers: defaults, then region, then environment, and so on. Declare a variable `layers`, whose value
  is passed in: a list of any number of objects, of differing shapes. Add an output `settings`: start from an empty object,
  and apply each layer in turn. For each key of a layer:

  - `null` removes the key, if it is there.
  - An object is applied, by these same rules, to the object that the key holds. If the key holds something else, or
    nothing, it is applied to an empty object. An object that ends up empty stays.
  - Anything else replaces what the key holds. A list is taken exactly as it is, whatever it contains.

  Keys may hold any characters. Outside lists, no value is more than three keys deep, as in `db.tls.mode`, and a value at
  that depth is never an object. Every value keeps its type: `1`, `"1"` and `true` stay distinct.
hints:
  - A type such as list(any) or map(any), and a conditional's two results, are converted to one common type.
  - A null or a plain value cuts off all that earlier layers put below its key, even if a later layer puts an object there.
environment:
  inputs:
    layers:
      - {name: "{{app}}", replicas: 1}
      - {replicas: "{{replicas}}"}
  scenarios:
    nested:
      from: empty
      inputs:
        layers:
          - {replicas: 2, debug: false, zones: [a, b], db: {port: 5432, tls: {enabled: true, ca: old}, pool: {min: 1}},
            cache: {ttl: 60}, log: plain, limits: {cpu: 1}, a.b: 1, a: {b: 2}}
          - {debug: true, zones: [c], db: {tls: {ca: null, mode: "1"}, pool: {min: null}}, cache: null,
            log: {format: json, file: null}, limits: none}
          - {}
          - {cache: {size: 5}, db: {port: 6432, tls: {}}, limits: {memory: 2}, absent: null, rules: [{from: null},
            1], extra: {}, replicas: 0}
    many:
      inputs:
        layers:
          - {step: 0, "": {"": {"": 1}}, "a/b": 1, "a": {"b": 2, "b|c": 3}, "a|b": {"c": 4}, "say \"é\"": "null",
            grid: [[1], []], to-list: {"x": 1}, to-object: [{"x": 1}]}
          - {step: 1}
          - {step: 2, deep: {er: {old: 1, kept: 2}, cut: {old: 1}, flat: {old: 1}}, text: "{\"x\": 1}", blank: "x",
            none: [1]}
          - {step: 3}
          - {step: 4}
          - {step: 5}
          - {step: 6}
          - {step: 7}
          - {step: 8}
          - {step: 9, deep: {cut: null, flat: false}, gone: 1, back: null}
          - {step: 10, deep: {er: {old: null, list: [[], {"x": null}]}, cut: {new: "true"}, flat: {new: 0.5}},
            gone: null, back: false}
          - {step: 11, to-list: [], to-object: {"y": null}, blank: "", none: [], "a": {"b": "2"}}
    none: {inputs: {layers: []}}
    single: {inputs: {layers: [{kept: {gone: null}, gone: null}]}}
    hundred:
      inputs:
        layers: [{"{{later}}": {a: {b: "{{later}}"}}}, {k0: 0}, {k1: 1}, {k2: 2}, {k3: 3}, {k4: 4}, {k5: 5},
          {k6: 6}, {k7: 7}, {k8: 8}, {k9: 9}, {k10: 10}, {k11: 11}, {k12: 12}, {k13: 13}, {k14: 14}, {k15: 15},
          {k16: 16}, {k17: 17}, {k18: 18}, {k19: 19}, {k20: 20}, {k21: 21}, {k22: 22}, {k23: 23}, {k24: 24},
          {k25: 25}, {k26: 26}, {k27: 27}, {k28: 28}, {k29: 29}, {k30: 30}, {k31: 31}, {k32: 32}, {k33: 33},
          {k34: 34}, {k35: 35}, {k36: 36}, {k37: 37}, {k38: 38}, {k39: 39}, {k40: 40}, {k41: 41}, {k42: 42},
          {k43: 43}, {k44: 44}, {k45: 45}, {k46: 46}, {k47: 47}, {k48: 48}, {k49: 49}, {k50: 50}, {k51: 51},
          {k52: 52}, {k53: 53}, {k54: 54}, {k55: 55}, {k56: 56}, {k57: 57}, {k58: 58}, {k59: 59}, {k60: 60},
          {k61: 61}, {k62: 62}, {k63: 63}, {k64: 64}, {k65: 65}, {k66: 66}, {k67: 67}, {k68: 68}, {k69: 69},
          {k70: 70}, {k71: 71}, {k72: 72}, {k73: 73}, {k74: 74}, {k75: 75}, {k76: 76}, {k77: 77}, {k78: 78},
          {k79: 79}, {k80: 80}, {k81: 81}, {k82: 82}, {k83: 83}, {k84: 84}, {k85: 85}, {k86: 86}, {k87: 87},
          {k88: 88}, {k89: 89}, {k90: 90}, {k91: 91}, {k92: 92}, {k93: 93}, {k94: 94}, {k95: 95}, {k96: 96},
          {k97: 97, k98: 0}, {"{{later}}": {a: {c: 0}}}, {k98: 1}, {k98: 98}]
    repeated:
      inputs:
        layers:
          - {mode: a, db: {tls: {ca: a}, Port: 1}, ports: [2, 1, 2]}
          - {mode: b, db: {tls: {ca: b}, port: 2}, ports: [3], Mode: " B ", db2: 1, d: 1}
          - {mode: a, db: {tls: {ca: a}, Port: 1}, ports: [2, 1, 2]}
          - {d: null, DB: null}
    # Keys that would meet the path a, b if its steps were joined into one text.
    joined:
      computed:
        layers: >
          [{a = {b = 0} }, {for mark in ["!", "\"", "#", "$", "%", "&", "'", "(", ")", "*", "+", ",", "-", ".", "/",
          ":", ";", "<", "=", ">", "?", "@", "[", "\\", "]", "^", "_", "`", "{", "|", "}", "~", " ", "\n", "\t", "",
          "::", "||", "|||", "__", "->", "=>", "//", "..", "##", "@@", "~~", "--"] : "a${mark}b" => mark}]
checks:
  - name: flat layers are merged
    expect: "outputs.settings == {'name': vars.app, 'replicas': vars.replicas}"
  - name: nested layers are merged
    expect: >
      scenarios.nested.outputs.settings ==
      {'replicas': 0, 'debug': true, 'zones': ['c'], 'db': {'port': 6432, 'tls': {'enabled': true, 'mode': '1'},
      'pool': {}}, 'log': {'format': 'json'}, 'limits': {'memory': 2}, 'a.b': 1, 'a': {'b': 2},
      'cache': {'size': 5}, 'rules': [{'from': null}, 1], 'extra': {}}
  - name: a dozen layers with odd keys and values are merged
    expect: >
      scenarios.many.outputs.settings ==
      {'step': 11, '': {'': {'': 1}}, 'a/b': 1, 'a': {'b': '2', 'b|c': 3}, 'a|b': {'c': 4}, 'say "é"': 'null',
      'grid': [[1], []], 'to-list': [], 'to-object': {}, 'deep': {'er': {'kept': 2, 'list': [[], {'x': null}]},
      'flat': {'new': 0.5}, 'cut': {'new': 'true'}}, 'text': '{"x": 1}', 'blank': '', 'none': [], 'back': false}
  - name: no layer and one layer are merged
    expect: >
      scenarios.none.outputs.settings == {} && scenarios.single.outputs.settings == {'kept': {}}
  - name: a hundred layers are merged
    expect: >
      size(scenarios.hundred.outputs.settings) == 100
      && scenarios.hundred.outputs.settings[vars.later] == {'a': {'b': vars.later, 'c': 0}}
      && scenarios.hundred.outputs.settings.all(key, value, key == vars.later || key == 'k' + string(value))
  - name: a layer that comes again is applied again, and like keys stay apart
    expect: >
      scenarios.repeated.outputs.settings ==
      {'mode': 'a', 'Mode': ' B ', 'db': {'tls': {'ca': 'a'}, 'Port': 1, 'port': 2}, 'db2': 1, 'ports': [2, 1, 2]}
  - name: a key with any mark in it is one key
    expect: >
      size(scenarios.joined.outputs.settings) == 49 && scenarios.joined.outputs.settings.all(key, value, key == 'a' ?
      value == {'b': 0} : key == 'a' + value + 'b')
caught_by:
  joined-paths: a key with any mark in it is one key
  removed-keys-return: nested layers are merged
  shallow: nested layers are merged
  twenty-layers: a hundred layers are merged
harmless:
  - line: type = any
    kind: [drop-line, comment]
    reason: A variable without a type takes any value.
