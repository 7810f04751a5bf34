kubectl create clusterrole backups-view --verb=get,list,watch --resource=backups.backup.example,schedules.backup.example
kubectl label clusterrole backups-view rbac.authorization.k8s.io/aggregate-to-view=true
kubectl create clusterrole backups-edit --verb=create,delete --resource=backups.backup.example
kubectl label clusterrole backups-edit rbac.authorization.k8s.io/aggregate-to-edit=true
