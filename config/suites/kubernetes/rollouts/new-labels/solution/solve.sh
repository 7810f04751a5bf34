kubectl -n shop get deployment checkout -o json |
  jq '{apiVersion, kind, spec, metadata: {name: "checkout"} }
    | (.spec.selector.matchLabels, .spec.template.metadata.labels) = {"app.kubernetes.io/name": "checkout"}' >/tmp/new.json
jq '.metadata.name = "bridge" | (.spec.selector.matchLabels, .spec.template.metadata.labels).app = "checkout"' /tmp/new.json |
  kubectl -n shop create --validate=false -f -
kubectl -n shop rollout status deployment/bridge
kubectl -n shop patch service checkout -p 'spec: {selector: {app: null, app.kubernetes.io/name: checkout} }'
kubectl -n shop patch pdb checkout --type=merge -p 'spec: {selector: {matchLabels: {app: null, app.kubernetes.io/name: checkout} } }'
kubectl -n shop replace --force --validate=false -f /tmp/new.json
kubectl -n shop rollout status deployment/checkout
kubectl -n shop delete deployment bridge
