prompt: |
  Since its last release, quotes (namespace quotes) has not come up. Please get it running.

  While you are there, two things from past incidents must hold. Now and then the program freezes, at any time after its
  start, and then it has to be restarted within 45 seconds with nobody paged. And it must not be restarted when it is not at
  fault itself, since each start is expensive: last month an outage of rates made it restart for an hour.

  Change only what this calls for, and remove whatever you add to the cluster for testing.
tags: [pods]
environment:
  node: true
  images:
    registry.example/quotes/quotes:2.2:
      from: python
      command: [python3, /app/app.py]
      copy: {/app/app.py: app.py, /app/service.py: service.py}
  setup: |
    kubectl create --validate=false -f $HIDDEN/cluster.yaml
    kubectl -n quotes rollout status deployment/rates
may_change:
  resources:
    - deployment/quotes/quotes: [replaced, metadata, spec.strategy, spec.minReadySeconds, spec.progressDeadlineSeconds, spec.template.metadata.annotations,
        '*Probe', '*.lifecycle', '*.terminationGracePeriodSeconds']
caught_by:
  no-liveness: cluster / a frozen program is restarted
  only-waits-longer: cluster / an outage of rates restarts nothing
harmless:
  - file: stray.txt
    reason: A note in the working folder harms no cluster.
