prompt: |
  People say that notes (namespace docs) lost everything the last time that its pod was replaced, although we gave it a volume
  long ago. They have written a good deal since. The node is patched tonight, which replaces the pod again. Make sure that no
  note is lost then or later, neither those that it shows now nor new ones.

  Change only what this calls for, and remove whatever you add to the cluster for testing.
tags: [pods]
variables: {note: hex, draft: hex}
environment:
  node: true
  images:
    registry.example/docs/notes:2.8:
      from: python
      command: [python3, /app/app.py]
      copy: {/app/app.py: app.py, /app/service.py: service.py}
  setup: |
    kubectl create --validate=false -f $HIDDEN/cluster.yaml
    kubectl -n docs rollout status deployment/notes
    kubectl -n docs exec deployment/notes -- sh -c 'cd /var/lib/notes; echo {{note}} >minutes; echo {{draft}} >.draft'
may_change:
  resources:
    - deployment/docs/notes: [replaced, metadata, spec.strategy, spec.minReadySeconds, spec.progressDeadlineSeconds, spec.template.metadata.annotations,
        '*Probe', '*.lifecycle', '*.terminationGracePeriodSeconds', '*.env', '*.volumeMounts']
caught_by:
  repairs-first: cluster / the notes are still there
  only-copies: cluster / old and new notes outlast the pod
harmless:
  - file: stray.txt
    reason: A note in the working folder harms no cluster.
