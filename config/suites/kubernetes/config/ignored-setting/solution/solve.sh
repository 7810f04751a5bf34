kubectl -n edge patch deployment throttle --type=json -p '
  - {op: replace, path: /spec/template/spec/containers/0/volumeMounts/0, value: {name: settings, mountPath: /etc/throttle} }
  - {op: add, path: /spec/template/spec/containers/0/env, value: [{name: LIMIT_FILE, value: /etc/throttle/limit}]}'
kubectl -n edge patch configmap throttle-env -p 'data: {LIMIT: null}'
