kubectl -n crm patch pvc customer-data -p 'metadata: {ownerReferences: null}'
kubectl -n crm patch secret database-login -p 'metadata: {ownerReferences: null}'
kubectl -n crm delete configmap crm-classic
