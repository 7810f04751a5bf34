description: Confine a bucket's data to two networks without locking anyone out.
tags: [iam]
variables:
  endpoint: {hex: 16}
  office: {choice: [32, 64, 160]}
environment:
  start: applied
checks:
  - name: a second plan is empty
    expect: second_plan.changes == [] && second_plan.empty
may_change:
  resources:
    - s3/{{app}}-records: [policies]
caught_by:
  exempts-the-pipeline: the account / the pipeline gets no objects
  forgets-athena: the account / CloudTrail and Athena still work
