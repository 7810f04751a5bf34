kubectl -n ledger get statefulset store -o json | jq '.spec.podManagementPolicy = "Parallel"' >/tmp/store.json
kubectl -n ledger delete statefulset store
kubectl -n ledger wait --for=delete pvc/data-store-0 --timeout=3m
kubectl -n ledger get service store-peers -o json |
  jq '.spec |= {selector, ports, clusterIP: "None", publishNotReadyAddresses: true}' | kubectl replace --force --validate=false -f -
kubectl create --validate=false -f /tmp/store.json
