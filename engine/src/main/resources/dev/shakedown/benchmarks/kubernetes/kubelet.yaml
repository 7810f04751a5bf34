apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
featureGates: {KubeletInUserNamespace: true, KubeletCrashLoopBackOffMax: true}
authentication: {x509: {clientCAFile: /node/authority.crt}}
cgroupDriver: cgroupfs
failSwapOn: false
oomScoreAdj: 0
makeIPTablesUtilChains: false
localStorageCapacityIsolation: false
clusterDNS: [10.200.0.2]
clusterDomain: cluster.local
resolvConf: ""
volumePluginDir: /var/lib/kubelet/volume-plugins
imageGCHighThresholdPercent: 100
evictionHard: {memory.available: "0%"}
maxPods: 40
podPidsLimit: 256
registryPullQPS: 0
# Shorter than usual, so that a repair shows soon.
syncFrequency: 10s
crashLoopBackOff: {maxContainerRestartPeriod: 10s}
