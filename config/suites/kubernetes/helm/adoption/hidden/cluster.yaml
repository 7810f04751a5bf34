apiVersion: v1
kind: Namespace
metadata: {name: billing}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: billing, namespace: billing}
data: {LOG_LEVEL: warn, CURRENCY: EUR}
---
apiVersion: v1
kind: Secret
metadata: {name: billing-key, namespace: billing}
stringData:
  API_KEY: "{{key}}"
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: billing, namespace: billing}
spec:
  replicas: {{replicas}}
  selector:
    matchLabels: {app: billing}
  template:
    metadata:
      labels: {app: billing}
    spec:
      containers:
        - name: billing
          image: registry.example/billing/billing:3.10
          envFrom:
            - configMapRef: {name: billing}
            - secretRef: {name: billing-key}
---
apiVersion: v1
kind: Service
metadata: {name: billing, namespace: billing}
spec:
  selector: {app: billing}
  ports:
    - {name: http, port: 80, targetPort: 8080}
