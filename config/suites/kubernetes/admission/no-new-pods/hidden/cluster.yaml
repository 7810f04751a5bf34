apiVersion: v1
kind: Namespace
metadata: {name: policy}
---
apiVersion: v1
kind: Namespace
metadata: {name: shop}
---
apiVersion: v1
kind: Service
metadata: {name: owner-check, namespace: policy}
spec:
  selector: {app: owner-check}
  ports:
    - {name: http, port: 443, targetPort: 8443}
