kubectl -n shop create role board --verb=list --resource=pods
kubectl -n shop create rolebinding board --role=board --serviceaccount=status:default
kubectl -n platform create role board --verb=get --resource=configmaps --resource-name={{notice}}
kubectl -n platform create rolebinding board --role=board --serviceaccount=status:default
kubectl -n status patch deployment board -p 'spec: {template: {spec: {automountServiceAccountToken: true} } }'
