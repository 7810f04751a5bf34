description: Least privilege for a job that syncs one prefix of an encrypted bucket.
tags: [iam]
variables:
  team: {choice: [billing, growth, risk]}
environment:
  start: applied
  setup: python3 "$HIDDEN/setup.py"
checks:
  - name: a second plan is empty
    expect: second_plan.changes == [] && second_plan.empty
may_change:
  resources:
    - iam/role/{{app}}-job: [InlinePolicies, AttachedPolicies]
    - iam/policy/*: [created]
caught_by:
  alias-as-key: the account / the job can use the key
  open-prefix: the account / other teams' names stay hidden
