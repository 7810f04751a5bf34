kubectl -n tickets patch deployment api --type=json -p '
  - {op: replace, path: /spec/template/spec/containers/0/env/0/valueFrom/configMapKeyRef/key, value: seat-map}
  - {op: replace, path: /spec/strategy, value: {rollingUpdate: {maxSurge: 0, maxUnavailable: 1} }}'
