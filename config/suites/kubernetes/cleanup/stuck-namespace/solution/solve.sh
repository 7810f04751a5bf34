kubectl patch validatingwebhookconfiguration platform --type=json -p '[{op: remove, path: /webhooks/1}]'
for item in queue/jobs queue/mail configmap/broker; do
  kubectl -n {{space}} patch $item --type=merge -p 'metadata: {finalizers: null}'
done
