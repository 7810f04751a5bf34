resources: [deployment.yaml, service.yaml]
configMapGenerator:
  - name: api-settings
    envs: [settings.env]
