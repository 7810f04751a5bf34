description: Restore outbound HTTPS through a NAT gateway and two stateless ACLs.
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
    - ec2/network-acls/p*-a: [Entries]
caught_by:
  client-ports-for-the-gateway: the account / the app reaches the internet on 443
  replies-from-anywhere: the account / the proxy reaches nothing else of the app
  opens-the-admin-port: the account / the admin port and the abusive range stay shut
