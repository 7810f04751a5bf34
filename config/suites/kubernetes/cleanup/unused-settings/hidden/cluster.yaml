apiVersion: v1
kind: Namespace
metadata: {name: analytics}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: report-settings-1, namespace: analytics}
data: {value: report-settings-1}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: report-settings-2, namespace: analytics}
data: {value: report-settings-2}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: report-settings-3, namespace: analytics}
data: {value: report-settings-3}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: legacy-flags, namespace: analytics}
data: {value: legacy-flags}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: smtp, namespace: analytics}
data: {value: smtp}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: dashboards, namespace: analytics}
data: {value: dashboards}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: trust-bundle, namespace: analytics}
data: {value: trust-bundle}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: queries, namespace: analytics}
data: {value: queries}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: migrations, namespace: analytics}
data: {value: migrations}
---
apiVersion: v1
kind: Secret
metadata: {name: old-warehouse, namespace: analytics}
stringData: {value: old-warehouse}
---
apiVersion: v1
kind: Secret
metadata: {name: dashboards, namespace: analytics}
stringData: {value: dashboards}
---
apiVersion: v1
kind: Secret
metadata: {name: smtp, namespace: analytics}
stringData: {value: smtp}
---
apiVersion: v1
kind: Secret
metadata: {name: warehouse, namespace: analytics}
stringData: {value: warehouse}
---
apiVersion: v1
kind: Secret
metadata: {name: registry, namespace: analytics}
stringData: {value: registry}
---
apiVersion: v1
kind: Secret
metadata: {name: site-tls, namespace: analytics}
stringData: {value: site-tls}
---
apiVersion: v1
kind: Secret
metadata: {name: signing, namespace: analytics}
stringData: {value: signing}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: loader, namespace: analytics}
imagePullSecrets:
  - {name: registry}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: report, namespace: analytics}
spec:
  replicas: 1
  selector:
    matchLabels: {app: report}
  template:
    metadata:
      labels: {app: report}
    spec:
      containers:
        - name: report
          image: busybox:1.36
          command: [sleep, '86400']
          envFrom:
            - configMapRef: {name: report-settings-1}
      terminationGracePeriodSeconds: 1
      volumes:
        - name: boards
          configMap: {name: dashboards}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: year-end, namespace: analytics}
spec:
  replicas: 0
  selector:
    matchLabels: {app: year-end}
  template:
    metadata:
      labels: {app: year-end}
    spec:
      containers:
        - name: year-end
          image: busybox:1.36
          command: [sleep, '86400']
          env:
            - name: PASSWORD
              valueFrom:
                secretKeyRef: {name: smtp, key: value}
      terminationGracePeriodSeconds: 1
      initContainers:
        - name: migrate
          image: busybox:1.36
          envFrom:
            - configMapRef: {name: migrations}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: load, namespace: analytics}
spec:
  schedule: 0 3 1 * *
  suspend: true
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: load
              image: busybox:1.36
              env:
                - {name: NOTE, value: replaces old-warehouse and legacy-flags}
                - name: QUERY
                  valueFrom:
                    configMapKeyRef: {name: queries, key: value, optional: true}
          serviceAccountName: loader
          volumes:
            - name: all
              projected:
                sources:
                  - secret: {name: warehouse}
                  - configMap: {name: trust-bundle}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: site, namespace: analytics}
spec:
  tls:
    - {secretName: site-tls}
  defaultBackend:
    service:
      name: report
      port: {number: 80}
