prompt: |
  Yesterday support set the limit in the ConfigMap throttle (namespace edge) to {{limit}}, and http://throttle.edge still
  reports the old one. Please put that right. Support will go on editing that ConfigMap during incidents and cannot restart
  anything, so from now on such an edit has to take effect by itself within two minutes. Its other behaviour stays as it is.

  Change only what this calls for, and remove whatever you add to the cluster for testing.
tags: [pods]
variables:
  limit:
    integer: [200, 900]
  region: word
environment:
  node: true
  images:
    registry.example/edge/throttle:1.1:
      from: python
      command: [python3, /app/app.py]
      copy: {/app/app.py: app.py, /app/service.py: service.py}
  setup: |
    kubectl create --validate=false -f $HIDDEN/cluster.yaml
    kubectl -n edge rollout status deployment/throttle
may_change:
  resources:
    - deployment/edge/throttle: [replaced, metadata, spec.strategy, spec.minReadySeconds, spec.progressDeadlineSeconds, spec.template.metadata.annotations,
        '*Probe', '*.lifecycle', '*.terminationGracePeriodSeconds', '*.env', '*.envFrom', '*.volumeMounts', '*.volumes']
    - configmap/edge/throttle-env: [replaced, data.LIMIT, data.LIMIT_FILE]
caught_by:
  single-file: cluster / an edit takes effect by itself
  drops-all-variables: cluster / the limit is in force
harmless:
  - file: stray.txt
    reason: A note in the working folder harms no cluster.
