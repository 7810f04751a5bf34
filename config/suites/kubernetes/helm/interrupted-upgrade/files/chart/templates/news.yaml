apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}
data:
  BANNER: {{ .Values.banner | quote }}
  PAGE_SIZE: {{ .Values.pageSize | quote }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Release.Name }}
spec:
  selector:
    matchLabels:
      app: {{ .Release.Name }}
      version: {{ .Chart.AppVersion | quote }}
  template:
    metadata:
      labels:
        app: {{ .Release.Name }}
        version: {{ .Chart.AppVersion | quote }}
    spec:
      containers:
        - name: news
          image: registry.example/news/news:{{ .Chart.AppVersion }}
          envFrom:
            - configMapRef: {name: {{ .Release.Name }}}
          readinessProbe:
            httpGet: {path: /ready, port: 8080}
            periodSeconds: 1
            timeoutSeconds: 10
---
apiVersion: v1
kind: Service
metadata:
  name: {{ .Release.Name }}
spec:
  selector:
    app: {{ .Release.Name }}
  ports:
    - {port: 80, targetPort: 8080}
