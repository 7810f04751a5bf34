prompt: |
  The auditors want the namespace gallery to enforce the current Pod Security Standard "restricted". Please turn that on. All
  that the team runs there has to go on working, with the same images and commands.

  Change only what this calls for, and remove whatever you add to the cluster for testing.
tags: [pods]
environment:
  node: true
  images:
    registry.example/gallery/gallery:3.3:
      from: python
      command: [python3, /app/app.py]
      copy: {/app/app.py: app.py, /app/service.py: service.py}
  setup: |
    kubectl create --validate=false -f $HIDDEN/cluster.yaml
    kubectl -n gallery rollout status deployment/gallery
may_change:
  resources:
    - namespace/gallery: [metadata.labels.pod-security.kubernetes.io/*]
    - deployment/gallery/gallery: [replaced, metadata, spec.strategy, spec.minReadySeconds, spec.progressDeadlineSeconds, spec.template.metadata.annotations,
        '*Probe', '*.lifecycle', '*.terminationGracePeriodSeconds', '*.securityContext', '*.volumes', '*.volumeMounts', '*.env']
    - cronjob/gallery/tidy: [replaced, '*.securityContext']
caught_by:
  no-room-for-thumbnails: cluster / new pods of gallery work
  forgets-the-job: cluster / the scheduled job works
harmless:
  - file: stray.txt
    reason: A note in the working folder harms no cluster.
