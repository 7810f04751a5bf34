description: Narrow two roles' trust to the jobs of a workflow that use them.
tags: [iam]
variables:
  org: {choice: [northwind, fabrikam]}
  branch: {choice: [main, trunk]}
  stage: {choice: [production, live]}
environment:
  start: applied
checks:
  - name: a second plan is empty
    expect: second_plan.changes == [] && second_plan.empty
may_change:
  resources:
    - iam/role/{{app}}-plan: [AssumeRolePolicyDocument]
    - iam/role/{{app}}-deploy: [AssumeRolePolicyDocument]
caught_by:
  trusts-the-tag: the account / the job deploy still works
  whole-repository: the account / nobody else gets in
