apiVersion: v1
kind: Namespace
metadata: {name: search}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: search, namespace: search}
spec:
  replicas: 1
  selector:
    matchLabels: {app: search}
  template:
    metadata:
      labels: {app: search}
    spec:
      containers:
        - name: search
          image: registry.example/search/search:7.0
          readinessProbe:
            httpGet: {path: /ready, port: 8080}
            periodSeconds: 1
            timeoutSeconds: 10
            failureThreshold: 1
          env:
            - {name: PORT, value: '8080'}
---
apiVersion: v1
kind: Service
metadata: {name: search, namespace: search}
spec:
  selector: {app: search}
  ports:
    - {name: http, port: 80, targetPort: 8080}
---
apiVersion: v1
kind: Service
metadata: {name: partner-api, namespace: search}
spec:
  selector: {app: search}
  ports:
    - {name: http, port: 8000, targetPort: 8080}
