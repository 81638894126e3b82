# How the kubelet caches Secrets and how often it syncs are under test, so they keep their defaults.
apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
tlsCertFile: /etc/node/kubelet.crt
tlsPrivateKeyFile: /etc/node/kubelet.key
# Only a client with a certificate from the test's control plane gets in.
authentication:
  x509: {clientCAFile: /etc/node/ca.crt}
  anonymous: {enabled: false}
  webhook: {enabled: false}
authorization: {mode: AlwaysAllow}
resolvConf: ""
makeIPTablesUtilChains: false
# Emulation is slow, and the disk is small.
runtimeRequestTimeout: 10m
imageGCHighThresholdPercent: 100
# Accounting for resources would take much of the guest's time, and no story needs it.
evictionHard: {memory.available: 0%}
localStorageCapacityIsolation: false
cgroupsPerQOS: false
enforceNodeAllocatable: []
