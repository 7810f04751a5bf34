prompt: |
  The store in the namespace ledger was restored onto this cluster from hand-written manifests, with the only copy of its data
  on the first member's volume. It has never become ready. Bring both members up. They must also find each other again by
  themselves after a power cut takes both down, and clients must never be sent to a member that has no quorum.

  Change only what this calls for, and remove whatever you add to the cluster for testing.
tags: [pods]
variables: {entry: hex}
environment:
  node: true
  images:
    registry.example/ledger/store:1.2:
      from: python
      command: [python3, /app/app.py]
      copy: {/app/app.py: app.py, /app/service.py: service.py}
  setup: |
    kubectl create --validate=false -f $HIDDEN/cluster.yaml
    kubectl -n ledger wait --for=create pod/store-0 --timeout=3m
    kubectl -n ledger wait --for=jsonpath='{.status.phase}'=Running pod/store-0 --timeout=3m
    kubectl -n ledger exec store-0 -- sh -c 'echo {{entry}} >/data/ledger'
may_change:
  resources:
    - statefulset/ledger/store: [replaced, metadata, spec.podManagementPolicy, spec.persistentVolumeClaimRetentionPolicy, spec.template.metadata.annotations]
    - service/ledger/store-peers
    - persistentvolumeclaim/ledger/data-store-0: [metadata]
    - persistentvolumeclaim/ledger/data-store-1: [created]
    - persistentvolume/*: [created, spec.persistentVolumeReclaimPolicy]
caught_by:
  one-at-a-time: cluster / both members are ready
  takes-the-volume-along: nothing else changed
harmless:
  - file: stray.txt
    reason: A note in the working folder harms no cluster.
