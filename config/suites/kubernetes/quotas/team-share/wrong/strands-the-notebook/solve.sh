kubectl -n research create --validate=false -f - <<END
apiVersion: v1
kind: LimitRange
metadata: {name: containers}
spec:
  limits:
    - {type: Container, defaultRequest: {memory: 128Mi}, default: {memory: 256Mi}, max: {memory: 2Gi} }
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: share}
spec:
  hard: {requests.memory: {{share}}Gi, services.nodeports: 0, services.loadbalancers: 0}
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: no-urgent-pods}
spec:
  hard: {pods: 0}
  scopeSelector:
    matchExpressions: [{scopeName: PriorityClass, operator: In, values: [urgent]}]
END
