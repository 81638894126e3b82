# Lets the admins of a namespace manage its Subtenants. The chart has this right
# already; apply the file where Allotment runs without it, as in the playground.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: allotment-self-service
  labels:
    rbac.authorization.k8s.io/aggregate-to-admin: "true"
rules:
  - apiGroups: [allotment.dev]
    resources: [subtenants]
    verbs: [get, list, watch, create, update, patch, delete, deletecollection]
