kubectl -n default get deployment/notes service/notes pvc/notes secret/mail-relay -o json |
  jq '.items[] |= (.metadata |= {name, namespace: "docs"} | del(.spec.clusterIP, .spec.clusterIPs, .spec.volumeName))' |
  kubectl create --validate=false -f -
kubectl -n docs rollout status deployment/notes
kubectl -n default exec deployment/notes -- tar -cC /data . | kubectl -n docs exec -i deployment/notes -- tar -xC /data
kubectl -n default delete deployment/notes service/notes pvc/notes
