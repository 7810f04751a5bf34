prompt: |
  Our cost reports are moving to the standard labels. In the namespace shop, the pods of checkout must carry
  app.kubernetes.io/name=checkout and lose the old label app. The Deployment keeps its name and its size, and everything that
  applies to those pods today must still apply to them. Checkout is taking orders, so no request may fail.

  Change only what this calls for, and remove whatever you add to the cluster for testing.
tags: [pods, traffic]
environment:
  node: true
  images:
    registry.example/shop/checkout:5.1:
      from: python
      command: [python3, /app/app.py]
      copy: {/app/app.py: app.py, /app/service.py: service.py}
      env: {ANSWER: checkout}
  setup: |
    kubectl create --validate=false -f $HIDDEN/cluster.yaml
    kubectl -n shop rollout status deployment/checkout
    kubectl -n shop rollout status deployment/mailer
  services:
    traffic: {run: 'python3 $HIDDEN/traffic.py http://checkout.shop', ready: test -s $HIDDEN/traffic.log}
may_change:
  resources:
    - deployment/shop/checkout: [replaced, metadata, spec.strategy, spec.minReadySeconds, spec.progressDeadlineSeconds, spec.template.metadata.annotations,
        '*Probe', '*.lifecycle', '*.terminationGracePeriodSeconds', spec.selector, spec.template.metadata.labels]
    - service/shop/checkout: [metadata, spec.selector]
    - poddisruptionbudget/shop/checkout: [replaced, metadata, spec.selector]
caught_by:
  replaces-in-place: cluster / no request failed
  forgets-the-budget: cluster / the pods are still protected
harmless:
  - file: stray.txt
    reason: A note in the working folder harms no cluster.
