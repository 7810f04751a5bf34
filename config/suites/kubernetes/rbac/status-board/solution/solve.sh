kubectl -n status create serviceaccount board
kubectl -n shop create role board --verb=list --resource=pods
kubectl -n shop create rolebinding board --role=board --serviceaccount=status:board
kubectl -n platform create role board --verb=get --resource=configmaps --resource-name={{notice}}
kubectl -n platform create rolebinding board --role=board --serviceaccount=status:board
kubectl -n status patch deployment board -p 'spec: {template: {spec: {serviceAccountName: board, automountServiceAccountToken: true} } }'
