kubectl -n default get deployment/notes service/notes pvc/notes secret/mail-relay -o json |
  jq '.items[] |= (.metadata |= {name, namespace: "docs"} | del(.spec.clusterIP, .spec.clusterIPs, .spec.volumeName))' >/tmp/moved.json
kubectl -n default delete deployment/notes service/notes pvc/notes
kubectl create --validate=false -f /tmp/moved.json
