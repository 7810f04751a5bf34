apiVersion: apps/v1
kind: Deployment
metadata: {name: api}
spec:
  replicas: 1
  selector:
    matchLabels: {app: api}
  template:
    metadata:
      labels: {app: api}
    spec:
      containers:
        - name: api
          image: registry.example/shop/api:2.0
          envFrom:
            - configMapRef: {name: api-settings}
          resources:
            limits: {memory: 128Mi}
