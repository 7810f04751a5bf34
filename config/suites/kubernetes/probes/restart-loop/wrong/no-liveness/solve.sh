kubectl -n quotes patch deployment quotes --type=json -p '[{op: remove, path: /spec/template/spec/containers/0/livenessProbe}]'
