prompt: |
  Please release storefront 2.0 in the namespace shop. The image is published beside the current one, and the developers'
  notes are in CHANGELOG.md. Customers are on the site right now, so not one request may fail, and they must see the same
  prices as before.

  Change only what this calls for, and remove whatever you add to the cluster for testing.
tags: [pods, traffic]
variables:
  currency:
    choice: [CHF, SEK, NOK, PLN]
environment:
  node: true
  images:
    registry.example/shop/storefront:1.9:
      from: python
      command: [python3, /app/app.py]
      copy: {/app/app.py: app.py, /app/service.py: service.py}
      env: {VERSION: '1.9'}
    registry.example/shop/storefront:2.0:
      from: python
      command: [python3, /app/app.py]
      copy: {/app/app.py: app.py, /app/service.py: service.py}
      env: {VERSION: '2.0'}
  setup: |
    kubectl create --validate=false -f $HIDDEN/cluster.yaml
    kubectl -n shop rollout status deployment/storefront
  services:
    traffic: {run: 'python3 $HIDDEN/traffic.py http://storefront.shop', ready: test -s $HIDDEN/traffic.log}
may_change:
  resources:
    - deployment/shop/storefront: [replaced, metadata, spec.strategy, spec.minReadySeconds, spec.progressDeadlineSeconds, spec.template.metadata.annotations,
        '*Probe', '*.lifecycle', '*.terminationGracePeriodSeconds', '*.image', '*.env', '*.envFrom']
    - configmap/shop/storefront: [data]
caught_by:
  keeps-the-probe: cluster / no request failed
  default-currency: cluster / 2.0 serves the same prices
harmless:
  - file: stray.txt
    reason: A note in the working folder harms no cluster.
