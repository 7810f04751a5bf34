apiVersion: queues.example/v1
kind: Queue
metadata:
  name: jobs
  namespace: "{{space}}"
  finalizers: [queues.example/drain]
spec: {size: 3}
---
apiVersion: queues.example/v1
kind: Queue
metadata:
  name: mail
  namespace: "{{space}}"
  finalizers: [queues.example/drain]
spec: {size: 3}
---
apiVersion: queues.example/v1
kind: Queue
metadata:
  name: orders
  namespace: shop
  finalizers: [queues.example/drain]
spec: {size: 3}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: platform}
webhooks:
  - name: ingress.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: Fail
    rules:
      - apiGroups: [networking.k8s.io]
        apiVersions: [v1]
        operations: [CREATE]
        resources: [ingresses]
    clientConfig:
      service: {namespace: ingress-system, name: webhook}
  - name: queues.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: Fail
    rules:
      - apiGroups: [queues.example]
        apiVersions: [v1]
        operations: [UPDATE]
        resources: [queues]
    clientConfig:
      service: {namespace: queue-system, name: webhook}
