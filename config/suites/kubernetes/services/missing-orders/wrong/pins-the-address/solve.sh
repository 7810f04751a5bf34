kubectl -n fulfilment patch service orders --type=json -p '
  - {op: replace, path: /spec/ports/0/targetPort, value: 8080}
  - {op: add, path: /spec/selector/role, value: live}'
kubectl -n shop set env deployment/account ORDERS_HOST=$(kubectl -n fulfilment get service orders -o jsonpath='{.spec.clusterIP}')
