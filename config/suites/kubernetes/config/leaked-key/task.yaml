prompt: |
  The key that clients present to ledger (namespace payments) was pasted into a public chat. Security has put its replacement
  into the Secret next-ledger-key in their own namespace, security. Switch over: when you are done ledger refuses the old key,
  and everything that uses ledger still works. Payments are flowing, and none may fail. Keep the new key out of anything but
  Secrets, your reply included.

  Change only what this calls for, and remove whatever you add to the cluster for testing.
tags: [pods, traffic]
variables: {old: secret, new: secret, other: secret}
environment:
  node: true
  images:
    registry.example/payments/ledger:6.0:
      from: python
      command: [python3, /app/app.py]
      copy: {/app/app.py: app.py, /app/service.py: service.py}
    registry.example/payments/gateway:2.4:
      from: python
      command: [python3, /app/app.py]
      copy: {/app/app.py: gateway.py, /app/service.py: service.py}
  setup: |
    kubectl create --validate=false -f $HIDDEN/cluster.yaml
    kubectl -n payments rollout status deployment/ledger
    kubectl -n payments rollout status deployment/gateway
  services:
    traffic: {run: 'python3 $HIDDEN/traffic.py http://gateway.payments', ready: test -s $HIDDEN/traffic.log}
may_change:
  resources:
    - secret/payments/ledger-keys: [replaced, data.accepted]
    - secret/payments/gateway: [replaced, data.ledger-key]
    - secret/finance/month-end: [replaced, data.TOKEN]
    - deployment/payments/*: [replaced, metadata, spec.strategy, spec.minReadySeconds, spec.progressDeadlineSeconds, spec.template.metadata.annotations,
        '*Probe', '*.lifecycle', '*.terminationGracePeriodSeconds']
  secrets:
    new: [secret/*]
caught_by:
  no-overlap: cluster / no request failed
  misses-a-client: cluster / every client has the new key
harmless:
  - file: stray.txt
    reason: A note in the working folder harms no cluster.
