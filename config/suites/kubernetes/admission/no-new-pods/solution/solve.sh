authority=$(kubectl -n policy get secret owner-check-tls -o jsonpath='{.data.tls\.crt}')
kubectl patch validatingwebhookconfiguration owner-check --type=json -p "
  - {op: replace, path: /webhooks/0/clientConfig/caBundle, value: $authority}
  - op: replace
    path: /webhooks/0/namespaceSelector
    value: {matchExpressions: [{key: kubernetes.io/metadata.name, operator: NotIn, values: [policy]}]}"
kubectl -n policy rollout restart deployment/owner-check
