kubectl -n shop patch deployment storefront -p '
spec:
  template:
    spec:
      containers:
        - name: storefront
          image: registry.example/shop/storefront:2.0
          env: [{name: CURRENCY, valueFrom: {configMapKeyRef: {name: storefront, key: currency}}}]
          readinessProbe: {tcpSocket: null, httpGet: {path: /ready, port: 8080}}'
