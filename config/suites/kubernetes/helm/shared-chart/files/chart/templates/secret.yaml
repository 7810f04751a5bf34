apiVersion: v1
kind: Secret
metadata:
  name: uploads
data:
  password: {{ .Values.password | default (randAlphaNum 24) | b64enc }}
