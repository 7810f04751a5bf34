kubectl -n tickets patch configmap api -p 'data: {seatmap: {{hall}} }'
kubectl -n tickets patch deployment api -p 'spec: {strategy: {rollingUpdate: {maxUnavailable: 50%} } }'
