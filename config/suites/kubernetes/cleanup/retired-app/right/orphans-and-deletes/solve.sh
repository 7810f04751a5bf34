kubectl -n crm delete configmap crm-classic database --cascade=orphan
kubectl -n crm delete secret/licence service/crm-web deployment/crm-web pvc/search-index
