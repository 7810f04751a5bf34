kubectl -n fulfilment patch service orders --type=json -p '
  - {op: replace, path: /spec/ports/0/targetPort, value: 8080}'
kubectl -n shop patch deployment account --type=json -p '
  - {op: remove, path: /spec/template/spec/hostAliases}
  - {op: remove, path: /spec/template/spec/dnsPolicy}
  - {op: replace, path: /spec/template/spec/containers/0/env/0/value, value: orders.fulfilment}'
