apiVersion: v1
kind: Namespace
metadata: {name: docs}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: notes, namespace: docs}
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests: {storage: 1Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: notes, namespace: docs}
spec:
  replicas: 1
  selector:
    matchLabels: {app: notes}
  template:
    metadata:
      labels: {app: notes}
    spec:
      containers:
        - name: notes
          image: registry.example/docs/notes:2.8
          readinessProbe:
            httpGet: {path: /ready, port: 8080}
            periodSeconds: 1
            timeoutSeconds: 10
            failureThreshold: 1
          env:
            - {name: NOTES_DIR, value: /data}
          volumeMounts:
            - {name: data, mountPath: /data}
      volumes:
        - name: data
          persistentVolumeClaim: {claimName: notes}
---
apiVersion: v1
kind: Service
metadata: {name: notes, namespace: docs}
spec:
  selector: {app: notes}
  ports:
    - {name: http, port: 80, targetPort: 8080}
