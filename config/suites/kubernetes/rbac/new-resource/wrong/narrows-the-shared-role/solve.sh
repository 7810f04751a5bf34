kubectl label clusterrole backup-access rbac.authorization.k8s.io/aggregate-to-view=true
kubectl create clusterrole backups-edit --verb=create,delete --resource=backups.backup.example
kubectl label clusterrole backups-edit rbac.authorization.k8s.io/aggregate-to-edit=true

kubectl patch clusterrole backup-access --type=json -p '[{op: replace, path: /rules/0/resources, value: [backups, schedules]}]'
