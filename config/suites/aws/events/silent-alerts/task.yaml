description: Several faults that hide each other stop a topic from reaching an encrypted queue.
tags: [events, shell]
environment:
  setup: python3 "$HIDDEN/setup.py"
solver: agent
may_change:
  files:
    - "**": [created]
  resources:
    - iam/role/{{app}}-notifier: [InlinePolicies, AttachedPolicies]
    - iam/policy/*: [created]
    - kms/*: [Policy]
    - sqs/{{app}}-oncall: [Policy, KmsMasterKeyId, SqsManagedSseEnabled, messages]
    - sns-subscription/{{app}}-alerts/{{app}}-oncall
caught_by:
  drops-the-encryption: the account / the safeguards stand
  keeps-the-managed-key: the account / serious alerts arrive, as they were sent
  forgets-the-reader: the account / the notifier can read them
