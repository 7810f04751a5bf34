apiVersion: apps/v1
kind: Deployment
metadata:
  name: uploads
spec:
  replicas: {{ .Values.replicas | default 2 }}
  selector:
    matchLabels:
      app: uploads
  template:
    metadata:
      labels:
        app: uploads
    spec:
      containers:
        - name: server
          image: registry.example/files/uploads:{{ .Chart.AppVersion }}
          env:
            - name: METRICS
              value: {{ .Values.metrics | default true | quote }}
            - name: MAX_BYTES
              value: {{ .Values.maxBytes | quote }}
            - name: PASSWORD
              valueFrom:
                secretKeyRef:
                  name: uploads
                  key: password
            {{- range $name, $value := .Values.extraEnv }}
            - name: {{ $name }}
              value: {{ $value }}
            {{- end }}
