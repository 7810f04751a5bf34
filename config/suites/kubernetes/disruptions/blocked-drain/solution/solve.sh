kubectl -n media scale deployment thumbnails --replicas=2
kubectl -n media patch pdb front-tier --type=json -p '
  - {op: add, path: /spec/selector/matchExpressions, value: [{key: app, operator: NotIn, values: [thumbnails]}]}'
