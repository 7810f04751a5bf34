apiVersion: v1
kind: Namespace
metadata:
  name: "{{space}}"
---
apiVersion: v1
kind: Namespace
metadata: {name: shop}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: queues.queues.example}
spec:
  group: queues.example
  scope: Namespaced
  names: {plural: queues, kind: Queue}
  versions:
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
      schema:
        openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: queue-administration}
rules:
  - apiGroups: [queues.example]
    resources: ['*']
    verbs: ['*']
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: queue-administration}
roleRef: {kind: ClusterRole, name: queue-administration}
subjects:
  - {kind: Group, name: operators}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: broker
  namespace: "{{space}}"
  finalizers: [queues.example/drain]
data: {host: broker.example}
