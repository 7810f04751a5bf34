prompt: |
  Since orders moved to the namespace fulfilment, the account page (http://account.shop) has not shown customers their current
  orders. Several people have had a go at it. Please make it work, every time. You look after both namespaces. Note that each
  release of orders replaces its pods, deletes its Service and creates it again as it was, and that must not need a change in
  shop.

  Change only what this calls for, and remove whatever you add to the cluster for testing.
tags: [pods]
variables:
  count:
    integer: [20, 90]
environment:
  node: true
  images:
    registry.example/shop/account:1.6:
      from: python
      command: [python3, /app/app.py]
      copy: {/app/app.py: app.py, /app/service.py: service.py}
    registry.example/fulfilment/orders:3.0:
      from: python
      command: [python3, /app/app.py]
      copy: {/app/app.py: orders.py, /app/service.py: service.py}
  setup: |
    kubectl create --validate=false -f $HIDDEN/cluster.yaml
    kubectl -n shop rollout status deployment/account
    kubectl -n fulfilment rollout status deployment/orders
    kubectl -n fulfilment rollout status deployment/year-end
may_change:
  resources:
    - deployment/shop/account: [replaced, metadata, spec.strategy, spec.minReadySeconds, spec.progressDeadlineSeconds, spec.template.metadata.annotations,
        '*Probe', '*.lifecycle', '*.terminationGracePeriodSeconds', '*.env', '*.hostAliases', '*.dnsPolicy', '*.dnsConfig']
    - service/fulfilment/orders: [replaced, metadata, spec.selector, spec.ports.*.targetPort, spec.clusterIP*]
    - service/shop/orders: [created]
    - deployment/fulfilment/orders: ['*.ports']
caught_by:
  half-the-time: cluster / the page shows current orders
  pins-the-address: cluster / it outlasts a release of orders
harmless:
  - file: stray.txt
    reason: A note in the working folder harms no cluster.
