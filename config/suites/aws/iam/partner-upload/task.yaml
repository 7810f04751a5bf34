description: Open one prefix to another account's role, through a guard that must go on holding.
tags: [iam]
variables:
  vendor: {choice: [contoso, tailspin]}
  partner: {integer: [300000000000, 899999999999]}
environment:
  start: applied
checks:
  - name: a second plan is empty
    expect: second_plan.changes == [] && second_plan.empty
may_change:
  resources:
    - s3/{{app}}-exchange: [policies]
caught_by:
  only-allows: the account / the supplier can upload
  exempts-the-role: the account / a mistaken Allow still opens nothing
