cat >production.yaml <<END
name: billing
replicas: {{replicas}}
tag: "3.10"
existingSecret: billing-key
settings: {LOG_LEVEL: warn, DRY_RUN: null}
END
helm -n billing install billing chart -f production.yaml --take-ownership
