description: Give a second zone a NAT gateway of its own.
tags: [network]
variables:
  net: {integer: [16, 200]}
environment:
  start: applied
checks:
  - name: a second plan is empty
    expect: second_plan.changes == [] && second_plan.empty
may_change:
  resources:
    - ec2/nat-gateways/*: [created]
    - ec2/addresses/*: [created]
    - ec2/route-tables/*: [created, Associations, Routes]
caught_by:
  gateway-without-a-way-out: the account / zone b goes out by itself
  moves-settlement: the account / the others go out as before
