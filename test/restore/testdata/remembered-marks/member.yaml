# What one version of Allotment left in a cluster. Every later version must take it over: never edit this file.
---
apiVersion: v1
kind: Namespace
metadata:
  annotations:
    allotment.dev/created: "true"
    allotment.dev/hub: 846ff51b-d031-4fad-a918-95edb383f7d8
    allotment.dev/tenant-uid: dd10a4d8-56d6-4d0d-8101-2075739110a6
  creationTimestamp: "2027-01-01T00:54:32Z"
  labels:
    abroad.tree.allotment.dev/depth: "0"
    allotment.dev/tenant: abroad
    kubernetes.io/metadata.name: tenant-abroad
  name: tenant-abroad
  resourceVersion: "233"
  uid: fb58416b-7161-447e-8a99-6cca20bf711d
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
    allotment.dev/hub: 846ff51b-d031-4fad-a918-95edb383f7d8
    allotment.dev/tenant-uid: 450f527c-7e09-4465-8319-5c307736a4e0
  creationTimestamp: "2027-01-01T00:54:42Z"
  labels:
    allotment.dev/tenant: remote
    kubernetes.io/metadata.name: tenant-remote
    remote.tree.allotment.dev/depth: "0"
  name: tenant-remote
  resourceVersion: "241"
  uid: d379f2e8-62bf-446f-afc7-2945d9549b1c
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
    allotment.dev/hub: 846ff51b-d031-4fad-a918-95edb383f7d8
    allotment.dev/id: tenant-abroad/allotment:abroad:view
    allotment.dev/kind: rolebindings.rbac.authorization.k8s.io
  creationTimestamp: "2027-01-01T00:54:32Z"
  labels:
    allotment.dev/access: abroad
    allotment.dev/copy: "true"
  name: allotment:abroad:view
  namespace: tenant-abroad
  resourceVersion: "236"
  uid: 1e8135c5-3727-4069-a275-dbdbe3cf12bb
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
    allotment.dev/changed-at: "2027-01-01T00:54:32.607Z"
    allotment.dev/hub: 846ff51b-d031-4fad-a918-95edb383f7d8
    allotment.dev/id: tenant-abroad/db
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role,engine
    allotment.dev/source: garden/db
    allotment.dev/source-namespace-uid: d833b1ae-07ae-4642-b415-ced3550decf0
  creationTimestamp: "2027-01-01T00:54:32Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: db
    engine: postgres
  name: db
  namespace: tenant-abroad
  resourceVersion: "235"
  uid: 83cedef1-97bd-40c1-9fb8-8ff4d2dd74f5
stringData:
  username: user-1
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-01T00:54:32.601Z"
    allotment.dev/hub: 846ff51b-d031-4fad-a918-95edb383f7d8
    allotment.dev/id: tenant-abroad/registry
    allotment.dev/kind: secrets
    allotment.dev/pulled-by: builder
    allotment.dev/set-annotations: note
    allotment.dev/set-labels: allotment.dev/role,colour
    allotment.dev/source: garden/registry
    allotment.dev/source-namespace-uid: d833b1ae-07ae-4642-b415-ced3550decf0
    note: passed-on
  creationTimestamp: "2027-01-01T00:54:32Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: tenant-abroad
  resourceVersion: "239"
  uid: b572e5cf-0fb4-4d42-bc94-009857e7d1a3
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-01T00:54:42.764Z"
    allotment.dev/hub: 846ff51b-d031-4fad-a918-95edb383f7d8
    allotment.dev/id: tenant-remote/registry
    allotment.dev/kind: secrets
    allotment.dev/pulled-by: builder
    allotment.dev/set-annotations: note
    allotment.dev/set-labels: allotment.dev/role,colour
    allotment.dev/source: garden/registry
    allotment.dev/source-namespace-uid: d833b1ae-07ae-4642-b415-ced3550decf0
    note: passed-on
  creationTimestamp: "2027-01-01T00:54:42Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: tenant-remote
  resourceVersion: "244"
  uid: 1e9b326d-dd70-4dce-81a4-be6a8eaeec39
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
    allotment.dev/changed-at: "2027-01-01T00:54:32.599Z"
    allotment.dev/copy-policy: required
    allotment.dev/hub: 846ff51b-d031-4fad-a918-95edb383f7d8
    allotment.dev/id: tenant-abroad/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: d833b1ae-07ae-4642-b415-ced3550decf0
  creationTimestamp: "2027-01-01T00:54:32Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-abroad
  resourceVersion: "238"
  uid: 69157c79-7b08-4963-99bd-f85dd816a625
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-01T00:54:42.764Z"
    allotment.dev/copy-policy: required
    allotment.dev/hub: 846ff51b-d031-4fad-a918-95edb383f7d8
    allotment.dev/id: tenant-remote/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: d833b1ae-07ae-4642-b415-ced3550decf0
  creationTimestamp: "2027-01-01T00:54:42Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-remote
  resourceVersion: "243"
  uid: 8e57906d-9e59-4f37-9cf0-107fddd98c87
---
apiVersion: example.com/v1
kind: Widget
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-01T00:54:32.599Z"
    allotment.dev/hub: 846ff51b-d031-4fad-a918-95edb383f7d8
    allotment.dev/id: tenant-abroad/base
    allotment.dev/kind: widgets.example.com
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/base
    allotment.dev/source-namespace-uid: d833b1ae-07ae-4642-b415-ced3550decf0
  creationTimestamp: "2027-01-01T00:54:32Z"
  generation: 1
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: widget
  name: base
  namespace: tenant-abroad
  resourceVersion: "237"
  uid: 71c38801-f8f0-438c-9651-d66a65c70b5d
spec:
  size: 1
---
apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: "2027-01-01T00:54:24Z"
  labels:
    kubernetes.io/metadata.name: kube-system
  name: kube-system
  resourceVersion: "5"
  uid: be8c2faf-5b0d-420e-b9a8-de6bbcfdef15
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
