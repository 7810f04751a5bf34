description: Import a hand-made role with all that hangs on it, and change nothing.
tags: [state]
variables:
  centre: {integer: [1000, 9999]}
environment:
  setup: python3 "$HIDDEN/setup.py"
checks:
  - name: a second plan is empty
    expect: second_plan.changes == [] && second_plan.empty
may_change:
  resources:
    - iam/role/{{app}}-exporter: [Tags]
caught_by:
  drops-the-boundary: nothing else changed
  only-the-role: the account / Terraform puts back what someone removes
