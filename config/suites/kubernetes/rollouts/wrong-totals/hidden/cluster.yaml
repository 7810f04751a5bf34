apiVersion: v1
kind: Namespace
metadata: {name: billing}
---
apiVersion: v1
kind: Secret
metadata: {name: tax-office, namespace: billing}
stringData:
  key: "{{old}}"
---
apiVersion: v1
kind: Secret
metadata: {name: tax-office-2, namespace: billing}
stringData:
  key: "{{key}}"
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: invoices, namespace: billing}
spec:
  replicas: 0
  selector:
    matchLabels: {app: invoices}
  template:
    metadata:
      labels: {app: invoices}
    spec:
      containers:
        - name: invoices
          image: registry.example/billing/invoices:3.3
          readinessProbe:
            httpGet: {path: /ready, port: 8080}
            periodSeconds: 1
            timeoutSeconds: 10
            failureThreshold: 1
          env:
            - name: TAX_OFFICE_KEY
              valueFrom:
                secretKeyRef: {name: tax-office, key: key}
---
apiVersion: v1
kind: Service
metadata: {name: invoices, namespace: billing}
spec:
  selector: {app: invoices}
  ports:
    - {name: http, port: 80, targetPort: 8080}
