kubectl patch clusterrolebinding automation --type=json -p '[{op: remove, path: /subjects/1}]'
kubectl -n shop patch rolebinding on-call --type=json -p '[{op: remove, path: /subjects/1}]'
kubectl -n shop create --validate=false -f - <<END
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: deployer}
rules:
  - {apiGroups: [apps], resources: [deployments], resourceNames: [{{app}}], verbs: [get, patch]}
  - {apiGroups: [apps], resources: [deployments/scale], resourceNames: [{{app}}], verbs: [patch]}
  - {apiGroups: [""], resources: [pods], verbs: [list]}
  - {apiGroups: [""], resources: [pods/log], verbs: [get]}
END
kubectl -n shop create rolebinding deployer --role=deployer --serviceaccount=ci:deployer
kubectl -n payments delete rolebinding builds
