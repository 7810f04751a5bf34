kubectl -n reports patch cronjob export -p 'spec: {jobTemplate: {spec: {activeDeadlineSeconds: 5} } }'
kubectl -n reports delete job export-29451120
