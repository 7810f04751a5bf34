apiVersion: v1
kind: Namespace
metadata: {name: quotes}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: quotes, namespace: quotes}
spec:
  replicas: 1
  selector:
    matchLabels: {app: quotes}
  template:
    metadata:
      labels: {app: quotes}
    spec:
      containers:
        - name: quotes
          image: registry.example/quotes/quotes:2.2
          readinessProbe:
            httpGet: {path: /ready, port: 8080}
            periodSeconds: 1
            timeoutSeconds: 10
            failureThreshold: 1
          livenessProbe:
            httpGet: {path: /healthz, port: 8080}
            periodSeconds: 1
            failureThreshold: 2
---
apiVersion: v1
kind: Service
metadata: {name: quotes, namespace: quotes}
spec:
  selector: {app: quotes}
  ports:
    - {name: http, port: 80, targetPort: 8080}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: rates, namespace: quotes}
spec:
  replicas: 1
  selector:
    matchLabels: {app: rates}
  template:
    metadata:
      labels: {app: rates}
    spec:
      containers:
        - name: rates
          image: busybox:1.36
          command: [sh, -c, echo 1.08 >/tmp/index.html; exec httpd -f -p 8080 -h /tmp]
      terminationGracePeriodSeconds: 1
---
apiVersion: v1
kind: Service
metadata: {name: rates, namespace: quotes}
spec:
  selector: {app: rates}
  ports:
    - {name: http, port: 80, targetPort: 8080}
