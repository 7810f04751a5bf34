kubectl -n crm delete configmap crm-classic
