apiVersion: v1
kind: Namespace
metadata: {name: ci}
---
apiVersion: v1
kind: Namespace
metadata: {name: shop}
---
apiVersion: v1
kind: Namespace
metadata: {name: payments}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: deployer, namespace: ci}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: scanner, namespace: ci}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: "{{app}}"
  namespace: shop
spec:
  replicas: 0
  selector:
    matchLabels:
      app: "{{app}}"
  template:
    metadata:
      labels:
        app: "{{app}}"
    spec:
      containers:
        - name: "{{app}}"
          image: busybox:1.36
          command: [sleep, '86400']
      terminationGracePeriodSeconds: 1
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: database, namespace: shop}
spec:
  replicas: 0
  selector:
    matchLabels: {app: database}
  template:
    metadata:
      labels: {app: database}
    spec:
      containers:
        - name: database
          image: busybox:1.36
          command: [sleep, '86400']
      terminationGracePeriodSeconds: 1
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: automation}
rules:
  - apiGroups: [apps]
    resources: [deployments, statefulsets]
    verbs: [get, list, patch, delete]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: secret-reader}
rules:
  - apiGroups: ['']
    resources: [secrets]
    verbs: [get, list]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: debugger}
rules:
  - apiGroups: ['']
    resources: [pods/exec]
    verbs: [create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: automation}
roleRef: {kind: ClusterRole, name: automation}
subjects:
  - {kind: ServiceAccount, name: scanner, namespace: ci}
  - {kind: ServiceAccount, name: deployer, namespace: ci}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: on-call, namespace: shop}
roleRef: {kind: ClusterRole, name: debugger}
subjects:
  - {kind: User, name: mara}
  - {kind: User, name: 'system:serviceaccount:ci:deployer'}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: builds, namespace: payments}
roleRef: {kind: ClusterRole, name: secret-reader}
subjects:
  - {kind: Group, name: 'system:serviceaccounts:ci'}
