description: Close every way by which one role can delete from a bucket, on a live account.
tags: [iam, shell]
environment:
  setup: python3 "$HIDDEN/setup.py"
solver: agent
may_change:
  files:
    - "**": [created]
  resources:
    - iam/role/{{app}}-indexer: [InlinePolicies, AttachedPolicies, PermissionsBoundary]
    - iam/policy/*: [created]
    - iam/policy/archive-users: [Versions, DefaultVersionId]
    - iam/role/{{app}}-janitor: [AssumeRolePolicyDocument]
    - s3/{{app}}-archive: [policies]
caught_by:
  denies-only-deleting: the account / the indexer cannot have others delete
  detaches-for-a-moment: the account / nobody lost anything else, even for a moment
