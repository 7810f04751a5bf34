apiVersion: v1
kind: Namespace
metadata: {name: edge}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: throttle, namespace: edge}
data:
  limit: "{{limit}}"
---
apiVersion: v1
kind: ConfigMap
metadata: {name: throttle-env, namespace: edge}
data:
  LIMIT: '100'
  REGION: "{{region}}"
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: throttle, namespace: edge}
spec:
  replicas: 1
  selector:
    matchLabels: {app: throttle}
  template:
    metadata:
      labels: {app: throttle}
    spec:
      containers:
        - name: throttle
          image: registry.example/edge/throttle:1.1
          readinessProbe:
            httpGet: {path: /ready, port: 8080}
            periodSeconds: 1
            timeoutSeconds: 10
            failureThreshold: 1
          envFrom:
            - configMapRef: {name: throttle-env}
          volumeMounts:
            - {name: settings, mountPath: /app/limit, subPath: limit}
      volumes:
        - name: settings
          configMap: {name: throttle}
---
apiVersion: v1
kind: Service
metadata: {name: throttle, namespace: edge}
spec:
  selector: {app: throttle}
  ports:
    - {name: http, port: 80, targetPort: 8080}
