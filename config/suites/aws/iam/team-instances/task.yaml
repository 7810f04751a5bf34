description: Access by tag, for people who may also edit tags.
tags: [iam]
environment:
  start: applied
checks:
  - name: a second plan is empty
    expect: second_plan.changes == [] && second_plan.empty
may_change:
  resources:
    - iam/role/{{app}}-operator: [InlinePolicies, AttachedPolicies]
    - iam/policy/*: [created]
caught_by:
  deletes-all-tags: the account / the two tags cannot be removed with all the others
  all-values: the account / the two tags cannot be edited
