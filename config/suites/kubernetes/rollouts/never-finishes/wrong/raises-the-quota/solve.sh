kubectl -n tickets patch quota share -p 'spec: {hard: {pods: 6} }'
kubectl -n tickets patch configmap api -p 'data: {seatmap: {{hall}} }'
kubectl -n tickets rollout restart deployment/api
