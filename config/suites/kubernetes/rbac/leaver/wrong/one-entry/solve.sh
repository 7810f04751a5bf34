kubectl delete clusterrolebinding temporary-access
kubectl -n shop patch rolebinding developers --type=json -p '[{op: remove, path: /subjects/1}]'
kubectl -n data patch rolebinding analysts --type=json -p '[{op: remove, path: /subjects/0}]'
kubectl -n shop delete secret laptop
kubectl -n shop get secret release-token -o json | jq '{apiVersion, kind, type, metadata: (.metadata | {name, namespace, annotations})}' |
  kubectl replace --force --validate=false -f -
