kubectl -n edge patch configmap throttle-env -p 'data: {LIMIT: null}'
kubectl -n edge rollout restart deployment/throttle
