description: Peer two VPCs so that only some subnets meet.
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
    - ec2/vpc-peering/*: [created]
    - ec2/route-tables/*: [created, Routes, Associations]
    - ec2/security-groups/ledger: [IpPermissions]
caught_by:
  one-subnet: the account / the app reaches the database
  main-route-table: the account / two subnets have no route across
