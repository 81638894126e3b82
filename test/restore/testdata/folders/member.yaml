# What one version of Allotment left in a cluster. Every later version must take it over: never edit this file.
---
apiVersion: v1
kind: Namespace
metadata:
  annotations:
    allotment.dev/created: "true"
    allotment.dev/hub: a6774729-9b50-4131-8430-cd5d44dcaeb9
    allotment.dev/tenant-uid: 7d7b1acd-338a-4c77-b579-34fb2b83d2f4
  creationTimestamp: "2027-01-02T04:44:17Z"
  labels:
    abroad.tree.allotment.dev/depth: "0"
    allotment.dev/tenant: abroad
    kubernetes.io/metadata.name: tenant-abroad
  name: tenant-abroad
  resourceVersion: "233"
  uid: b7707f22-3daf-4e29-b49c-450d2c37e08a
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
---
apiVersion: v1
kind: Namespace
metadata:
  annotations:
    allotment.dev/created: "true"
    allotment.dev/hub: a6774729-9b50-4131-8430-cd5d44dcaeb9
    allotment.dev/tenant-uid: 3e601909-7356-4c22-856a-3debb46d71cc
  creationTimestamp: "2027-01-02T04:44:28Z"
  labels:
    allotment.dev/tenant: remote
    kubernetes.io/metadata.name: tenant-remote
    remote.tree.allotment.dev/depth: "0"
  name: tenant-remote
  resourceVersion: "242"
  uid: bd21df61-8bdf-45fb-8c62-dbc5b31eb6ee
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  annotations:
    allotment.dev/hub: a6774729-9b50-4131-8430-cd5d44dcaeb9
    allotment.dev/id: tenant-abroad/allotment:abroad:view
    allotment.dev/kind: rolebindings.rbac.authorization.k8s.io
  creationTimestamp: "2027-01-02T04:44:17Z"
  labels:
    allotment.dev/access: abroad
    allotment.dev/copy: "true"
  name: allotment:abroad:view
  namespace: tenant-abroad
  resourceVersion: "237"
  uid: 3155a396-4ea9-4a29-bd83-2889788d3bd0
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: view
subjects:
- apiGroup: rbac.authorization.k8s.io
  kind: Group
  name: auditors
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T04:44:17.221Z"
    allotment.dev/hub: a6774729-9b50-4131-8430-cd5d44dcaeb9
    allotment.dev/id: tenant-abroad/db
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role,engine
    allotment.dev/source: garden/db
    allotment.dev/source-namespace-uid: 19b94fcf-7230-4af3-b47e-c96e5b9b0d3b
  creationTimestamp: "2027-01-02T04:44:17Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: db
    engine: postgres
  name: db
  namespace: tenant-abroad
  resourceVersion: "239"
  uid: e495c50b-1315-49a6-b480-89874068678a
stringData:
  username: user-1
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T04:44:17.221Z"
    allotment.dev/hub: a6774729-9b50-4131-8430-cd5d44dcaeb9
    allotment.dev/id: tenant-abroad/registry
    allotment.dev/kind: secrets
    allotment.dev/pulled-by: builder
    allotment.dev/set-annotations: note
    allotment.dev/set-labels: allotment.dev/role,colour
    allotment.dev/source: garden/registry
    allotment.dev/source-namespace-uid: 19b94fcf-7230-4af3-b47e-c96e5b9b0d3b
    note: passed-on
  creationTimestamp: "2027-01-02T04:44:17Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: tenant-abroad
  resourceVersion: "236"
  uid: 65f4356f-cc78-4c19-ae8c-6878bbf5054a
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T04:44:28.513Z"
    allotment.dev/hub: a6774729-9b50-4131-8430-cd5d44dcaeb9
    allotment.dev/id: tenant-remote/registry
    allotment.dev/kind: secrets
    allotment.dev/pulled-by: builder
    allotment.dev/set-annotations: note
    allotment.dev/set-labels: allotment.dev/role,colour
    allotment.dev/source: garden/registry
    allotment.dev/source-namespace-uid: 19b94fcf-7230-4af3-b47e-c96e5b9b0d3b
    note: passed-on
  creationTimestamp: "2027-01-02T04:44:28Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: tenant-remote
  resourceVersion: "244"
  uid: bc0f9235-e52c-4425-aa33-dc3efd26676f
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
    allotment.dev/changed-at: "2027-01-02T04:44:17.220Z"
    allotment.dev/copy-policy: required
    allotment.dev/hub: a6774729-9b50-4131-8430-cd5d44dcaeb9
    allotment.dev/id: tenant-abroad/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 19b94fcf-7230-4af3-b47e-c96e5b9b0d3b
  creationTimestamp: "2027-01-02T04:44:17Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-abroad
  resourceVersion: "238"
  uid: 240b0331-7974-4676-9782-c679586cb7e1
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T04:44:28.513Z"
    allotment.dev/copy-policy: required
    allotment.dev/hub: a6774729-9b50-4131-8430-cd5d44dcaeb9
    allotment.dev/id: tenant-remote/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 19b94fcf-7230-4af3-b47e-c96e5b9b0d3b
  creationTimestamp: "2027-01-02T04:44:28Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-remote
  resourceVersion: "243"
  uid: d0848bb6-55ad-4cba-b497-84ac8c9a3613
---
apiVersion: example.com/v1
kind: Widget
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T04:44:17.220Z"
    allotment.dev/hub: a6774729-9b50-4131-8430-cd5d44dcaeb9
    allotment.dev/id: tenant-abroad/base
    allotment.dev/kind: widgets.example.com
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/base
    allotment.dev/source-namespace-uid: 19b94fcf-7230-4af3-b47e-c96e5b9b0d3b
  creationTimestamp: "2027-01-02T04:44:17Z"
  generation: 1
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: widget
  name: base
  namespace: tenant-abroad
  resourceVersion: "235"
  uid: 0434ba13-f130-4a87-a5e2-5b5dba37e697
spec:
  size: 1
---
apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: "2027-01-02T04:44:07Z"
  labels:
    kubernetes.io/metadata.name: kube-system
  name: kube-system
  resourceVersion: "7"
  uid: 3767404d-8196-489b-81c6-0fa8baf42f5d
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
