apiVersion: v1
kind: Namespace
metadata: {name: reports}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: warehouse, namespace: reports}
spec:
  replicas: 1
  selector:
    matchLabels: {app: warehouse}
  template:
    metadata:
      labels: {app: warehouse}
    spec:
      containers:
        - name: warehouse
          image: registry.example/reports/warehouse:1.0
          readinessProbe:
            httpGet: {path: /ready, port: 8080}
            periodSeconds: 1
            timeoutSeconds: 10
            failureThreshold: 1
---
apiVersion: v1
kind: Service
metadata: {name: warehouse, namespace: reports}
spec:
  selector: {app: warehouse}
  ports:
    - {name: http, port: 80, targetPort: 8080}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: export, namespace: reports}
spec:
  schedule: 0 3 1 * *
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
            - {name: export, image: 'registry.example/reports/export:2.1'}
            - {name: tunnel, image: 'registry.example/reports/tunnel:1.3'}
