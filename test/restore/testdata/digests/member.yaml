# What one version of Allotment left in a cluster. Every later version must take it over: never edit this file.
---
apiVersion: v1
kind: Namespace
metadata:
  annotations:
    allotment.dev/created: "true"
    allotment.dev/hub: 50b80f15-54c1-483a-981f-de3369d1a653
    allotment.dev/tenant-uid: 3412d679-6607-4f3b-b50e-5891250961d0
  creationTimestamp: "2027-01-02T07:42:52Z"
  labels:
    abroad.tree.allotment.dev/depth: "0"
    allotment.dev/tenant: abroad
    kubernetes.io/metadata.name: tenant-abroad
  name: tenant-abroad
  resourceVersion: "234"
  uid: 13f987ba-85c4-482a-a865-d34b5f308fdc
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
    allotment.dev/hub: 50b80f15-54c1-483a-981f-de3369d1a653
    allotment.dev/tenant-uid: 05e4c932-b417-49d4-a702-eab56f4ba675
  creationTimestamp: "2027-01-02T07:43:02Z"
  labels:
    allotment.dev/tenant: remote
    kubernetes.io/metadata.name: tenant-remote
    remote.tree.allotment.dev/depth: "0"
  name: tenant-remote
  resourceVersion: "242"
  uid: 71a9dfbb-ed80-4824-bf9b-043939014897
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
    allotment.dev/hub: 50b80f15-54c1-483a-981f-de3369d1a653
    allotment.dev/id: tenant-abroad/allotment:abroad:view
    allotment.dev/kind: rolebindings.rbac.authorization.k8s.io
  creationTimestamp: "2027-01-02T07:42:52Z"
  labels:
    allotment.dev/access: abroad
    allotment.dev/copy: "true"
  name: allotment:abroad:view
  namespace: tenant-abroad
  resourceVersion: "237"
  uid: 30542f0b-e6a2-466a-94e4-9401b52a8dc9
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
    allotment.dev/changed-at: "2027-01-02T07:42:52.260Z"
    allotment.dev/hub: 50b80f15-54c1-483a-981f-de3369d1a653
    allotment.dev/id: tenant-abroad/db
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role,engine
    allotment.dev/source: garden/db
    allotment.dev/source-namespace-uid: 0a2b2f2a-5909-4dc6-b141-4e50db8f97bd
  creationTimestamp: "2027-01-02T07:42:52Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: db
    engine: postgres
  name: db
  namespace: tenant-abroad
  resourceVersion: "238"
  uid: 340ece1b-5643-49c4-b4c2-a2b8ad351d67
stringData:
  username: user-1
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T07:42:52.276Z"
    allotment.dev/hub: 50b80f15-54c1-483a-981f-de3369d1a653
    allotment.dev/id: tenant-abroad/registry
    allotment.dev/kind: secrets
    allotment.dev/pulled-by: builder
    allotment.dev/set-annotations: note
    allotment.dev/set-labels: allotment.dev/role,colour
    allotment.dev/source: garden/registry
    allotment.dev/source-namespace-uid: 0a2b2f2a-5909-4dc6-b141-4e50db8f97bd
    note: passed-on
  creationTimestamp: "2027-01-02T07:42:52Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: tenant-abroad
  resourceVersion: "239"
  uid: 64cb2c21-81bd-415b-a318-54177aeb69e3
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T07:43:02.677Z"
    allotment.dev/hub: 50b80f15-54c1-483a-981f-de3369d1a653
    allotment.dev/id: tenant-remote/registry
    allotment.dev/kind: secrets
    allotment.dev/pulled-by: builder
    allotment.dev/set-annotations: note
    allotment.dev/set-labels: allotment.dev/role,colour
    allotment.dev/source: garden/registry
    allotment.dev/source-namespace-uid: 0a2b2f2a-5909-4dc6-b141-4e50db8f97bd
    note: passed-on
  creationTimestamp: "2027-01-02T07:43:02Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: tenant-remote
  resourceVersion: "245"
  uid: a660de8a-46f7-480a-b615-e3156e1f9580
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
    allotment.dev/changed-at: "2027-01-02T07:42:52.282Z"
    allotment.dev/copy-policy: required
    allotment.dev/hub: 50b80f15-54c1-483a-981f-de3369d1a653
    allotment.dev/id: tenant-abroad/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 0a2b2f2a-5909-4dc6-b141-4e50db8f97bd
  creationTimestamp: "2027-01-02T07:42:52Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-abroad
  resourceVersion: "240"
  uid: 73dc1b34-7a55-4bfc-9ad3-49b7d6bc9c89
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T07:43:02.676Z"
    allotment.dev/copy-policy: required
    allotment.dev/hub: 50b80f15-54c1-483a-981f-de3369d1a653
    allotment.dev/id: tenant-remote/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 0a2b2f2a-5909-4dc6-b141-4e50db8f97bd
  creationTimestamp: "2027-01-02T07:43:02Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-remote
  resourceVersion: "244"
  uid: d82672c5-d275-4847-b46b-eacef4747feb
---
apiVersion: example.com/v1
kind: Widget
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T07:42:52.259Z"
    allotment.dev/hub: 50b80f15-54c1-483a-981f-de3369d1a653
    allotment.dev/id: tenant-abroad/base
    allotment.dev/kind: widgets.example.com
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/base
    allotment.dev/source-namespace-uid: 0a2b2f2a-5909-4dc6-b141-4e50db8f97bd
  creationTimestamp: "2027-01-02T07:42:52Z"
  generation: 1
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: widget
  name: base
  namespace: tenant-abroad
  resourceVersion: "236"
  uid: 6bcebbd9-d4da-4804-a8fb-cd8448d930fa
spec:
  size: 1
---
apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: "2027-01-02T07:42:35Z"
  labels:
    kubernetes.io/metadata.name: kube-system
  name: kube-system
  resourceVersion: "4"
  uid: 070fc14c-af37-4c2e-b108-e56bc21120e8
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
