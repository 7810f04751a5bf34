description: Tickets on a real Kubernetes cluster, graded by what the cluster then does.
environment:
  type: kubernetes
  setup: kubectl create --validate=false -f $HIDDEN/cluster.yaml
checks:
  - name: cluster
    script: python3 $HIDDEN/check.py
    timeout: 10m
may_change:
  files:
    - "**": [created]
