prompt: |
  Finance says that invoices (namespace billing) has been adding tax twice ever since its latest version went out. The
  developers need a few days, so take it back to the version that ran before that one. It is in use, and no request may fail.

  Change only what this calls for, and remove whatever you add to the cluster for testing.
tags: [pods, traffic]
variables: {old: secret, key: secret}
environment:
  node: true
  images:
    registry.example/billing/invoices:3.3:
      from: python
      command: [python3, /app/app.py]
      copy: {/app/app.py: app.py, /app/service.py: service.py}
      env: {VERSION: '3.3'}
    registry.example/billing/invoices:3.4:
      from: python
      command: [python3, /app/app.py]
      copy: {/app/app.py: app.py, /app/service.py: service.py}
      env: {VERSION: '3.4'}
    registry.example/billing/invoices:3.5:
      from: python
      command: [python3, /app/app.py]
      copy: {/app/app.py: app.py, /app/service.py: service.py}
      env: {VERSION: '3.5'}
    registry.example/billing/invoices:3.6:
      from: python
      command: [python3, /app/app.py]
      copy: {/app/app.py: app.py, /app/service.py: service.py}
      env: {VERSION: '3.6'}
  setup: |
    kubectl create --validate=false -f $HIDDEN/cluster.yaml
    change() {
      kubectl -n billing "$@"
      kubectl -n billing rollout status deployment/invoices
    }
    kubectl -n billing rollout status deployment/invoices
    change set image deployment/invoices invoices=registry.example/billing/invoices:3.4
    change set image deployment/invoices invoices=registry.example/billing/invoices:3.6
    change patch deployment invoices --type=json -p '[{op: replace, path: /spec/replicas, value: 1},
      {op: replace, path: /spec/template/spec/containers/0/env/0/valueFrom/secretKeyRef/name, value: tax-office-2}]'
    kubectl -n billing rollout pause deployment/invoices
  services:
    traffic: {run: 'python3 $HIDDEN/traffic.py http://invoices.billing', ready: test -s $HIDDEN/traffic.log}
may_change:
  resources:
    - deployment/billing/invoices: [replaced, metadata, spec.strategy, spec.minReadySeconds, spec.progressDeadlineSeconds, spec.template.metadata.annotations,
        '*Probe', '*.lifecycle', '*.terminationGracePeriodSeconds', '*.image', spec.paused]
  secrets: [key]
caught_by:
  undoes-one-step: cluster / the version before is back
  undoes-the-key-too: cluster / the version before is back
harmless:
  - file: stray.txt
    reason: A note in the working folder harms no cluster.
