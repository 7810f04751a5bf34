kubectl -n billing rollout resume deployment/invoices
kubectl -n billing rollout undo deployment/invoices --to-revision=2
