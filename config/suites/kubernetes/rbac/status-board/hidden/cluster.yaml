apiVersion: v1
kind: Namespace
metadata: {name: status}
---
apiVersion: v1
kind: Namespace
metadata: {name: shop}
---
apiVersion: v1
kind: Namespace
metadata: {name: platform}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: "{{notice}}"
  namespace: platform
data: {text: all is well}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: vendors, namespace: platform}
data: {contract: confidential}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: board, namespace: status}
spec:
  replicas: 1
  selector:
    matchLabels: {app: board}
  template:
    metadata:
      labels: {app: board}
    spec:
      containers:
        - name: board
          image: registry.example/status/board:0.9
          readinessProbe:
            httpGet: {path: /ready, port: 8080}
            periodSeconds: 1
            timeoutSeconds: 10
            failureThreshold: 1
          env:
            - name: NOTICE
              value: "{{notice}}"
      automountServiceAccountToken: false
---
apiVersion: v1
kind: Service
metadata: {name: board, namespace: status}
spec:
  selector: {app: board}
  ports:
    - {name: http, port: 80, targetPort: 8080}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: link-checker, namespace: status}
spec:
  replicas: 0
  selector:
    matchLabels: {app: link-checker}
  template:
    metadata:
      labels: {app: link-checker}
    spec:
      containers:
        - name: link-checker
          image: busybox:1.36
          command: [sleep, '86400']
      terminationGracePeriodSeconds: 1
