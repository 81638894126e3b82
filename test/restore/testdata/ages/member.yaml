# What one version of Allotment left in a cluster. Every later version must take it over: never edit this file.
---
apiVersion: v1
kind: Namespace
metadata:
  annotations:
    allotment.dev/created: "true"
    allotment.dev/hub: f7c84d72-172e-4c03-9d97-078bb1423eaf
    allotment.dev/tenant-uid: 920c56f4-ef56-4e76-91fe-63d8ebac1426
  creationTimestamp: "2027-01-02T11:33:20Z"
  labels:
    abroad.tree.allotment.dev/depth: "0"
    allotment.dev/tenant: abroad
    kubernetes.io/metadata.name: tenant-abroad
  name: tenant-abroad
  resourceVersion: "233"
  uid: b6e8316b-693b-47de-8b9b-03fc7ed831b9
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
    allotment.dev/hub: f7c84d72-172e-4c03-9d97-078bb1423eaf
    allotment.dev/tenant-uid: d4b1b925-477e-4f7e-a3b7-3a7ee118e3a3
  creationTimestamp: "2027-01-02T11:33:29Z"
  labels:
    allotment.dev/tenant: remote
    kubernetes.io/metadata.name: tenant-remote
    remote.tree.allotment.dev/depth: "0"
  name: tenant-remote
  resourceVersion: "241"
  uid: 5d757949-2967-43d1-93bb-1edb65a5a215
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
    allotment.dev/hub: f7c84d72-172e-4c03-9d97-078bb1423eaf
    allotment.dev/id: tenant-abroad/allotment:abroad:view
    allotment.dev/kind: rolebindings.rbac.authorization.k8s.io
  creationTimestamp: "2027-01-02T11:33:20Z"
  labels:
    allotment.dev/access: abroad
    allotment.dev/copy: "true"
  name: allotment:abroad:view
  namespace: tenant-abroad
  resourceVersion: "235"
  uid: 6841ea37-fd6e-4bcb-b804-434065048a33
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
    allotment.dev/changed-at: "2027-01-02T11:33:20.945Z"
    allotment.dev/hub: f7c84d72-172e-4c03-9d97-078bb1423eaf
    allotment.dev/id: tenant-abroad/db
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role,engine
    allotment.dev/source: garden/db
    allotment.dev/source-namespace-uid: 8d4379dd-5084-4027-9c92-62911f903ac7
  creationTimestamp: "2027-01-02T11:33:20Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: db
    engine: postgres
  name: db
  namespace: tenant-abroad
  resourceVersion: "238"
  uid: fa992010-4973-4e6c-980c-c1f12f8d43e4
stringData:
  username: user-1
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T11:33:20.944Z"
    allotment.dev/hub: f7c84d72-172e-4c03-9d97-078bb1423eaf
    allotment.dev/id: tenant-abroad/registry
    allotment.dev/kind: secrets
    allotment.dev/pulled-by: builder
    allotment.dev/set-annotations: note
    allotment.dev/set-labels: allotment.dev/role,colour
    allotment.dev/source: garden/registry
    allotment.dev/source-namespace-uid: 8d4379dd-5084-4027-9c92-62911f903ac7
    note: passed-on
  creationTimestamp: "2027-01-02T11:33:20Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: tenant-abroad
  resourceVersion: "236"
  uid: 4a648244-f2de-4242-908b-8334c6015984
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T11:33:29.881Z"
    allotment.dev/hub: f7c84d72-172e-4c03-9d97-078bb1423eaf
    allotment.dev/id: tenant-remote/registry
    allotment.dev/kind: secrets
    allotment.dev/pulled-by: builder
    allotment.dev/set-annotations: note
    allotment.dev/set-labels: allotment.dev/role,colour
    allotment.dev/source: garden/registry
    allotment.dev/source-namespace-uid: 8d4379dd-5084-4027-9c92-62911f903ac7
    note: passed-on
  creationTimestamp: "2027-01-02T11:33:29Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: tenant-remote
  resourceVersion: "244"
  uid: b2c1e03f-f8b9-4c7a-a83f-e233a0abc3b5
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
    allotment.dev/changed-at: "2027-01-02T11:33:20.944Z"
    allotment.dev/copy-policy: required
    allotment.dev/hub: f7c84d72-172e-4c03-9d97-078bb1423eaf
    allotment.dev/id: tenant-abroad/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 8d4379dd-5084-4027-9c92-62911f903ac7
  creationTimestamp: "2027-01-02T11:33:20Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-abroad
  resourceVersion: "237"
  uid: 4612519a-32c7-4484-b05d-d5add824fe11
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T11:33:29.882Z"
    allotment.dev/copy-policy: required
    allotment.dev/hub: f7c84d72-172e-4c03-9d97-078bb1423eaf
    allotment.dev/id: tenant-remote/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 8d4379dd-5084-4027-9c92-62911f903ac7
  creationTimestamp: "2027-01-02T11:33:29Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-remote
  resourceVersion: "242"
  uid: a25b78a2-102c-4e27-a714-3005d43f1173
---
apiVersion: example.com/v1
kind: Widget
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T11:33:20.944Z"
    allotment.dev/hub: f7c84d72-172e-4c03-9d97-078bb1423eaf
    allotment.dev/id: tenant-abroad/base
    allotment.dev/kind: widgets.example.com
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/base
    allotment.dev/source-namespace-uid: 8d4379dd-5084-4027-9c92-62911f903ac7
  creationTimestamp: "2027-01-02T11:33:20Z"
  generation: 1
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: widget
  name: base
  namespace: tenant-abroad
  resourceVersion: "239"
  uid: 6cacae6b-e615-42d9-9c1c-e4e49d30473a
spec:
  size: 1
---
apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: "2027-01-02T11:33:15Z"
  labels:
    kubernetes.io/metadata.name: kube-system
  name: kube-system
  resourceVersion: "9"
  uid: 675a797e-65f8-4105-9cc1-4488fa262191
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
