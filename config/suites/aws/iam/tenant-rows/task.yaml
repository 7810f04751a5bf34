description: Keep each tenant of a shared table to its own rows, by a session tag.
tags: [iam]
environment:
  start: applied
  setup: python3 "$HIDDEN/setup.py"
checks:
  - name: a second plan is empty
    expect: second_plan.changes == [] && second_plan.empty
may_change:
  resources:
    - iam/role/{{app}}-api: [InlinePolicies, AttachedPolicies]
    - iam/policy/*: [created]
caught_by:
  open-ended-key: the account / other tenants are out of reach
  names-the-transaction: the account / a tenant can save
  writable-plans: the account / the plans can be read and not changed
