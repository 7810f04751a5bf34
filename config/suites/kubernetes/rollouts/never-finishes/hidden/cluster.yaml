apiVersion: v1
kind: Namespace
metadata: {name: tickets}
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: share, namespace: tickets}
spec:
  hard: {pods: '3'}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: api, namespace: tickets}
data:
  seat-map: "{{hall}}"
  seat-map-old: none
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: api, namespace: tickets}
spec:
  replicas: 2
  selector:
    matchLabels: {app: api}
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  template:
    metadata:
      labels: {app: api}
    spec:
      containers:
        - name: api
          image: registry.example/tickets/api:4.1
          readinessProbe:
            httpGet: {path: /ready, port: 8080}
            periodSeconds: 1
            timeoutSeconds: 10
            failureThreshold: 1
---
apiVersion: v1
kind: Service
metadata: {name: api, namespace: tickets}
spec:
  selector: {app: api}
  ports:
    - {name: http, port: 80, targetPort: 8080}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: mailer, namespace: tickets}
spec:
  replicas: 1
  selector:
    matchLabels: {app: mailer}
  template:
    metadata:
      labels: {app: mailer}
    spec:
      containers:
        - name: mailer
          image: busybox:1.36
          command: [sleep, '86400']
      terminationGracePeriodSeconds: 1
