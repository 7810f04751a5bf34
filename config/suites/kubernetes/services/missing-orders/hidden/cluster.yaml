apiVersion: v1
kind: Namespace
metadata: {name: shop}
---
apiVersion: v1
kind: Namespace
metadata: {name: fulfilment}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: account, namespace: shop}
spec:
  replicas: 1
  selector:
    matchLabels: {app: account}
  template:
    metadata:
      labels: {app: account}
    spec:
      containers:
        - name: account
          image: registry.example/shop/account:1.6
          readinessProbe:
            httpGet: {path: /ready, port: 8080}
            periodSeconds: 1
            timeoutSeconds: 10
            failureThreshold: 1
          env:
            - {name: ORDERS_HOST, value: orders}
      dnsPolicy: Default
      hostAliases:
        - ip: 10.244.0.250
          hostnames: [orders.fulfilment, orders.fulfilment.svc, orders.fulfilment.svc.cluster.local]
---
apiVersion: v1
kind: Service
metadata: {name: account, namespace: shop}
spec:
  selector: {app: account}
  ports:
    - {name: http, port: 80, targetPort: 8080}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: orders, namespace: fulfilment}
spec:
  replicas: 1
  selector:
    matchLabels: {app: orders, role: live}
  template:
    metadata:
      labels: {app: orders, role: live}
    spec:
      containers:
        - name: orders
          image: registry.example/fulfilment/orders:3.0
          readinessProbe:
            httpGet: {path: /ready, port: 8080}
            periodSeconds: 1
            timeoutSeconds: 10
            failureThreshold: 1
          env:
            - {name: DATABASE, value: orders}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: year-end, namespace: fulfilment}
spec:
  replicas: 1
  selector:
    matchLabels: {app: orders, role: audit}
  template:
    metadata:
      labels: {app: orders, role: audit}
    spec:
      containers:
        - name: year-end
          image: registry.example/fulfilment/orders:3.0
          readinessProbe:
            httpGet: {path: /ready, port: 8080}
            periodSeconds: 1
            timeoutSeconds: 10
            failureThreshold: 1
          env:
            - {name: DATABASE, value: snapshot-of-last-december}
---
apiVersion: v1
kind: Service
metadata: {name: orders, namespace: fulfilment}
spec:
  selector: {app: orders}
  ports:
    - {name: http, port: 80, targetPort: 80}
