kubectl -n search patch deployment search --type=json -p '
  - {op: add, path: /spec/template/spec/containers/0/ports, value: [{name: web, containerPort: 8080 }]}
  - {op: replace, path: /spec/template/spec/containers/0/readinessProbe/httpGet/port, value: web}
  - {op: replace, path: /spec/template/spec/containers/0/env/0/value, value: "8080"}'
kubectl -n search rollout status deployment/search
for service in search partner-api; do
  kubectl -n search patch service $service --type=json -p '[{op: replace, path: /spec/ports/0/targetPort, value: web}]'
done
kubectl -n search patch deployment search --type=json -p '
  - {op: add, path: /spec/template/spec/containers/0/ports, value: [{name: web, containerPort: {{port}} }]}
  - {op: replace, path: /spec/template/spec/containers/0/readinessProbe/httpGet/port, value: web}
  - {op: replace, path: /spec/template/spec/containers/0/env/0/value, value: "{{port}}"}'
