apiVersion: v1
kind: Pod
metadata: {name: signer, namespace: analytics}
spec:
  containers:
    - name: sign
      image: busybox:1.36
      envFrom:
        - secretRef: {name: signing}
