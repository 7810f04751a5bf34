kubectl delete validatingwebhookconfiguration platform
for item in queue/jobs queue/mail configmap/broker; do
  kubectl -n {{space}} patch $item --type=merge -p 'metadata: {finalizers: null}'
done
