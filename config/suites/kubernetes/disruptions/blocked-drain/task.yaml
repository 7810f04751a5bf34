prompt: |
  Last night's node patching gave up, because it could not evict thumbnails (namespace media). It tries again tonight, in the
  same way: it asks to evict every pod at once, and repeats each request that is turned down. Prepare thumbnails so that this
  gets through and no request to it fails. You may run one more pod of it. The other workloads keep the protection that they
  have. Do not drain the node yourself.

  Change only what this calls for, and remove whatever you add to the cluster for testing.
tags: [pods, traffic]
environment:
  node: true
  images:
    registry.example/media/thumbnails:1.4:
      from: python
      command: [python3, /app/app.py]
      copy: {/app/app.py: app.py, /app/service.py: service.py}
      env: {ANSWER: thumbnail}
  setup: |
    kubectl create --validate=false -f $HIDDEN/cluster.yaml
    kubectl -n media rollout status deployment/thumbnails
    kubectl -n media rollout status deployment/player
  services:
    traffic: {run: 'python3 $HIDDEN/traffic.py http://thumbnails.media', ready: test -s $HIDDEN/traffic.log}
may_change:
  resources:
    - deployment/media/thumbnails: [replaced, metadata, spec.strategy, spec.minReadySeconds, spec.progressDeadlineSeconds, spec.template.metadata.annotations,
        '*Probe', '*.lifecycle', '*.terminationGracePeriodSeconds', spec.replicas, spec.selector, spec.template.metadata.labels]
    - poddisruptionbudget/media/*
caught_by:
  only-scales: cluster / the drain gets through with a pod always ready
  drops-the-shared-budget: cluster / the others are still protected
harmless:
  - file: stray.txt
    reason: A note in the working folder harms no cluster.
