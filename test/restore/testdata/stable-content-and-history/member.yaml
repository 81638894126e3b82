# What one version of Allotment left in a cluster. Every later version must take it over: never edit this file.
---
apiVersion: v1
kind: Namespace
metadata:
  annotations:
    allotment.dev/created: "true"
    allotment.dev/hub: 5612e00f-043a-4298-8e29-134b08cc9a51
    allotment.dev/tenant-uid: 64a9d6b7-3e31-44e9-82d9-8f66e5789367
  creationTimestamp: "2026-12-31T13:06:03Z"
  labels:
    abroad.tree.allotment.dev/depth: "0"
    allotment.dev/tenant: abroad
    kubernetes.io/metadata.name: tenant-abroad
  name: tenant-abroad
  resourceVersion: "233"
  uid: 6f708a99-d20e-4952-bb67-765ea82de2d2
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
    allotment.dev/hub: 5612e00f-043a-4298-8e29-134b08cc9a51
    allotment.dev/tenant-uid: abbf2860-473d-4259-9ac5-d0f215b41605
  creationTimestamp: "2026-12-31T13:06:11Z"
  labels:
    allotment.dev/tenant: remote
    kubernetes.io/metadata.name: tenant-remote
    remote.tree.allotment.dev/depth: "0"
  name: tenant-remote
  resourceVersion: "241"
  uid: b2f60282-112f-4db9-ad3a-50437b514301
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
    allotment.dev/hub: 5612e00f-043a-4298-8e29-134b08cc9a51
    allotment.dev/id: tenant-abroad/allotment:abroad:view
    allotment.dev/kind: rolebindings.rbac.authorization.k8s.io
  creationTimestamp: "2026-12-31T13:06:03Z"
  labels:
    allotment.dev/access: abroad
    allotment.dev/copy: "true"
  name: allotment:abroad:view
  namespace: tenant-abroad
  resourceVersion: "237"
  uid: f92064a1-dab2-4195-92c0-85fa261458c9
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
    allotment.dev/changed-at: "2026-12-31T13:06:03.134Z"
    allotment.dev/hub: 5612e00f-043a-4298-8e29-134b08cc9a51
    allotment.dev/id: tenant-abroad/db
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role,engine
    allotment.dev/source: garden/db
    allotment.dev/source-namespace-uid: 3e9909bb-3eec-42bc-b83e-ce28f10ca889
  creationTimestamp: "2026-12-31T13:06:03Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: db
    engine: postgres
  name: db
  namespace: tenant-abroad
  resourceVersion: "236"
  uid: 4e502d42-472d-46d2-b02b-55ef20862a3e
stringData:
  username: user-1
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-31T13:06:03.135Z"
    allotment.dev/hub: 5612e00f-043a-4298-8e29-134b08cc9a51
    allotment.dev/id: tenant-abroad/registry
    allotment.dev/kind: secrets
    allotment.dev/pulled-by: builder
    allotment.dev/set-annotations: note
    allotment.dev/set-labels: allotment.dev/role,colour
    allotment.dev/source: garden/registry
    allotment.dev/source-namespace-uid: 3e9909bb-3eec-42bc-b83e-ce28f10ca889
    note: passed-on
  creationTimestamp: "2026-12-31T13:06:03Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: tenant-abroad
  resourceVersion: "239"
  uid: 0aa4ea1d-285c-4327-a33a-d5f3a73f7ecc
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-31T13:06:11.562Z"
    allotment.dev/hub: 5612e00f-043a-4298-8e29-134b08cc9a51
    allotment.dev/id: tenant-remote/registry
    allotment.dev/kind: secrets
    allotment.dev/pulled-by: builder
    allotment.dev/set-annotations: note
    allotment.dev/set-labels: allotment.dev/role,colour
    allotment.dev/source: garden/registry
    allotment.dev/source-namespace-uid: 3e9909bb-3eec-42bc-b83e-ce28f10ca889
    note: passed-on
  creationTimestamp: "2026-12-31T13:06:11Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: tenant-remote
  resourceVersion: "243"
  uid: e25daf95-d923-46c7-a375-ef4ba86a6080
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
    allotment.dev/changed-at: "2026-12-31T13:06:03.135Z"
    allotment.dev/copy-policy: required
    allotment.dev/hub: 5612e00f-043a-4298-8e29-134b08cc9a51
    allotment.dev/id: tenant-abroad/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 3e9909bb-3eec-42bc-b83e-ce28f10ca889
  creationTimestamp: "2026-12-31T13:06:03Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-abroad
  resourceVersion: "238"
  uid: 07384c61-c0ca-4610-84eb-769114cba868
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-31T13:06:11.561Z"
    allotment.dev/copy-policy: required
    allotment.dev/hub: 5612e00f-043a-4298-8e29-134b08cc9a51
    allotment.dev/id: tenant-remote/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 3e9909bb-3eec-42bc-b83e-ce28f10ca889
  creationTimestamp: "2026-12-31T13:06:11Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-remote
  resourceVersion: "244"
  uid: a31fe8f4-3a76-4296-bd38-38d5625cef7f
---
apiVersion: example.com/v1
kind: Widget
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-31T13:06:03.132Z"
    allotment.dev/hub: 5612e00f-043a-4298-8e29-134b08cc9a51
    allotment.dev/id: tenant-abroad/base
    allotment.dev/kind: widgets.example.com
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/base
    allotment.dev/source-namespace-uid: 3e9909bb-3eec-42bc-b83e-ce28f10ca889
  creationTimestamp: "2026-12-31T13:06:03Z"
  generation: 1
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: widget
  name: base
  namespace: tenant-abroad
  resourceVersion: "235"
  uid: 20b079dd-7ad7-4956-b378-68873fea1541
spec:
  size: 1
---
apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: "2026-12-31T13:05:53Z"
  labels:
    kubernetes.io/metadata.name: kube-system
  name: kube-system
  resourceVersion: "3"
  uid: eb056108-cff8-4a67-8d87-c20d552fd196
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
