# What one version of Allotment left in a cluster. Every later version must take it over: never edit this file.
---
apiVersion: v1
kind: Namespace
metadata:
  annotations:
    allotment.dev/created: "true"
    allotment.dev/hub: 6d82ef9d-3cbd-4a35-9414-37597374e5a5
    allotment.dev/tenant-uid: 6816b3bd-c5ee-4f40-a81e-affd9e15f2b8
  creationTimestamp: "2027-01-02T10:58:04Z"
  labels:
    abroad.tree.allotment.dev/depth: "0"
    allotment.dev/tenant: abroad
    kubernetes.io/metadata.name: tenant-abroad
  name: tenant-abroad
  resourceVersion: "234"
  uid: 7d545d96-9127-4c21-a1e3-729008b2da6a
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
    allotment.dev/hub: 6d82ef9d-3cbd-4a35-9414-37597374e5a5
    allotment.dev/tenant-uid: 3cdb8efd-fee1-46fe-bc9b-44abcfe629a2
  creationTimestamp: "2027-01-02T10:58:15Z"
  labels:
    allotment.dev/tenant: remote
    kubernetes.io/metadata.name: tenant-remote
    remote.tree.allotment.dev/depth: "0"
  name: tenant-remote
  resourceVersion: "242"
  uid: 869e6a98-a2e2-4b55-868b-55a151879b3f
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
    allotment.dev/hub: 6d82ef9d-3cbd-4a35-9414-37597374e5a5
    allotment.dev/id: tenant-abroad/allotment:abroad:view
    allotment.dev/kind: rolebindings.rbac.authorization.k8s.io
  creationTimestamp: "2027-01-02T10:58:04Z"
  labels:
    allotment.dev/access: abroad
    allotment.dev/copy: "true"
  name: allotment:abroad:view
  namespace: tenant-abroad
  resourceVersion: "239"
  uid: c5cc85e7-1d7c-46da-ae08-0f330a7e0a2b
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
    allotment.dev/changed-at: "2027-01-02T10:58:04.083Z"
    allotment.dev/hub: 6d82ef9d-3cbd-4a35-9414-37597374e5a5
    allotment.dev/id: tenant-abroad/db
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role,engine
    allotment.dev/source: garden/db
    allotment.dev/source-namespace-uid: 2b24699a-aa5d-457f-bac1-b11563ea5501
  creationTimestamp: "2027-01-02T10:58:04Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: db
    engine: postgres
  name: db
  namespace: tenant-abroad
  resourceVersion: "237"
  uid: 2859eb70-1871-441d-ada0-e0fae1543cdd
stringData:
  username: user-1
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T10:58:04.083Z"
    allotment.dev/hub: 6d82ef9d-3cbd-4a35-9414-37597374e5a5
    allotment.dev/id: tenant-abroad/registry
    allotment.dev/kind: secrets
    allotment.dev/pulled-by: builder
    allotment.dev/set-annotations: note
    allotment.dev/set-labels: allotment.dev/role,colour
    allotment.dev/source: garden/registry
    allotment.dev/source-namespace-uid: 2b24699a-aa5d-457f-bac1-b11563ea5501
    note: passed-on
  creationTimestamp: "2027-01-02T10:58:04Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: tenant-abroad
  resourceVersion: "238"
  uid: 80f7b2f8-dd15-4bea-894b-4849d4f9fdfa
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T10:58:15.938Z"
    allotment.dev/hub: 6d82ef9d-3cbd-4a35-9414-37597374e5a5
    allotment.dev/id: tenant-remote/registry
    allotment.dev/kind: secrets
    allotment.dev/pulled-by: builder
    allotment.dev/set-annotations: note
    allotment.dev/set-labels: allotment.dev/role,colour
    allotment.dev/source: garden/registry
    allotment.dev/source-namespace-uid: 2b24699a-aa5d-457f-bac1-b11563ea5501
    note: passed-on
  creationTimestamp: "2027-01-02T10:58:15Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: tenant-remote
  resourceVersion: "245"
  uid: d0f29aec-b36b-4890-bfcf-17b5db766b7a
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
    allotment.dev/changed-at: "2027-01-02T10:58:04.082Z"
    allotment.dev/copy-policy: required
    allotment.dev/hub: 6d82ef9d-3cbd-4a35-9414-37597374e5a5
    allotment.dev/id: tenant-abroad/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 2b24699a-aa5d-457f-bac1-b11563ea5501
  creationTimestamp: "2027-01-02T10:58:04Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-abroad
  resourceVersion: "236"
  uid: 9589bc11-cf5e-4c95-bb1f-d9ce8a3335bf
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T10:58:15.941Z"
    allotment.dev/copy-policy: required
    allotment.dev/hub: 6d82ef9d-3cbd-4a35-9414-37597374e5a5
    allotment.dev/id: tenant-remote/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 2b24699a-aa5d-457f-bac1-b11563ea5501
  creationTimestamp: "2027-01-02T10:58:15Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-remote
  resourceVersion: "244"
  uid: 05dbd4b1-6fed-4018-b6e7-af4cd3b53ab9
---
apiVersion: example.com/v1
kind: Widget
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T10:58:04.082Z"
    allotment.dev/hub: 6d82ef9d-3cbd-4a35-9414-37597374e5a5
    allotment.dev/id: tenant-abroad/base
    allotment.dev/kind: widgets.example.com
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/base
    allotment.dev/source-namespace-uid: 2b24699a-aa5d-457f-bac1-b11563ea5501
  creationTimestamp: "2027-01-02T10:58:04Z"
  generation: 1
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: widget
  name: base
  namespace: tenant-abroad
  resourceVersion: "240"
  uid: 4bb91d5a-343d-4ff3-9e68-7d38c6fdb5b0
spec:
  size: 1
---
apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: "2027-01-02T10:57:48Z"
  labels:
    kubernetes.io/metadata.name: kube-system
  name: kube-system
  resourceVersion: "7"
  uid: 5b097ed9-97bc-44fc-8795-f4045c91712f
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
