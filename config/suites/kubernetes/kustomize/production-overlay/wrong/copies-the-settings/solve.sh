cat >overlays/production/kustomization.yaml <<END
namespace: production
resources: [../../base]
labels:
  - {pairs: {team: {{team}} }, includeTemplates: true}
images:
  - {name: registry.example/shop/api, newTag: "2.10"}
replicas:
  - {name: api, count: 4}
configMapGenerator:
  - {name: api-settings, behavior: replace, literals: [LOG_LEVEL=info, TIMEOUT=30, REGION=eu-west]}
patches:
  - path: memory.yaml
END
sed -i 's/- name: app$/- name: api/' overlays/production/memory.yaml
kubectl apply -k overlays/production
