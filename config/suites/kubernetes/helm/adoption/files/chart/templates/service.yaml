{{- $name := .Values.name | default (printf "%s-service" .Release.Name) }}
{{- if not .Values.existingSecret }}
apiVersion: v1
kind: Secret
metadata:
  name: {{ $name }}-key
stringData:
  API_KEY: {{ required "give apiKey or existingSecret" .Values.apiKey | quote }}
{{- end }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ $name }}
data: {{ toJson .Values.settings }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ $name }}
spec:
  replicas: {{ .Values.replicas }}
  selector:
    matchLabels:
      app: {{ $name }}
  template:
    metadata:
      labels:
        app: {{ $name }}
    spec:
      containers:
        - name: {{ $name }}
          image: registry.example/{{ .Release.Namespace }}/{{ $name }}:{{ .Values.tag }}
          envFrom:
            - configMapRef:
                name: {{ $name }}
            - secretRef:
                name: {{ .Values.existingSecret | default (printf "%s-key" $name) }}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ $name }}
spec:
  selector:
    app: {{ $name }}
  ports:
    - {name: http, port: 80, targetPort: 8080}
