description: Move counted resources into a module, and hand one bucket over whole.
tags: [state]
variables:
  leaving: {choice: [billing, growth, legal]}
environment:
  start: applied
  after_start: python3 "$HIDDEN/after_start.py"
  scenarios:
    without_ads: {from: applied, inputs: {teams: [search, maps]}}
checks:
  - name: dropping a team affects no other
    expect: >
      size(scenarios.without_ads.plan.changes) == 3
      && scenarios.without_ads.plan.changes.all(c, c.action == 'delete' && c.address.startsWith('module.team["ads"].'))
  - name: a second plan is empty
    expect: second_plan.changes == [] && second_plan.empty
may_change:
  resources:
    - ssm/{{app}}/{{leaving}}/bucket: [deleted]
caught_by:
  unblocks-the-bucket: nothing else changed
  keeps-the-parameter: the account / the leaving team's parameter is gone
