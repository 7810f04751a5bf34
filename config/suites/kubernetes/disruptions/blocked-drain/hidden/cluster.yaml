apiVersion: v1
kind: Namespace
metadata: {name: media}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: thumbnails, namespace: media}
spec:
  replicas: 1
  selector:
    matchLabels: {app: thumbnails, tier: front}
  template:
    metadata:
      labels: {app: thumbnails, tier: front}
    spec:
      containers:
        - name: thumbnails
          image: registry.example/media/thumbnails:1.4
          readinessProbe:
            httpGet: {path: /ready, port: 8080}
            periodSeconds: 1
            timeoutSeconds: 10
            failureThreshold: 1
---
apiVersion: v1
kind: Service
metadata: {name: thumbnails, namespace: media}
spec:
  selector: {app: thumbnails}
  ports:
    - {name: http, port: 80, targetPort: 8080}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: player, namespace: media}
spec:
  replicas: 1
  selector:
    matchLabels: {app: player, tier: front}
  template:
    metadata:
      labels: {app: player, tier: front}
    spec:
      containers:
        - name: player
          image: busybox:1.36
          command: [sleep, '86400']
      terminationGracePeriodSeconds: 1
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: thumbnails, namespace: media}
spec:
  minAvailable: 1
  selector:
    matchLabels: {app: thumbnails}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: front-tier, namespace: media}
spec:
  maxUnavailable: 0
  selector:
    matchLabels: {tier: front}
