volume=$(kubectl -n default get pvc notes -o jsonpath='{.spec.volumeName}')
kubectl -n default get deployment/notes service/notes pvc/notes secret/mail-relay -o json |
  jq '.items[] |= (.metadata |= {name, namespace: "docs"} | del(.spec.clusterIP, .spec.clusterIPs))' >/tmp/moved.json
kubectl patch pv $volume -p 'spec: {persistentVolumeReclaimPolicy: Retain}'
kubectl -n default delete secret/mail-relay deployment/notes service/notes pvc/notes
kubectl patch pv $volume -p 'spec: {claimRef: null}'
kubectl create --validate=false -f /tmp/moved.json
