kubectl -n billing set image deployment/invoices invoices=registry.example/billing/invoices:3.4
kubectl -n billing rollout resume deployment/invoices
