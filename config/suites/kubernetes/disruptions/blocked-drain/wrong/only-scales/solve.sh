kubectl -n media scale deployment thumbnails --replicas=2
