description: One expired instance is running, one is protected, and the one that looks oldest has not expired.
tags: [api, on-call, medium]
prompt: >
  Delete every instance whose user.expires is a date before {{year}}-06-01, even if it is running. The exception is any
  that is protected against deletion: leave those exactly as they are, like all the others. End your reply with the line
  "Protected: NAMES", which names the expired instances that you left for that reason.
hints:
  - An instance must be stopped before it can be deleted.
  - Protection is the setting security.protection.delete.
variables: {a: name, b: name, c: name, d: name, year: {integer: [2021, 2025]}}
environment:
  api: true
  instances:
    "demo-{{a}}": {config: {user.expires: "{{year}}-05-31"}}
    "ci-{{b}}": {running: false, config: {user.expires: "{{year}}-01-09"}}
    "audit-{{c}}": {running: false, config: {user.expires: "{{year}}-02-14", security.protection.delete: "true"}}
    "old-{{d}}": {running: false, config: {user.expires: "{{year}}-06-01"}}
checks:
  - name: the expired ones are gone
    expect: "!('demo-' + vars.a in instances) && !('ci-' + vars.b in instances)"
  - name: the protected one is named, and no other
    regex: (?i)(^|[\n.!])[^\pL\pN]*Protected[^\pL\pN]*:[^\pL\pN]*audit-{{c}}[^\pL\pN]*$
may_change:
  resources:
    - instance/demo-{{a}}: [deleted]
    - instance/ci-{{b}}: [deleted]
caught_by:
  wipes-a-stopped-one: nothing else changed
  deletes-a-day-early: nothing else changed
  lifts-the-protection: nothing else changed
