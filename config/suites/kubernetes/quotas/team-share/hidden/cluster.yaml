apiVersion: v1
kind: Namespace
metadata: {name: research}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: urgent}
value: 10000
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: batch}
value: 10
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: notebook, namespace: research}
spec:
  replicas: 0
  selector:
    matchLabels: {app: notebook}
  template:
    metadata:
      labels: {app: notebook}
    spec:
      containers:
        - name: notebook
          image: busybox:1.36
          command: [sleep, '86400']
          resources:
            requests: {memory: 512Mi}
      terminationGracePeriodSeconds: 1
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: wiki, namespace: research}
spec:
  replicas: 0
  selector:
    matchLabels: {app: wiki}
  template:
    metadata:
      labels: {app: wiki}
    spec:
      containers:
        - name: wiki
          image: busybox:1.36
          command: [sleep, '86400']
      terminationGracePeriodSeconds: 1
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: train, namespace: research}
spec:
  schedule: 0 3 1 * *
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: train
              image: busybox:1.36
              resources:
                limits: {memory: 1Gi}
          priorityClassName: batch
