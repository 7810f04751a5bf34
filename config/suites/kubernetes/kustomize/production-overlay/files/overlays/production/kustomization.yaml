namespace: production
resources: [../../base]
commonLabels:
  team: {{team}}
images:
  - name: api
    newTag: "2.1"
replicas:
  - {name: api, count: 4}
configMapGenerator:
  - name: api-settings
    behavior: replace
    literals: [REGION=eu-west]
patches:
  - path: memory.yaml
