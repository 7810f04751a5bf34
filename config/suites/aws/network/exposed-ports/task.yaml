description: Shut three ports to outsiders in every security group, and change no other connection.
tags: [network, shell]
variables:
  net: {integer: [16, 200]}
  office: {choice: [32, 64, 160]}
environment:
  setup: python3 "$HIDDEN/setup.py"
solver: agent
may_change:
  files:
    - "**": [created]
  resources:
    - ec2/security-groups/*: [IpPermissions]
caught_by:
  only-the-whole-internet: the account / the three ports are shut
  forgets-the-vpc: the account / no other connection was lost
