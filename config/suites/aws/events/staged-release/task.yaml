description: Deploy new code for testers while a topic goes on running the old.
tags: [events]
environment:
  start: applied
checks:
  - name: a second plan is empty
    expect: second_plan.changes == [] && second_plan.empty
may_change:
  resources:
    - lambda/{{app}}-pricing: [aliases, versions, next_version, policy, Code*, Version]
    - sns-subscription/{{app}}-quotes/*
caught_by:
  old-permission: the account / quotes are priced by live
  live-follows: the account / a later deployment moves only next
