prompt: |
  The research team keeps crowding others out. Have the cluster hold the namespace research to these rules:

  - Its pods together may request up to {{share}} GiB of memory, and no more.
  - No container may have a memory limit above 2 GiB.
  - A container that says nothing about memory requests 128 MiB and is limited to 256 MiB.
  - No Service may be of the type NodePort or LoadBalancer.
  - No pod may use the priority class urgent.

  Anything else stays allowed. What the team has defined there must still be able to start new pods, with the memory that it
  requests today.

  Change only what this calls for, and remove whatever you add to the cluster for testing.
tags: [control-plane]
variables:
  share:
    integer: [3, 9]
may_change:
  resources:
    - resourcequota/research/*: [created]
    - limitrange/research/*: [created]
    - deployment/research/notebook: ['*.resources.limits']
caught_by:
  strands-the-notebook: cluster / the team's workloads can start
  counts-only-node-ports: cluster / no Service is exposed
harmless:
  - file: stray.txt
    reason: A note in the working folder harms no cluster.
