# A pull secret for every namespace, listed in every ServiceAccount there,
# so that no Pod has to name it. Namespaces and ServiceAccounts made later get it too.
apiVersion: v1
kind: Secret
metadata:
  name: pull-secret
  namespace: garden
  labels:
    allotment.dev/role: registry
  annotations:
    allotment.dev/tenants: "*"
    # "*" leaves out the reserved namespaces and the platform's own, so those that need it are named.
    allotment.dev/namespaces: "*, default"
    allotment.dev/image-pull-secret-for: "*"
type: kubernetes.io/dockerconfigjson
stringData:
  .dockerconfigjson: |
    {"auths": {"registry.example.com": {"username": "robot", "password": "change-me"}}}
