description: Send some of a topic's messages to a queue, as its consumer expects them.
tags: [events]
variables:
  euros: {integer: [200, 900]}
environment:
  start: applied
  setup: python3 "$HIDDEN/setup.py"
checks:
  - name: a second plan is empty
    expect: second_plan.changes == [] && second_plan.empty
may_change:
  resources:
    - sns-subscription/{{app}}-orders/{{app}}-review: [created]
caught_by:
  misses-the-web: the account / every such order arrives
  in-an-envelope: the account / the consumer can read them
