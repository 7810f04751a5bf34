description: Fit a third and a fourth zone into a crowded VPC without replacing a subnet.
tags: [network]
variables:
  net: {integer: [16, 200]}
environment:
  start: applied
  after_start: python3 "$HIDDEN/after_start.py"
checks:
  - name: a second plan is empty
    expect: second_plan.changes == [] && second_plan.empty
may_change:
  resources:
    - ec2/subnets/*-c: [created]
    - ec2/route-tables/public: [Associations]
    - ec2/network-acls/*: [Associations]
caught_by:
  no-room-for-the-next: the account / zone d will fit
  renumbers: nothing else changed
