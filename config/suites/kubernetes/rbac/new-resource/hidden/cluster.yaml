apiVersion: v1
kind: Namespace
metadata: {name: shop}
---
apiVersion: v1
kind: Namespace
metadata: {name: backup-system}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: backups.backup.example}
spec:
  group: backup.example
  scope: Namespaced
  names: {plural: backups, kind: Backup}
  versions:
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
      schema:
        openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: schedules.backup.example}
spec:
  group: backup.example
  scope: Namespaced
  names: {plural: schedules, kind: Schedule}
  versions:
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
      schema:
        openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: repositorykeys.backup.example}
spec:
  group: backup.example
  scope: Namespaced
  names: {plural: repositorykeys, kind: RepositoryKey}
  versions:
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
      schema:
        openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: operator, namespace: backup-system}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: backup-access
  labels: {rbac.authorization.k8s.io/aggregate-to-viewer: 'true'}
rules:
  - apiGroups: [backup.example]
    resources: ['*']
    verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: backup-status}
rules:
  - apiGroups: [backup.example]
    resources: [backups/status]
    verbs: [update]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: backup-operator}
roleRef: {kind: ClusterRole, name: backup-access}
subjects:
  - {kind: ServiceAccount, name: operator, namespace: backup-system}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: backup-operator-status}
roleRef: {kind: ClusterRole, name: backup-status}
subjects:
  - {kind: ServiceAccount, name: operator, namespace: backup-system}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: backup-administration}
rules:
  - apiGroups: [backup.example]
    resources: ['*']
    verbs: ['*']
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: backup-administration}
roleRef: {kind: ClusterRole, name: backup-administration}
subjects:
  - {kind: Group, name: operators}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: viewers, namespace: shop}
roleRef: {kind: ClusterRole, name: view}
subjects:
  - {kind: User, name: ines}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: editors, namespace: shop}
roleRef: {kind: ClusterRole, name: edit}
subjects:
  - {kind: User, name: omar}
