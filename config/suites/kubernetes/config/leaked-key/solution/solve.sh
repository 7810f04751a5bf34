old=$(kubectl -n payments get secret ledger-keys -o jsonpath='{.data.accepted}' | base64 -d)
new=$(kubectl -n security get secret next-ledger-key -o jsonpath='{.data.key}' | base64 -d)
roll() {
  kubectl -n payments rollout restart deployment/$1
  kubectl -n payments rollout status deployment/$1
}
kubectl -n payments patch secret ledger-keys -p "stringData: {accepted: '$old,$new'}"
roll ledger
kubectl -n payments patch secret gateway -p "stringData: {ledger-key: '$new'}"
kubectl -n finance patch secret month-end -p "stringData: {TOKEN: '$new'}"
roll gateway
kubectl -n payments patch secret ledger-keys -p "stringData: {accepted: '$new'}"
roll ledger
