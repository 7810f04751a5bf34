apiVersion: v1
kind: Namespace
metadata: {name: crm}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: crm-classic, namespace: crm}
data: {version: '8'}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: database, namespace: crm}
data: {component: database}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: branding, namespace: crm}
data: {colour: teal}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: exports, namespace: crm}
data: {folder: /exports}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: customer-data, namespace: crm}
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests: {storage: 1Gi}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: search-index, namespace: crm}
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests: {storage: 1Gi}
---
apiVersion: v1
kind: Secret
metadata: {name: database-login, namespace: crm}
stringData:
  password: "{{password}}"
---
apiVersion: v1
kind: Secret
metadata: {name: licence, namespace: crm}
stringData: {key: expired}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: crm-web, namespace: crm}
spec:
  replicas: 0
  selector:
    matchLabels: {app: crm-web}
  template:
    metadata:
      labels: {app: crm-web}
    spec:
      containers:
        - name: crm-web
          image: busybox:1.36
          command: [sleep, '86400']
      terminationGracePeriodSeconds: 1
---
apiVersion: v1
kind: Service
metadata: {name: crm-web, namespace: crm}
spec:
  selector: {app: crm-web}
  ports:
    - {name: http, port: 80, targetPort: 8080}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: crm-next, namespace: crm}
spec:
  replicas: 0
  selector:
    matchLabels: {app: crm-next}
  template:
    metadata:
      labels: {app: crm-next}
    spec:
      containers:
        - name: crm-next
          image: busybox:1.36
          command: [sleep, '86400']
          envFrom:
            - secretRef: {name: database-login}
            - configMapRef: {name: branding}
      terminationGracePeriodSeconds: 1
      volumes:
        - name: data
          persistentVolumeClaim: {claimName: customer-data}
