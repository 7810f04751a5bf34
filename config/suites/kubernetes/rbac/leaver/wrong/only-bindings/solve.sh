kubectl delete clusterrolebinding temporary-access
kubectl -n shop patch rolebinding developers --type=json -p '[{op: remove, path: /subjects/1}]'
kubectl -n data patch rolebinding analysts --type=json -p '[{op: remove, path: /subjects/2}, {op: remove, path: /subjects/0}]'
