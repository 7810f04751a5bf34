description: Route and reshape some events of a custom bus.
tags: [events]
environment:
  start: applied
  setup: python3 "$HIDDEN/setup.py"
checks:
  - name: a second plan is empty
    expect: second_plan.changes == [] && second_plan.empty
may_change:
  resources:
    - events/*: [created]
caught_by:
  exists-on-an-object: the account / each failure pages once, and nothing else does
  encoded-template: the account / the pages read as asked
