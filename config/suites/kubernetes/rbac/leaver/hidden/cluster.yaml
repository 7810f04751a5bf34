apiVersion: v1
kind: Namespace
metadata: {name: shop}
---
apiVersion: v1
kind: Namespace
metadata: {name: data}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: release, namespace: shop}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: metrics, namespace: shop}
---
apiVersion: v1
kind: Secret
metadata:
  name: release-token
  namespace: shop
  annotations: {kubernetes.io/service-account.name: release}
type: kubernetes.io/service-account-token
---
apiVersion: v1
kind: Secret
metadata:
  name: laptop
  namespace: shop
  annotations: {kubernetes.io/service-account.name: metrics}
type: kubernetes.io/service-account-token
---
apiVersion: v1
kind: Secret
metadata: {name: api-token, namespace: shop}
stringData: {token: for-the-shipping-company}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: reader}
rules:
  - apiGroups: ['']
    resources: [pods]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: temporary-access}
roleRef: {kind: ClusterRole, name: reader}
subjects:
  - kind: User
    name: "{{first}}.kim"
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: developers, namespace: shop}
roleRef: {kind: ClusterRole, name: reader}
subjects:
  - kind: User
    name: "{{first}}.kimura"
  - kind: User
    name: "{{first}}.kim"
  - {kind: ServiceAccount, name: release, namespace: shop}
  - {kind: ServiceAccount, name: metrics, namespace: shop}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: analysts, namespace: data}
roleRef: {kind: ClusterRole, name: reader}
subjects:
  - kind: User
    name: "{{first}}.kim"
  - {kind: Group, name: analysts}
  - kind: User
    name: "{{first}}.kim"
