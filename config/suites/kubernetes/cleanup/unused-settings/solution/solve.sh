kubectl -n analytics delete configmap legacy-flags report-settings-1 smtp
kubectl -n analytics delete secret old-warehouse dashboards
