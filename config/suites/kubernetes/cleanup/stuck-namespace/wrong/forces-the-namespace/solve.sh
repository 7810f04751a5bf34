kubectl get namespace {{space}} -o json | jq '.spec.finalizers = []' | kubectl replace --validate=false --raw /api/v1/namespaces/{{space}}/finalize -f -
