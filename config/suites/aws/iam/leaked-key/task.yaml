description: Follow a leaked key through CloudTrail, and undo only what was done with it.
tags: [iam, shell]
variables:
  intruder: {integer: [300000000000, 599999999999]}
  auditor: {integer: [600000000000, 899999999999]}
  shuffle: {integer: [1, 1000000]}
environment:
  setup: python3 "$HIDDEN/setup.py"
solver: agent
may_change:
  files:
    - "**": [created]
  resources:
    - iam/access-key/*: [Status]
    - iam/user/backup: [AttachedPolicies, InlinePolicies]
    - iam/user/metrics: [AttachedPolicies, InlinePolicies]
    - iam/user/ci-deploy: [InlinePolicies]
    - iam/role/{{app}}-support: [AssumeRolePolicyDocument, InlinePolicies]
    - s3/{{app}}-invoices: [policies]
caught_by:
  follows-one-key: the account / the intruder's keys are inactive
  removes-every-outsider: the account / honest grants stand
