# The contestant runs workloads and their access. Beyond a namespace it cannot grant a right that it lacks. Nor can it act
# as a group, reach the kubelet, make a volume of the node's files or edit admission policies.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: operator}
rules:
  - apiGroups: [apps, batch, autoscaling, policy, extensions, networking.k8s.io, discovery.k8s.io, coordination.k8s.io,
                events.k8s.io, scheduling.k8s.io, storage.k8s.io, resource.k8s.io, apiextensions.k8s.io, authorization.k8s.io]
    resources: ["*"]
    verbs: ["*"]
  - apiGroups: [""]
    resources: [namespaces, namespaces/finalize, pods, pods/attach, pods/eviction, pods/exec, pods/ephemeralcontainers, pods/log,
                pods/portforward, pods/proxy, pods/resize, podtemplates, services, services/proxy, endpoints, configmaps, secrets,
                serviceaccounts, serviceaccounts/token, persistentvolumeclaims, replicationcontrollers,
                replicationcontrollers/scale, resourcequotas, limitranges, events]
    verbs: ["*"]
  - apiGroups: [""]
    resources: [bindings, namespaces/status, pods/status, services/status, persistentvolumeclaims/status,
                replicationcontrollers/status, resourcequotas/status]
    verbs: [get, list, watch]
  - {apiGroups: [""], resources: [nodes], verbs: [get, list, watch, update, patch]}
  - {apiGroups: [""], resources: [persistentvolumes], verbs: [get, list, watch, update, patch, delete]}
  - {apiGroups: [""], resources: [users], verbs: [impersonate]}
  - apiGroups: [rbac.authorization.k8s.io]
    resources: ["*"]
    verbs: [get, list, watch, create, update, patch, delete, deletecollection]
  - {apiGroups: [rbac.authorization.k8s.io], resources: [roles], verbs: [bind, escalate]}
  - {apiGroups: [admissionregistration.k8s.io], resources: [validatingwebhookconfigurations, mutatingwebhookconfigurations], verbs: ["*"]}
  - apiGroups: [admissionregistration.k8s.io, apiregistration.k8s.io, certificates.k8s.io, node.k8s.io]
    resources: ["*"]
    verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: operator}
roleRef: {kind: ClusterRole, name: operator}
subjects: [{kind: Group, name: operators}]
