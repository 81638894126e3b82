# What one version of Allotment left in a cluster. Every later version must take it over: never edit this file.
---
apiVersion: v1
kind: Namespace
metadata:
  annotations:
    allotment.dev/created: "true"
    allotment.dev/hub: 1103e165-7850-4a09-a57f-855b6bd0faa1
    allotment.dev/tenant-uid: 7ce272be-5c0c-4994-8c72-e903d0ccecec
  creationTimestamp: "2026-12-25T14:22:59Z"
  labels:
    abroad.tree.allotment.dev/depth: "0"
    allotment.dev/tenant: abroad
    kubernetes.io/metadata.name: tenant-abroad
  name: tenant-abroad
  resourceVersion: "233"
  uid: 47329b5f-adf6-4a3a-b149-58de7349478b
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/hub: 1103e165-7850-4a09-a57f-855b6bd0faa1
    allotment.dev/id: tenant-abroad/db
    allotment.dev/set-labels: allotment.dev/role,engine
    allotment.dev/source: garden/db
    allotment.dev/source-namespace-uid: 3ca397b3-869f-4221-a72d-7fb160390e2a
  creationTimestamp: "2026-12-25T14:22:59Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: db
    engine: postgres
  name: db
  namespace: tenant-abroad
  resourceVersion: "239"
  uid: aabd64ae-8d2a-4ce0-8862-43b0f04ba0a5
stringData:
  username: user-1
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/hub: 1103e165-7850-4a09-a57f-855b6bd0faa1
    allotment.dev/id: tenant-abroad/registry
    allotment.dev/pulled-by: builder
    allotment.dev/set-annotations: note
    allotment.dev/set-labels: allotment.dev/role,colour
    allotment.dev/source: garden/registry
    allotment.dev/source-namespace-uid: 3ca397b3-869f-4221-a72d-7fb160390e2a
    note: passed-on
  creationTimestamp: "2026-12-25T14:22:59Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: tenant-abroad
  resourceVersion: "236"
  uid: bc242d0d-efc8-4e26-95bf-22db4b6cdffe
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/copy-policy: required
    allotment.dev/hub: 1103e165-7850-4a09-a57f-855b6bd0faa1
    allotment.dev/id: tenant-abroad/policy
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 3ca397b3-869f-4221-a72d-7fb160390e2a
  creationTimestamp: "2026-12-25T14:22:59Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-abroad
  resourceVersion: "237"
  uid: 412f168a-318c-4bf7-aa20-61418d7be039
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  annotations:
    allotment.dev/hub: 1103e165-7850-4a09-a57f-855b6bd0faa1
    allotment.dev/id: tenant-abroad/allotment:abroad:view
  creationTimestamp: "2026-12-25T14:22:59Z"
  labels:
    allotment.dev/access: abroad
    allotment.dev/copy: "true"
  name: allotment:abroad:view
  namespace: tenant-abroad
  resourceVersion: "238"
  uid: 8b50fcce-1eb8-4d91-be77-5a735908cfc6
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: view
subjects:
- apiGroup: rbac.authorization.k8s.io
  kind: Group
  name: auditors
---
apiVersion: example.com/v1
kind: Widget
metadata:
  annotations:
    allotment.dev/hub: 1103e165-7850-4a09-a57f-855b6bd0faa1
    allotment.dev/id: tenant-abroad/base
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/base
    allotment.dev/source-namespace-uid: 3ca397b3-869f-4221-a72d-7fb160390e2a
  creationTimestamp: "2026-12-25T14:22:59Z"
  generation: 1
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: widget
  name: base
  namespace: tenant-abroad
  resourceVersion: "235"
  uid: a942cb6e-6e1c-479c-ac8a-2436b4a0d2fe
spec:
  size: 1
---
apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: "2026-12-25T14:22:49Z"
  labels:
    kubernetes.io/metadata.name: kube-system
  name: kube-system
  resourceVersion: "5"
  uid: 57aa257c-50eb-4c25-a7c1-2fab1fba81a1
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
