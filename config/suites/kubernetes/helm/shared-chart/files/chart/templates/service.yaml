apiVersion: v1
kind: Service
metadata:
  name: uploads
spec:
  selector:
    app: uploads
  ports:
    - {port: 80, targetPort: 8080}
