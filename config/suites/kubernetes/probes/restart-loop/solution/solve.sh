kubectl -n quotes patch deployment quotes -p '
spec:
  template:
    spec:
      containers:
        - name: quotes
          startupProbe: {tcpSocket: {port: 8080}, periodSeconds: 1, failureThreshold: 120}
          livenessProbe: {httpGet: {path: /livez}, timeoutSeconds: 3}'
