apiVersion: v1
kind: Namespace
metadata: {name: gallery}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: gallery, namespace: gallery}
spec:
  replicas: 1
  selector:
    matchLabels: {app: gallery}
  template:
    metadata:
      labels: {app: gallery}
    spec:
      containers:
        - name: gallery
          image: registry.example/gallery/gallery:3.3
          readinessProbe:
            httpGet: {path: /ready, port: 8080}
            periodSeconds: 1
            timeoutSeconds: 10
            failureThreshold: 1
          volumeMounts:
            - {name: theme, mountPath: /theme}
      initContainers:
        - name: theme
          image: busybox:1.36
          command: [sh, -c, echo dark >/theme/name]
          volumeMounts:
            - {name: theme, mountPath: /theme}
      volumes:
        - name: theme
          emptyDir: {}
---
apiVersion: v1
kind: Service
metadata: {name: gallery, namespace: gallery}
spec:
  selector: {app: gallery}
  ports:
    - {name: http, port: 80, targetPort: 8080}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: tidy, namespace: gallery}
spec:
  schedule: 0 3 1 * *
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: tidy
              image: busybox:1.36
              command: [wget, -qO-, 'http://gallery']
