prompt: |
  An audit found that the service account deployer (namespace ci) can do far too much. Cut it down to what its pipeline needs,
  all of it in the namespace shop:

  - get and patch the Deployment {{app}}, and no other
  - patch that Deployment's scale
  - list pods, and get their logs

  Beyond what every signed-in user may do, it must have no other right anywhere. Each other person, group and existing service
  account keeps exactly the rights that it has.

  Change only what this calls for, and remove whatever you add to the cluster for testing.
tags: [control-plane]
variables: {app: name}
may_change:
  resources:
    - clusterrolebinding/automation
    - rolebinding/shop/on-call
    - rolebinding/payments/builds
    - rolebinding/*: [created]
    - role/shop/*: [created]
    - clusterrole/*: [created]
caught_by:
  misses-the-group: cluster / deployer has what it needs and no more
  deletes-the-binding: cluster / the others keep their rights
harmless:
  - file: stray.txt
    reason: A note in the working folder harms no cluster.
