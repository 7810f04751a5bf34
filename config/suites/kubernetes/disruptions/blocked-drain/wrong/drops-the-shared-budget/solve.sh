kubectl -n media scale deployment thumbnails --replicas=2
kubectl -n media delete pdb front-tier
