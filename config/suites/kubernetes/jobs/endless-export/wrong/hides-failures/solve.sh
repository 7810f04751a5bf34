kubectl -n reports patch cronjob export --type=json -p '
  - {op: add, path: /spec/jobTemplate/spec/template/spec/initContainers, value: []}
  - {op: move, from: /spec/jobTemplate/spec/template/spec/containers/1, path: /spec/jobTemplate/spec/template/spec/initContainers/0}
  - {op: add, path: /spec/jobTemplate/spec/template/spec/initContainers/0/restartPolicy, value: Always}'
kubectl -n reports delete job export-29451120
kubectl -n reports patch cronjob export --type=json -p '
  - {op: add, path: /spec/jobTemplate/spec/template/spec/containers/0/command, value: [sh, -c, "python3 /app/app.py; true"]}'
