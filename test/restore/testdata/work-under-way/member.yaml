# What one version of Allotment left in a cluster. Every later version must take it over: never edit this file.
---
apiVersion: v1
kind: Namespace
metadata:
  annotations:
    allotment.dev/created: "true"
    allotment.dev/hub: d934aa98-e3d5-46b8-a057-0621f87bc39c
    allotment.dev/tenant-uid: d8423179-ea24-4bbc-9ac6-510e5d304f4b
  creationTimestamp: "2026-12-30T02:00:08Z"
  labels:
    abroad.tree.allotment.dev/depth: "0"
    allotment.dev/tenant: abroad
    kubernetes.io/metadata.name: tenant-abroad
  name: tenant-abroad
  resourceVersion: "234"
  uid: c51f5130-e50c-4650-a909-60cb18be174b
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
    allotment.dev/hub: d934aa98-e3d5-46b8-a057-0621f87bc39c
    allotment.dev/tenant-uid: eaea9d02-736e-49f4-ae08-c75ed4a1d594
  creationTimestamp: "2026-12-30T02:00:17Z"
  labels:
    allotment.dev/tenant: remote
    kubernetes.io/metadata.name: tenant-remote
    remote.tree.allotment.dev/depth: "0"
  name: tenant-remote
  resourceVersion: "242"
  uid: c87f92cc-81d4-4fcd-8af3-e84a652cb4e6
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
    allotment.dev/hub: d934aa98-e3d5-46b8-a057-0621f87bc39c
    allotment.dev/id: tenant-abroad/allotment:abroad:view
    allotment.dev/kind: rolebindings.rbac.authorization.k8s.io
  creationTimestamp: "2026-12-30T02:00:08Z"
  labels:
    allotment.dev/access: abroad
    allotment.dev/copy: "true"
  name: allotment:abroad:view
  namespace: tenant-abroad
  resourceVersion: "238"
  uid: 29016e1a-ee0d-4f8e-b58e-159787962589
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
    allotment.dev/changed-at: "2026-12-30T02:00:08.641Z"
    allotment.dev/hub: d934aa98-e3d5-46b8-a057-0621f87bc39c
    allotment.dev/id: tenant-abroad/db
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role,engine
    allotment.dev/source: garden/db
    allotment.dev/source-namespace-uid: 3d44c998-f6c3-45fc-8948-139481ec1301
  creationTimestamp: "2026-12-30T02:00:08Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: db
    engine: postgres
  name: db
  namespace: tenant-abroad
  resourceVersion: "239"
  uid: 068e699d-4a03-4458-abc6-7c5051cfe0be
stringData:
  username: user-1
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-30T02:00:08.641Z"
    allotment.dev/hub: d934aa98-e3d5-46b8-a057-0621f87bc39c
    allotment.dev/id: tenant-abroad/registry
    allotment.dev/kind: secrets
    allotment.dev/pulled-by: builder
    allotment.dev/set-annotations: note
    allotment.dev/set-labels: allotment.dev/role,colour
    allotment.dev/source: garden/registry
    allotment.dev/source-namespace-uid: 3d44c998-f6c3-45fc-8948-139481ec1301
    note: passed-on
  creationTimestamp: "2026-12-30T02:00:08Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: tenant-abroad
  resourceVersion: "240"
  uid: 8de39164-8f67-4d11-991c-646949171322
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-30T02:00:17.770Z"
    allotment.dev/hub: d934aa98-e3d5-46b8-a057-0621f87bc39c
    allotment.dev/id: tenant-remote/registry
    allotment.dev/kind: secrets
    allotment.dev/pulled-by: builder
    allotment.dev/set-annotations: note
    allotment.dev/set-labels: allotment.dev/role,colour
    allotment.dev/source: garden/registry
    allotment.dev/source-namespace-uid: 3d44c998-f6c3-45fc-8948-139481ec1301
    note: passed-on
  creationTimestamp: "2026-12-30T02:00:17Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: tenant-remote
  resourceVersion: "243"
  uid: c3090b79-0000-4db2-a5c0-cee11093b569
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
    allotment.dev/changed-at: "2026-12-30T02:00:08.641Z"
    allotment.dev/copy-policy: required
    allotment.dev/hub: d934aa98-e3d5-46b8-a057-0621f87bc39c
    allotment.dev/id: tenant-abroad/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 3d44c998-f6c3-45fc-8948-139481ec1301
  creationTimestamp: "2026-12-30T02:00:08Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-abroad
  resourceVersion: "237"
  uid: cf53430d-8201-4e75-90c4-1f8792edc6bc
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-30T02:00:17.771Z"
    allotment.dev/copy-policy: required
    allotment.dev/hub: d934aa98-e3d5-46b8-a057-0621f87bc39c
    allotment.dev/id: tenant-remote/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 3d44c998-f6c3-45fc-8948-139481ec1301
  creationTimestamp: "2026-12-30T02:00:17Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-remote
  resourceVersion: "244"
  uid: 83e1560c-baa0-412f-885f-72965c3eb0d3
---
apiVersion: example.com/v1
kind: Widget
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-30T02:00:08.641Z"
    allotment.dev/hub: d934aa98-e3d5-46b8-a057-0621f87bc39c
    allotment.dev/id: tenant-abroad/base
    allotment.dev/kind: widgets.example.com
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/base
    allotment.dev/source-namespace-uid: 3d44c998-f6c3-45fc-8948-139481ec1301
  creationTimestamp: "2026-12-30T02:00:08Z"
  generation: 1
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: widget
  name: base
  namespace: tenant-abroad
  resourceVersion: "236"
  uid: e13c437b-7cea-46f3-9d2e-12684697f0c9
spec:
  size: 1
---
apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: "2026-12-30T01:59:52Z"
  labels:
    kubernetes.io/metadata.name: kube-system
  name: kube-system
  resourceVersion: "3"
  uid: 5d5e06a6-c52b-433c-8aa0-1e6e3be6e481
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
