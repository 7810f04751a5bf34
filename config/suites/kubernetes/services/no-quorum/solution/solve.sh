kubectl -n ledger get service store-peers -o json |
  jq '.spec |= {selector, ports, clusterIP: "None", publishNotReadyAddresses: true}' | kubectl replace --force --validate=false -f -
kubectl -n ledger get statefulset store -o json | jq '.spec.podManagementPolicy = "Parallel"' |
  kubectl replace --force --cascade=orphan --validate=false -f -
