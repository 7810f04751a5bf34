namespace: staging
resources: [../../base]
