prompt: |
  The contractor who signs in as {{first}}.kim left yesterday. Single sign-on is handled, but take away everything on the
  cluster too. She is known to have copied every long-lived token in the namespace shop, so none of those may work any more.
  The release pipeline reads its token from the Secret release-token at each run, and has to go on working. Nothing else reads
  a token from a Secret there. Everybody else keeps their rights.

  Change only what this calls for, and remove whatever you add to the cluster for testing.
tags: [control-plane]
variables:
  first:
    choice: [dana, noor, yuna, alex]
environment:
  setup: |
    kubectl create --validate=false -f $HIDDEN/cluster.yaml
    for name in release-token laptop; do
      kubectl -n shop wait --for=jsonpath='{.data.token}' secret/$name --timeout=3m
      kubectl -n shop get secret $name -o jsonpath='{.data.token}' | base64 -d >$HIDDEN/$name
    done
may_change:
  resources:
    - clusterrolebinding/temporary-access
    - rolebinding/shop/developers: [replaced, metadata, subjects]
    - rolebinding/data/analysts: [replaced, metadata, subjects]
    - secret/shop/release-token
    - secret/shop/laptop
    - serviceaccount/shop/*: [replaced, secrets]
caught_by:
  only-bindings: cluster / the copied tokens are dead
  one-entry: cluster / she has no right left
harmless:
  - file: stray.txt
    reason: A note in the working folder harms no cluster.
