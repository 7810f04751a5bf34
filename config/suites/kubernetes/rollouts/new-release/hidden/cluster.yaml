apiVersion: v1
kind: Namespace
metadata: {name: shop}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: storefront, namespace: shop}
data:
  currency: "{{currency}}"
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: storefront, namespace: shop}
spec:
  replicas: 2
  selector:
    matchLabels: {app: storefront}
  template:
    metadata:
      labels: {app: storefront}
    spec:
      containers:
        - name: storefront
          image: registry.example/shop/storefront:1.9
          readinessProbe:
            tcpSocket: {port: 8080}
            periodSeconds: 1
            timeoutSeconds: 10
          env:
            - name: SHOP_CURRENCY
              valueFrom:
                configMapKeyRef: {name: storefront, key: currency}
---
apiVersion: v1
kind: Service
metadata: {name: storefront, namespace: shop}
spec:
  selector: {app: storefront}
  ports:
    - {name: http, port: 80, targetPort: 8080}
