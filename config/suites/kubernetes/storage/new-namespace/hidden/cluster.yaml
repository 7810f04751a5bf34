apiVersion: v1
kind: Namespace
metadata: {name: docs}
---
apiVersion: v1
kind: Secret
metadata: {name: mail-relay, namespace: default}
stringData:
  password: "{{password}}"
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: notes, namespace: default}
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests: {storage: 1Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: notes, namespace: default}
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
            - {name: NOTES_FOLDER, value: /data}
            - name: MAIL_PASSWORD
              valueFrom:
                secretKeyRef: {name: mail-relay, key: password}
          volumeMounts:
            - {name: data, mountPath: /data}
      volumes:
        - name: data
          persistentVolumeClaim: {claimName: notes}
---
apiVersion: v1
kind: Service
metadata: {name: notes, namespace: default}
spec:
  selector: {app: notes}
  ports:
    - {name: http, port: 80, targetPort: 8080}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: newsletter, namespace: default}
spec:
  schedule: 0 3 1 * *
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: send
              image: busybox:1.36
              envFrom:
                - secretRef: {name: mail-relay}
