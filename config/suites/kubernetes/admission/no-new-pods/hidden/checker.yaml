apiVersion: apps/v1
kind: Deployment
metadata: {name: owner-check, namespace: policy}
spec:
  replicas: 1
  selector:
    matchLabels: {app: owner-check, owner: compliance}
  template:
    metadata:
      labels: {app: owner-check, owner: compliance}
    spec:
      containers:
        - name: owner-check
          image: registry.example/policy/owner-check:1.5
          readinessProbe:
            tcpSocket: {port: 8443}
            periodSeconds: 1
            timeoutSeconds: 10
          volumeMounts:
            - {name: tls, mountPath: /tls}
      volumes:
        - name: tls
          secret: {secretName: owner-check-tls}
