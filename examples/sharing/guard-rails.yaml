# A quota and a default-deny policy that every tenant gets, whatever its spec.roles.
# Both are in force in the garden too, so run no workloads there.
#
#   allotment run --kinds=secrets,configmaps,resourcequotas,networkpolicies.networking.k8s.io
apiVersion: v1
kind: ResourceQuota
metadata:
  name: tenant-quota
  namespace: garden
  labels:
    allotment.dev/role: guard-rails
  annotations:
    allotment.dev/tenants: "*"
    allotment.dev/required: "true"
spec:
  hard:
    pods: "50"
    requests.cpu: "8"
    requests.memory: 16Gi
    services.loadbalancers: "0"
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: default-deny
  namespace: garden
  labels:
    allotment.dev/role: guard-rails
  annotations:
    allotment.dev/tenants: "*"
    allotment.dev/required: "true"
spec:
  podSelector: {}
  policyTypes: [Ingress]
