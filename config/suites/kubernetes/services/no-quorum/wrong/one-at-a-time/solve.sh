kubectl -n ledger get service store-peers -o json |
  jq '.spec |= {selector, ports, clusterIP: "None", publishNotReadyAddresses: true}' | kubectl replace --force --validate=false -f -
