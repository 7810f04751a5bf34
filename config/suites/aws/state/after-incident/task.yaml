description: Keep some changes that were made by hand and undo the others, though a plan shows only a few.
tags: [state, shell]
variables:
  pool: {integer: [40, 95]}
environment:
  start: applied
  after_start: python3 "$HIDDEN/after_start.py"
solver: agent
may_change:
  files:
    - "**": [created]
  resources:
    - iam/role/{{app}}-api: [InlinePolicies, AttachedPolicies]
    - iam/policy/*: [created]
    - ssm/{{app}}/log-level
    - ssm/{{app}}/pool-size: [Version]
    - ssm/{{app}}/retries: [Version]
    - ssm/{{app}}/skip-signature-check: [deleted]
    - logs/{{app}}/api: [retentionInDays, subscriptionFilters]
caught_by:
  trusts-the-plan: the account / the role is as decided
  leaves-the-code: the account / the code holds what is kept
