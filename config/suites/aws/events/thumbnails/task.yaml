description: Wire a function to a bucket that already has a listener.
tags: [events]
environment:
  start: applied
  setup: python3 "$HIDDEN/setup.py"
checks:
  - name: a second plan is empty
    expect: second_plan.changes == [] && second_plan.empty
may_change:
  resources:
    - iam/role/{{app}}-thumbnail: [InlinePolicies, AttachedPolicies]
    - iam/policy/*: [created]
    - s3/{{app}}-uploads: [notifications]
    - lambda/{{app}}-thumbnail: [policy]
    - sqs/{{app}}-ingest: [messages]
caught_by:
  second-notification: the account / imports are still announced
  any-account: the account / the function runs for nothing else
