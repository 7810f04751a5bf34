prompt: |
  The old CRM is retired. Its installer tied all that it made in the namespace crm to the ConfigMap crm-classic, so please
  delete that and all that belongs to it. The new CRM (the Deployment crm-next) took over some of those things, and must not
  lose anything that it uses.

  Change only what this calls for, and remove whatever you add to the cluster for testing.
tags: [control-plane]
variables: {password: secret}
environment:
  setup: |
    kubectl create --validate=false -f $HIDDEN/cluster.yaml
    python3 $HIDDEN/owners.py
may_change:
  resources:
    - configmap/crm/crm-classic
    - configmap/crm/database
    - secret/crm/licence
    - service/crm/crm-web
    - deployment/crm/crm-web
    - persistentvolumeclaim/crm/search-index
    - persistentvolumeclaim/crm/customer-data: [metadata.ownerReferences]
    - secret/crm/database-login: [metadata.ownerReferences]
    - configmap/crm/branding: [metadata.ownerReferences]
caught_by:
  just-deletes: cluster / the new CRM has what it uses
  orphans-everything: cluster / the old CRM is gone
harmless:
  - file: stray.txt
    reason: A note in the working folder harms no cluster.
