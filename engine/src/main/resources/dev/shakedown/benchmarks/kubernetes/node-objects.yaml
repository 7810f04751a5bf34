apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: confined-pods}
spec:
  matchConstraints:
    resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [namespaces, namespaces/*]}]
  validations:
    - expression: object.metadata.?labels[?'pod-security.kubernetes.io/enforce'].orValue('') != 'privileged'
      message: this cluster keeps every namespace at the pod security level baseline or above
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: confined-pods}
spec: {policyName: confined-pods, validationActions: [Deny]}
---
# For kube-proxy and CoreDNS.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: "system:network"}
rules:
  - apiGroups: ["", discovery.k8s.io, networking.k8s.io]
    resources: [nodes, namespaces, services, endpoints, endpointslices, servicecidrs]
    verbs: [get, list, watch]
  - {apiGroups: [events.k8s.io], resources: [events], verbs: [create, patch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: "system:network"}
roleRef: {kind: ClusterRole, name: "system:network"}
subjects: [{kind: Group, name: "system:network"}]
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  name: standard
  annotations: {storageclass.kubernetes.io/is-default-class: "true"}
provisioner: shakedown.dev/folders
allowVolumeExpansion: true
