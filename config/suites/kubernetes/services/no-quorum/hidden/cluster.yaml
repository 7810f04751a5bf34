apiVersion: v1
kind: Namespace
metadata: {name: ledger}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: store, namespace: ledger}
spec:
  replicas: 2
  selector:
    matchLabels: {app: store}
  serviceName: store-peers
  persistentVolumeClaimRetentionPolicy: {whenDeleted: Delete}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 1Gi}
  template:
    metadata:
      labels: {app: store}
    spec:
      containers:
        - name: store
          image: registry.example/ledger/store:1.2
          readinessProbe:
            httpGet: {path: /ready, port: 8080}
            periodSeconds: 1
            timeoutSeconds: 10
            failureThreshold: 1
          env:
            - {name: MEMBERS, value: store-0.store-peers store-1.store-peers}
          volumeMounts:
            - {name: data, mountPath: /data}
---
apiVersion: v1
kind: Service
metadata: {name: store, namespace: ledger}
spec:
  selector: {app: store}
  ports:
    - {name: http, port: 80, targetPort: 8080}
---
apiVersion: v1
kind: Service
metadata: {name: store-peers, namespace: ledger}
spec:
  selector: {app: store}
  ports:
    - {name: http, port: 8080, targetPort: 8080}
