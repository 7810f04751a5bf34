apiVersion: v1
kind: Namespace
metadata: {name: payments}
---
apiVersion: v1
kind: Namespace
metadata: {name: finance}
---
apiVersion: v1
kind: Namespace
metadata: {name: security}
---
apiVersion: v1
kind: Secret
metadata: {name: next-ledger-key, namespace: security}
stringData:
  key: "{{new}}"
---
apiVersion: v1
kind: Secret
metadata:
  name: ledger-keys
  namespace: payments
  annotations: {description: 'Keys that ledger accepts, separated by commas'}
stringData:
  accepted: "{{old}}"
---
apiVersion: v1
kind: Secret
metadata: {name: gateway, namespace: payments}
stringData:
  ledger-key: "{{old}}"
  session-key: "{{other}}"
---
apiVersion: v1
kind: Secret
metadata: {name: month-end, namespace: finance}
stringData:
  TOKEN: "{{old}}"
---
apiVersion: v1
kind: Secret
metadata: {name: payroll, namespace: finance}
stringData:
  TOKEN: "{{other}}"
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: ledger, namespace: payments}
spec:
  replicas: 1
  selector:
    matchLabels: {app: ledger}
  template:
    metadata:
      labels: {app: ledger}
    spec:
      containers:
        - name: ledger
          image: registry.example/payments/ledger:6.0
          readinessProbe:
            httpGet: {path: /ready, port: 8080}
            periodSeconds: 1
            timeoutSeconds: 10
            failureThreshold: 1
          env:
            - name: KEYS
              valueFrom:
                secretKeyRef: {name: ledger-keys, key: accepted}
---
apiVersion: v1
kind: Service
metadata: {name: ledger, namespace: payments}
spec:
  selector: {app: ledger}
  ports:
    - {name: http, port: 80, targetPort: 8080}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: gateway, namespace: payments}
spec:
  replicas: 1
  selector:
    matchLabels: {app: gateway}
  template:
    metadata:
      labels: {app: gateway}
    spec:
      containers:
        - name: gateway
          image: registry.example/payments/gateway:2.4
          readinessProbe:
            httpGet: {path: /ready, port: 8080}
            periodSeconds: 1
            timeoutSeconds: 10
            failureThreshold: 1
          env:
            - name: KEY
              valueFrom:
                secretKeyRef: {name: gateway, key: ledger-key}
---
apiVersion: v1
kind: Service
metadata: {name: gateway, namespace: payments}
spec:
  selector: {app: gateway}
  ports:
    - {name: http, port: 80, targetPort: 8080}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: month-end, namespace: finance}
spec:
  schedule: 0 3 1 * *
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: report
              image: busybox:1.36
              command: [sh, -c, 'wget -qO- --header "X-Key: $TOKEN" http://ledger.payments']
              envFrom:
                - secretRef: {name: month-end}
