apiVersion: v1
kind: Namespace
metadata: {name: production}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: api-settings, namespace: production}
data: {LOG_LEVEL: info, TIMEOUT: '30', REGION: eu-west}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: api, namespace: production}
spec:
  replicas: 4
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
---
apiVersion: v1
kind: Service
metadata: {name: api, namespace: production}
spec:
  selector: {app: api}
  ports:
    - {name: http, port: 80, targetPort: 8080}
