pod='securityContext: {runAsNonRoot: true, runAsUser: 1000, seccompProfile: {type: RuntimeDefault} }'
container='securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]} }'
kubectl -n gallery patch deployment gallery -p "
spec:
  template:
    spec:
      $pod
      initContainers: [{name: theme, $container}]
      containers: [{name: gallery, $container, volumeMounts: [{name: cache, mountPath: /cache}]}]
      volumes: [{name: cache, emptyDir: {} }]"
kubectl -n gallery patch cronjob tidy -p "spec: {jobTemplate: {spec: {template: {spec: {$pod, containers: [{name: tidy, $container}]} } } } }"
kubectl label namespace gallery pod-security.kubernetes.io/enforce=restricted
