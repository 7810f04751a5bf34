description: Give each of an ECS task's two roles the secrets that it reads.
tags: [iam]
environment:
  start: applied
  setup: python3 "$HIDDEN/setup.py"
  after_start: python3 "$HIDDEN/after_start.py"
checks:
  - name: a second plan is empty
    expect: second_plan.changes == [] && second_plan.empty
may_change:
  resources:
    - iam/role/{{app}}-api-*: [InlinePolicies, AttachedPolicies]
    - iam/policy/*: [created]
caught_by:
  one-parameter: the account / the tasks start
  keeps-the-first-attempt: the account / neither role has more
