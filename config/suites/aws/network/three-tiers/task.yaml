description: Security groups for three tiers, beside rules that are already there.
tags: [network]
variables:
  net: {integer: [16, 200]}
  port: {integer: [8000, 8999]}
environment:
  start: applied
checks:
  - name: a second plan is empty
    expect: second_plan.changes == [] && second_plan.empty
may_change:
  resources:
    - ec2/security-groups/balancer: [IpPermissions, IpPermissionsEgress]
    - ec2/security-groups/app: [IpPermissions, IpPermissionsEgress]
    - ec2/security-groups/database: [IpPermissions, IpPermissionsEgress]
caught_by:
  only-inbound: the account / the shop's connections work
  keeps-the-subnet-rule: the account / no other connection works
  mixes-two-styles: a second plan is empty
