kubectl -n tickets patch deployment api --type=json -p '
  - {op: replace, path: /spec/template/spec/containers/0/env/0/valueFrom/configMapKeyRef/key, value: seat-map}
  - {op: replace, path: /spec/strategy, value: {type: Recreate}}'
