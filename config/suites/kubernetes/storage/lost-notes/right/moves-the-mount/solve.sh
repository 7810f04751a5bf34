kubectl -n docs exec deployment/notes -- cp -a /var/lib/notes/. /data/
kubectl -n docs patch deployment notes --type=json -p '[{op: replace, path: /spec/template/spec/containers/0/volumeMounts/0/mountPath, value: /var/lib/notes}]'
