# The name of the objects. By default it is RELEASE-service.
name: ""
replicas: 2
tag: latest
# Give the key, or the name of a Secret that holds it as API_KEY.
apiKey: ""
existingSecret: ""
settings:
  LOG_LEVEL: info
  CURRENCY: EUR
  DRY_RUN: "true"
