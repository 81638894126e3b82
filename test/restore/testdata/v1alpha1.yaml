# What one version of Allotment left in a cluster. Every later version must take it over: never edit this file.
---
apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: "2026-12-25T12:10:11Z"
  labels:
    kubernetes.io/metadata.name: garden
  name: garden
  resourceVersion: "231"
  uid: b741af43-2484-455f-af8d-863a432e7b3a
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
    allotment.dev/tenant-uid: 9cacb579-5ccd-45cd-b0d3-ef46ea7a9239
  creationTimestamp: "2026-12-25T12:10:14Z"
  labels:
    allotment.dev/tenant: legacy
    kubernetes.io/metadata.name: old-home
    legacy.tree.allotment.dev/depth: "0"
  name: old-home
  resourceVersion: "244"
  uid: 87c65b69-0cab-4e49-b585-6232cd492358
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
---
apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: "2026-12-25T12:10:13Z"
  labels:
    kubernetes.io/metadata.name: plain
  name: plain
  resourceVersion: "233"
  uid: ea32aaba-0814-408e-9728-cf98e3c76a92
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
    allotment.dev/set-annotations: contact
    allotment.dev/set-labels: company
    allotment.dev/tenant-uid: 8a85624a-00d8-489f-b99a-08f6965463ba
    contact: ops
  creationTimestamp: "2026-12-25T12:10:14Z"
  labels:
    acme.tree.allotment.dev/depth: "0"
    allotment.dev/tenant: acme
    company: acme
    kubernetes.io/metadata.name: tenant-acme
  name: tenant-acme
  ownerReferences:
  - apiVersion: allotment.dev/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: Tenant
    name: acme
    uid: 8a85624a-00d8-489f-b99a-08f6965463ba
  resourceVersion: "240"
  uid: 50ef80d8-57d9-4031-9d34-9637d3e594f8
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
    allotment.dev/tenant-uid: 03f099f7-f61f-4167-a231-f83e67d41aa7
  creationTimestamp: "2026-12-25T12:10:15Z"
  labels:
    allotment.dev/tenant: archive
    archive.tree.allotment.dev/depth: "0"
    kubernetes.io/metadata.name: tenant-archive
  name: tenant-archive
  resourceVersion: "249"
  uid: acf41a3f-9200-476a-952c-90ccd546b6b4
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
    allotment.dev/set-annotations: contact
    allotment.dev/set-labels: company
    allotment.dev/tenant-uid: 8bbf8fdc-1e2c-440c-815d-caaad18025c9
    contact: ops
  creationTimestamp: "2026-12-25T12:10:14Z"
  labels:
    acme.tree.allotment.dev/depth: "1"
    allotment.dev/tenant: payments
    company: acme
    kubernetes.io/metadata.name: tenant-payments
    payments.tree.allotment.dev/depth: "0"
  name: tenant-payments
  ownerReferences:
  - apiVersion: allotment.dev/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: Tenant
    name: payments
    uid: 8bbf8fdc-1e2c-440c-815d-caaad18025c9
  resourceVersion: "243"
  uid: 2db10d77-1c23-46fa-9dcd-62d122a10891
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
    allotment.dev/set-annotations: contact
    allotment.dev/set-labels: company
    allotment.dev/tenant-uid: 27167ce5-2543-464d-8d4b-872f01d8b3eb
    contact: ops
  creationTimestamp: "2026-12-25T12:10:19Z"
  labels:
    acme.tree.allotment.dev/depth: "2"
    allotment.dev/tenant: payments--api
    company: acme
    kubernetes.io/metadata.name: tenant-payments--api
    payments--api.tree.allotment.dev/depth: "0"
    payments.tree.allotment.dev/depth: "1"
  name: tenant-payments--api
  ownerReferences:
  - apiVersion: allotment.dev/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: Tenant
    name: payments--api
    uid: 27167ce5-2543-464d-8d4b-872f01d8b3eb
  resourceVersion: "302"
  uid: 3c2dc962-3a47-407b-bfab-5554c68bf72d
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
---
apiVersion: v1
imagePullSecrets:
- name: registry
kind: ServiceAccount
metadata:
  creationTimestamp: "2026-12-25T12:10:16Z"
  labels:
    allotment.dev/role: runner
  name: runner
  namespace: garden
  resourceVersion: "268"
  uid: 9aad45aa-d62e-47b6-96e3-a7fcc80276a2
---
apiVersion: v1
imagePullSecrets:
- name: registry
kind: ServiceAccount
metadata:
  annotations:
    allotment.dev/added-pull-secrets: registry
  creationTimestamp: "2026-12-25T12:10:18Z"
  name: builder
  namespace: tenant-acme
  resourceVersion: "299"
  uid: 3ca0e249-3a51-400e-b36c-f4ea0f3bb019
---
apiVersion: v1
imagePullSecrets:
- name: registry
kind: ServiceAccount
metadata:
  annotations:
    allotment.dev/id: tenant-acme/runner
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/set-pull-secrets: registry
    allotment.dev/source: garden/runner
    allotment.dev/source-namespace-uid: b741af43-2484-455f-af8d-863a432e7b3a
  creationTimestamp: "2026-12-25T12:10:17Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: runner
  name: runner
  namespace: tenant-acme
  resourceVersion: "276"
  uid: 254d3633-4041-49f2-abbf-f3735074a792
---
apiVersion: v1
imagePullSecrets:
- name: registry
kind: ServiceAccount
metadata:
  annotations:
    allotment.dev/id: tenant-payments--api/runner
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/set-pull-secrets: registry
    allotment.dev/source: garden/runner
    allotment.dev/source-namespace-uid: b741af43-2484-455f-af8d-863a432e7b3a
  creationTimestamp: "2026-12-25T12:10:19Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: runner
  name: runner
  namespace: tenant-payments--api
  resourceVersion: "306"
  uid: ff90b5d1-f51a-4177-ba39-a0d3ac93a123
---
apiVersion: v1
imagePullSecrets:
- name: registry
kind: ServiceAccount
metadata:
  annotations:
    allotment.dev/id: tenant-payments/runner
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/set-pull-secrets: registry
    allotment.dev/source: garden/runner
    allotment.dev/source-namespace-uid: b741af43-2484-455f-af8d-863a432e7b3a
  creationTimestamp: "2026-12-25T12:10:17Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: runner
  name: runner
  namespace: tenant-payments
  resourceVersion: "277"
  uid: 2835ae33-33c4-49f8-aaa0-f1d51aebdda0
---
apiVersion: v1
data:
  ca: cHVibGlj
  token: c2Vjb25k
kind: Secret
metadata:
  annotations:
    allotment.dev/paused: "true"
  creationTimestamp: "2026-12-25T12:10:17Z"
  labels:
    allotment.dev/role: frozen
  name: frozen
  namespace: garden
  resourceVersion: "328"
  uid: 37be0a53-4dbb-4cdd-8019-35bd270f90f3
type: Opaque
---
apiVersion: v1
data:
  ca: cHVibGlj
  token: Zmlyc3Q=
kind: Secret
metadata:
  annotations:
    allotment.dev/deletion-policy: Retain
  creationTimestamp: "2026-12-25T12:10:16Z"
  labels:
    allotment.dev/role: kept
  name: kept
  namespace: garden
  resourceVersion: "260"
  uid: 3ee14882-2b30-414e-a6aa-955f280f3ce1
type: Opaque
---
apiVersion: v1
data:
  ca: cHVibGlj
  token: Zmlyc3Q=
kind: Secret
metadata:
  annotations:
    allotment.dev/image-pull-secret-for: builder
    allotment.dev/namespaces: plain
    allotment.dev/tenants: '*'
    note: passed-on
  creationTimestamp: "2026-12-25T12:10:15Z"
  labels:
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: garden
  resourceVersion: "245"
  uid: 25adb84f-0ce9-4556-9347-c434129f00c9
type: Opaque
---
apiVersion: v1
data:
  ca: cHVibGlj
  token: Zmlyc3Q=
kind: Secret
metadata:
  annotations:
    allotment.dev/deletion-policy: Retain
  creationTimestamp: "2026-12-25T12:10:17Z"
  name: released
  namespace: garden
  resourceVersion: "323"
  uid: 619273c4-bbb0-406a-8c58-b6b914b9ecc6
type: Opaque
---
apiVersion: v1
data:
  ca: cHVibGlj
  token: Zmlyc3Q=
kind: Secret
metadata:
  annotations:
    allotment.dev/keys.ca: ca
    allotment.dev/rename.ca: ca
    allotment.dev/tenants.ca: '*'
  creationTimestamp: "2026-12-25T12:10:15Z"
  labels:
    allotment.dev/role: tls
  name: tls
  namespace: garden
  resourceVersion: "255"
  uid: d6f3c6a9-f171-4cd9-a599-54e2067283c2
type: Opaque
---
apiVersion: v1
data:
  ca: cHVibGlj
  token: Zmlyc3Q=
kind: Secret
metadata:
  annotations:
    allotment.dev/id: old-home/registry
    allotment.dev/pulled-by: builder
    allotment.dev/set-annotations: note
    allotment.dev/set-labels: allotment.dev/role,colour
    allotment.dev/source: garden/registry
    allotment.dev/source-namespace-uid: b741af43-2484-455f-af8d-863a432e7b3a
    note: passed-on
  creationTimestamp: "2026-12-25T12:10:16Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: old-home
  resourceVersion: "261"
  uid: 5efac5da-e443-4baf-b925-7fa1c754e634
type: Opaque
---
apiVersion: v1
data:
  ca: cHVibGlj
  token: Zmlyc3Q=
kind: Secret
metadata:
  annotations:
    allotment.dev/id: plain/registry
    allotment.dev/pulled-by: builder
    allotment.dev/set-annotations: note
    allotment.dev/set-labels: allotment.dev/role,colour
    allotment.dev/source: garden/registry
    allotment.dev/source-namespace-uid: b741af43-2484-455f-af8d-863a432e7b3a
    note: passed-on
  creationTimestamp: "2026-12-25T12:10:16Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: plain
  resourceVersion: "258"
  uid: 780335af-c7a4-4c1a-bbd8-aa5c5b8d1f42
type: Opaque
---
apiVersion: v1
data:
  ca: cHVibGlj
kind: Secret
metadata:
  annotations:
    allotment.dev/id: tenant-acme/ca
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/tls
    allotment.dev/source-namespace-uid: b741af43-2484-455f-af8d-863a432e7b3a
  creationTimestamp: "2026-12-25T12:10:16Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: tls
  name: ca
  namespace: tenant-acme
  resourceVersion: "266"
  uid: c1f47198-cfbd-4a67-aaea-1ef752846856
type: Opaque
---
apiVersion: v1
data:
  token: dGhlaXJz
kind: Secret
metadata:
  creationTimestamp: "2026-12-25T12:10:19Z"
  name: foreign
  namespace: tenant-acme
  resourceVersion: "300"
  uid: d98e9b01-9c8c-41fe-85e7-0711491ad249
type: Opaque
---
apiVersion: v1
data:
  ca: cHVibGlj
  token: Zmlyc3Q=
kind: Secret
metadata:
  annotations:
    allotment.dev/id: tenant-acme/frozen
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/frozen
    allotment.dev/source-namespace-uid: b741af43-2484-455f-af8d-863a432e7b3a
  creationTimestamp: "2026-12-25T12:10:18Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: frozen
  name: frozen
  namespace: tenant-acme
  resourceVersion: "291"
  uid: ffface4c-afa8-4f59-8c30-d33305daa40f
type: Opaque
---
apiVersion: v1
data:
  ca: cHVibGlj
  token: Zmlyc3Q=
kind: Secret
metadata:
  annotations:
    allotment.dev/copy-policy: retain
    allotment.dev/id: tenant-acme/kept
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/kept
    allotment.dev/source-namespace-uid: b741af43-2484-455f-af8d-863a432e7b3a
  creationTimestamp: "2026-12-25T12:10:17Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: kept
  name: kept
  namespace: tenant-acme
  resourceVersion: "273"
  uid: 4bd03559-eb6c-4765-b475-d8deb07c3d7a
type: Opaque
---
apiVersion: v1
data:
  ca: cHVibGlj
  token: Zmlyc3Q=
kind: Secret
metadata:
  annotations:
    allotment.dev/id: tenant-acme/registry
    allotment.dev/pulled-by: builder
    allotment.dev/set-annotations: note
    allotment.dev/set-labels: allotment.dev/role,colour
    allotment.dev/source: garden/registry
    allotment.dev/source-namespace-uid: b741af43-2484-455f-af8d-863a432e7b3a
    note: passed-on
  creationTimestamp: "2026-12-25T12:10:16Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: tenant-acme
  resourceVersion: "259"
  uid: 6d746528-03bb-4795-996e-26c11b2c212d
type: Opaque
---
apiVersion: v1
data:
  ca: cHVibGlj
  token: Zmlyc3Q=
kind: Secret
metadata:
  annotations:
    allotment.dev/retained-from: garden/released
  creationTimestamp: "2026-12-25T12:10:18Z"
  name: released
  namespace: tenant-acme
  resourceVersion: "330"
  uid: 43e7e2c2-1124-4528-9f2a-dead343e5261
type: Opaque
---
apiVersion: v1
data:
  ca: cHVibGlj
  token: Zmlyc3Q=
kind: Secret
metadata:
  creationTimestamp: "2026-12-25T12:10:18Z"
  labels:
    allotment.dev/role: team
  name: team
  namespace: tenant-acme
  resourceVersion: "296"
  uid: 9983864b-00e9-4947-b7af-1ff46365c6d2
type: Opaque
---
apiVersion: v1
data:
  ca: cHVibGlj
kind: Secret
metadata:
  annotations:
    allotment.dev/id: tenant-payments--api/ca
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/tls
    allotment.dev/source-namespace-uid: b741af43-2484-455f-af8d-863a432e7b3a
  creationTimestamp: "2026-12-25T12:10:19Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: tls
  name: ca
  namespace: tenant-payments--api
  resourceVersion: "314"
  uid: 0523eb46-e200-487e-a9c2-16aba3c54894
type: Opaque
---
apiVersion: v1
data:
  ca: cHVibGlj
  token: Zmlyc3Q=
kind: Secret
metadata:
  annotations:
    allotment.dev/id: tenant-payments--api/frozen
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/frozen
    allotment.dev/source-namespace-uid: b741af43-2484-455f-af8d-863a432e7b3a
  creationTimestamp: "2026-12-25T12:10:19Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: frozen
  name: frozen
  namespace: tenant-payments--api
  resourceVersion: "308"
  uid: 8f76d48f-0d1a-443b-83de-aa7fa42e5f0d
type: Opaque
---
apiVersion: v1
data:
  ca: cHVibGlj
  token: Zmlyc3Q=
kind: Secret
metadata:
  annotations:
    allotment.dev/copy-policy: retain
    allotment.dev/id: tenant-payments--api/kept
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/kept
    allotment.dev/source-namespace-uid: b741af43-2484-455f-af8d-863a432e7b3a
  creationTimestamp: "2026-12-25T12:10:19Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: kept
  name: kept
  namespace: tenant-payments--api
  resourceVersion: "313"
  uid: d4343696-ff9a-4a47-bdb1-6fb3b67ee33a
type: Opaque
---
apiVersion: v1
data:
  ca: cHVibGlj
  token: Zmlyc3Q=
kind: Secret
metadata:
  annotations:
    allotment.dev/id: tenant-payments--api/registry
    allotment.dev/pulled-by: builder
    allotment.dev/set-annotations: note
    allotment.dev/set-labels: allotment.dev/role,colour
    allotment.dev/source: garden/registry
    allotment.dev/source-namespace-uid: b741af43-2484-455f-af8d-863a432e7b3a
    note: passed-on
  creationTimestamp: "2026-12-25T12:10:19Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: tenant-payments--api
  resourceVersion: "307"
  uid: 5f5be5d8-2024-4602-b8ff-49952ed03bfd
type: Opaque
---
apiVersion: v1
data:
  ca: cHVibGlj
  token: Zmlyc3Q=
kind: Secret
metadata:
  annotations:
    allotment.dev/retained-from: garden/released
  creationTimestamp: "2026-12-25T12:10:19Z"
  name: released
  namespace: tenant-payments--api
  resourceVersion: "329"
  uid: 771307cb-0718-4980-91ed-d6c0cfd74444
type: Opaque
---
apiVersion: v1
data:
  ca: cHVibGlj
  token: Zmlyc3Q=
kind: Secret
metadata:
  annotations:
    allotment.dev/id: tenant-payments--api/team
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: tenant-acme/team
    allotment.dev/source-namespace-uid: 50ef80d8-57d9-4031-9d34-9637d3e594f8
    allotment.dev/source-tenant: acme
  creationTimestamp: "2026-12-25T12:10:20Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: team
  name: team
  namespace: tenant-payments--api
  resourceVersion: "318"
  uid: 9bef820f-dc2f-4cf9-9c58-2934979c57cd
type: Opaque
---
apiVersion: v1
data:
  ca: cHVibGlj
kind: Secret
metadata:
  annotations:
    allotment.dev/id: tenant-payments/ca
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/tls
    allotment.dev/source-namespace-uid: b741af43-2484-455f-af8d-863a432e7b3a
  creationTimestamp: "2026-12-25T12:10:16Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: tls
  name: ca
  namespace: tenant-payments
  resourceVersion: "269"
  uid: 22516d05-14ba-4121-b5e0-26e9f89f0436
type: Opaque
---
apiVersion: v1
data:
  ca: cHVibGlj
  token: Zmlyc3Q=
kind: Secret
metadata:
  annotations:
    allotment.dev/id: tenant-payments/frozen
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/frozen
    allotment.dev/source-namespace-uid: b741af43-2484-455f-af8d-863a432e7b3a
  creationTimestamp: "2026-12-25T12:10:18Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: frozen
  name: frozen
  namespace: tenant-payments
  resourceVersion: "289"
  uid: 1ac78985-5c3a-4a59-ac7e-fb96ae53ddf6
type: Opaque
---
apiVersion: v1
data:
  ca: cHVibGlj
  token: Zmlyc3Q=
kind: Secret
metadata:
  annotations:
    allotment.dev/copy-policy: retain
    allotment.dev/id: tenant-payments/kept
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/kept
    allotment.dev/source-namespace-uid: b741af43-2484-455f-af8d-863a432e7b3a
  creationTimestamp: "2026-12-25T12:10:17Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: kept
  name: kept
  namespace: tenant-payments
  resourceVersion: "271"
  uid: c130ab8f-4025-4435-affb-717c935475ab
type: Opaque
---
apiVersion: v1
data:
  ca: cHVibGlj
  token: Zmlyc3Q=
kind: Secret
metadata:
  annotations:
    allotment.dev/id: tenant-payments/registry
    allotment.dev/pulled-by: builder
    allotment.dev/set-annotations: note
    allotment.dev/set-labels: allotment.dev/role,colour
    allotment.dev/source: garden/registry
    allotment.dev/source-namespace-uid: b741af43-2484-455f-af8d-863a432e7b3a
    note: passed-on
  creationTimestamp: "2026-12-25T12:10:16Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: tenant-payments
  resourceVersion: "265"
  uid: 6ecab77a-8dc8-4ca8-bd9f-e4f13f027011
type: Opaque
---
apiVersion: v1
data:
  ca: cHVibGlj
  token: Zmlyc3Q=
kind: Secret
metadata:
  annotations:
    allotment.dev/retained-from: garden/released
  creationTimestamp: "2026-12-25T12:10:18Z"
  name: released
  namespace: tenant-payments
  resourceVersion: "332"
  uid: 0348a5e6-33cd-472a-a951-4a18b8b27135
type: Opaque
---
apiVersion: v1
data:
  ca: cHVibGlj
  token: Zmlyc3Q=
kind: Secret
metadata:
  annotations:
    allotment.dev/id: tenant-payments/team
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: tenant-acme/team
    allotment.dev/source-namespace-uid: 50ef80d8-57d9-4031-9d34-9637d3e594f8
    allotment.dev/source-tenant: acme
  creationTimestamp: "2026-12-25T12:10:19Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: team
  name: team
  namespace: tenant-payments
  resourceVersion: "301"
  uid: 113ce633-e890-4d04-8aef-efa64f7c77e1
type: Opaque
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/required: "true"
  creationTimestamp: "2026-12-25T12:10:16Z"
  labels:
    allotment.dev/role: policy
  name: policy
  namespace: garden
  resourceVersion: "264"
  uid: dc2f7dd8-6fd9-4a7e-912c-b6a9a92b4fb5
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/copy-policy: required
    allotment.dev/id: old-home/policy
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: b741af43-2484-455f-af8d-863a432e7b3a
  creationTimestamp: "2026-12-25T12:10:17Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: old-home
  resourceVersion: "278"
  uid: f55bc6d9-cf99-4d81-9761-6871fb75d94e
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-acme/policy
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: b741af43-2484-455f-af8d-863a432e7b3a
  creationTimestamp: "2026-12-25T12:10:17Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-acme
  resourceVersion: "282"
  uid: 73279484-80f6-4c99-b09f-fcfbbd2ccb28
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-archive/policy
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: b741af43-2484-455f-af8d-863a432e7b3a
  creationTimestamp: "2026-12-25T12:10:17Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-archive
  resourceVersion: "281"
  uid: 597c015d-7b7a-4880-af56-9cd7387e31f1
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-payments--api/policy
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: b741af43-2484-455f-af8d-863a432e7b3a
  creationTimestamp: "2026-12-25T12:10:19Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-payments--api
  resourceVersion: "310"
  uid: ec0a394a-7d9b-4ef1-bb86-b070773d3a3a
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-payments/policy
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: b741af43-2484-455f-af8d-863a432e7b3a
  creationTimestamp: "2026-12-25T12:10:17Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-payments
  resourceVersion: "279"
  uid: 81e9fcff-8df9-4d2a-951a-8c14dbb5a480
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  creationTimestamp: "2026-12-25T12:10:17Z"
  generation: 3
  name: configmap.policy
  namespace: garden
  ownerReferences:
  - apiVersion: v1
    kind: ConfigMap
    name: policy
    uid: dc2f7dd8-6fd9-4a7e-912c-b6a9a92b4fb5
  resourceVersion: "326"
  uid: b2e21a89-1365-49e6-a4e4-34dfffede2d2
status:
  conditions:
  - lastTransitionTime: "2026-12-25T12:10:20Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  current: 5
  failed: 0
  role: policy
  sourceVersion: "264"
  wanted: 5
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  creationTimestamp: "2026-12-25T12:10:18Z"
  generation: 4
  name: secret.frozen
  namespace: garden
  ownerReferences:
  - apiVersion: v1
    kind: Secret
    name: frozen
    uid: 37be0a53-4dbb-4cdd-8019-35bd270f90f3
  resourceVersion: "336"
  uid: f8f342ae-2795-4aee-9983-8aa0110f5773
status:
  conditions:
  - lastTransitionTime: "2026-12-25T12:10:23Z"
    message: Secret "frozen" is paused; remove its annotation allotment.dev/paused
    reason: Paused
    status: "False"
    type: Ready
  current: 0
  failed: 0
  role: frozen
  sourceVersion: "328"
  wanted: 3
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  creationTimestamp: "2026-12-25T12:10:17Z"
  generation: 3
  name: secret.kept
  namespace: garden
  ownerReferences:
  - apiVersion: v1
    kind: Secret
    name: kept
    uid: 3ee14882-2b30-414e-a6aa-955f280f3ce1
  resourceVersion: "321"
  uid: a860f221-c61f-45d1-a024-2907eb2cf898
status:
  conditions:
  - lastTransitionTime: "2026-12-25T12:10:18Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  current: 3
  failed: 0
  role: kept
  sourceVersion: "260"
  wanted: 3
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  creationTimestamp: "2026-12-25T12:10:16Z"
  generation: 4
  name: secret.registry
  namespace: garden
  ownerReferences:
  - apiVersion: v1
    kind: Secret
    name: registry
    uid: 25adb84f-0ce9-4556-9347-c434129f00c9
  resourceVersion: "324"
  uid: 60942948-4fcf-41b8-b28c-06b02cf86d13
status:
  conditions:
  - lastTransitionTime: "2026-12-25T12:10:20Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  current: 5
  failed: 0
  role: registry
  sourceVersion: "245"
  wanted: 5
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  creationTimestamp: "2026-12-25T12:10:17Z"
  generation: 4
  name: secret.tls
  namespace: garden
  ownerReferences:
  - apiVersion: v1
    kind: Secret
    name: tls
    uid: d6f3c6a9-f171-4cd9-a599-54e2067283c2
  resourceVersion: "331"
  uid: 4082c385-42e3-4d9a-99c4-cc1e526b56a0
status:
  conditions:
  - lastTransitionTime: "2026-12-25T12:10:21Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  current: 3
  failed: 0
  role: tls
  sourceVersion: "255"
  wanted: 3
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  creationTimestamp: "2026-12-25T12:10:17Z"
  generation: 3
  name: serviceaccount.runner
  namespace: garden
  ownerReferences:
  - apiVersion: v1
    kind: ServiceAccount
    name: runner
    uid: 9aad45aa-d62e-47b6-96e3-a7fcc80276a2
  resourceVersion: "325"
  uid: 3713213b-128d-4287-b58b-304e68aff70a
status:
  conditions:
  - lastTransitionTime: "2026-12-25T12:10:20Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  current: 3
  failed: 0
  role: runner
  sourceVersion: "268"
  wanted: 3
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  creationTimestamp: "2026-12-25T12:10:19Z"
  generation: 2
  name: secret.team
  namespace: tenant-acme
  ownerReferences:
  - apiVersion: v1
    kind: Secret
    name: team
    uid: 9983864b-00e9-4947-b7af-1ff46365c6d2
  resourceVersion: "334"
  uid: 23dc4df7-09c4-4c58-b962-e1a9f35b471c
status:
  conditions:
  - lastTransitionTime: "2026-12-25T12:10:21Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  current: 2
  failed: 0
  role: team
  sourceVersion: "296"
  wanted: 2
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  annotations:
    allotment.dev/id: tenant-acme/allotment:acme:view
  creationTimestamp: "2026-12-25T12:10:15Z"
  labels:
    allotment.dev/access: acme
    allotment.dev/copy: "true"
  name: allotment:acme:view
  namespace: tenant-acme
  resourceVersion: "250"
  uid: eb8536a5-1689-4c88-b97e-1de32ac0f52e
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: view
subjects:
- apiGroup: rbac.authorization.k8s.io
  kind: Group
  name: auditors
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  annotations:
    allotment.dev/id: tenant-payments--api/allotment:acme:view
  creationTimestamp: "2026-12-25T12:10:19Z"
  labels:
    allotment.dev/access: acme
    allotment.dev/copy: "true"
  name: allotment:acme:view
  namespace: tenant-payments--api
  resourceVersion: "311"
  uid: 8a78ec46-11c0-4272-a172-2117a1d4e824
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: view
subjects:
- apiGroup: rbac.authorization.k8s.io
  kind: Group
  name: auditors
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  annotations:
    allotment.dev/id: tenant-payments/allotment:acme:view
  creationTimestamp: "2026-12-25T12:10:15Z"
  labels:
    allotment.dev/access: acme
    allotment.dev/copy: "true"
  name: allotment:acme:view
  namespace: tenant-payments
  resourceVersion: "248"
  uid: 179ff1ee-58af-47a1-bf59-8e6b752b905d
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: view
subjects:
- apiGroup: rbac.authorization.k8s.io
  kind: Group
  name: auditors
---
apiVersion: allotment.dev/v1alpha1
kind: Subtenant
metadata:
  creationTimestamp: "2026-12-25T12:10:18Z"
  generation: 1
  name: api
  namespace: tenant-payments
  resourceVersion: "327"
  uid: 8b595538-6f69-466a-895d-e3953ce6bdcd
status:
  conditions:
  - lastTransitionTime: "2026-12-25T12:10:20Z"
    message: The namespace and its copies are in place
    observedGeneration: 1
    reason: Synced
    status: "True"
    type: Ready
  namespace: tenant-payments--api
  observedGeneration: 1
---
apiVersion: allotment.dev/v1alpha1
kind: Tenant
metadata:
  creationTimestamp: "2026-12-25T12:10:14Z"
  generation: 1
  name: acme
  resourceVersion: "253"
  uid: 8a85624a-00d8-489f-b99a-08f6965463ba
spec:
  access:
  - clusterRole: view
    subjects:
    - kind: Group
      name: auditors
  namespaceMetadata:
    annotations:
      contact: ops
    labels:
      company: acme
status:
  conditions:
  - lastTransitionTime: "2026-12-25T12:10:15Z"
    message: The namespace and its copies are in place
    observedGeneration: 1
    reason: Synced
    status: "True"
    type: Ready
  deletionPolicy: Delete
  namespace: tenant-acme
  observedGeneration: 1
---
apiVersion: allotment.dev/v1alpha1
kind: Tenant
metadata:
  creationTimestamp: "2026-12-25T12:10:14Z"
  generation: 1
  name: archive
  resourceVersion: "257"
  uid: 03f099f7-f61f-4167-a231-f83e67d41aa7
spec:
  deletionPolicy: Retain
  roles: []
status:
  conditions:
  - lastTransitionTime: "2026-12-25T12:10:15Z"
    message: The namespace and its copies are in place
    observedGeneration: 1
    reason: Synced
    status: "True"
    type: Ready
  deletionPolicy: Retain
  namespace: tenant-archive
  observedGeneration: 1
---
apiVersion: allotment.dev/v1alpha1
kind: Tenant
metadata:
  creationTimestamp: "2026-12-25T12:10:14Z"
  generation: 1
  name: legacy
  resourceVersion: "252"
  uid: 9cacb579-5ccd-45cd-b0d3-ef46ea7a9239
spec:
  namespace: old-home
  roles:
  - registry
status:
  conditions:
  - lastTransitionTime: "2026-12-25T12:10:15Z"
    message: The namespace and its copies are in place
    observedGeneration: 1
    reason: Synced
    status: "True"
    type: Ready
  deletionPolicy: Retain
  namespace: old-home
  observedGeneration: 1
---
apiVersion: allotment.dev/v1alpha1
kind: Tenant
metadata:
  creationTimestamp: "2026-12-25T12:10:14Z"
  generation: 1
  name: payments
  resourceVersion: "251"
  uid: 8bbf8fdc-1e2c-440c-815d-caaad18025c9
spec:
  maxSubtenants: 1
  parent: acme
status:
  conditions:
  - lastTransitionTime: "2026-12-25T12:10:15Z"
    message: The namespace and its copies are in place
    observedGeneration: 1
    reason: Synced
    status: "True"
    type: Ready
  deletionPolicy: Delete
  namespace: tenant-payments
  observedGeneration: 1
---
apiVersion: allotment.dev/v1alpha1
kind: Tenant
metadata:
  annotations:
    allotment.dev/source-namespace-uid: 2db10d77-1c23-46fa-9dcd-62d122a10891
    allotment.dev/subtenant-created: "2026-12-25T12:10:18Z"
  creationTimestamp: "2026-12-25T12:10:18Z"
  generation: 1
  labels:
    allotment.dev/self-made: "true"
  name: payments--api
  ownerReferences:
  - apiVersion: allotment.dev/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: Tenant
    name: payments
    uid: 8bbf8fdc-1e2c-440c-815d-caaad18025c9
  resourceVersion: "322"
  uid: 27167ce5-2543-464d-8d4b-872f01d8b3eb
spec:
  parent: payments
status:
  conditions:
  - lastTransitionTime: "2026-12-25T12:10:20Z"
    message: The namespace and its copies are in place
    observedGeneration: 1
    reason: Synced
    status: "True"
    type: Ready
  deletionPolicy: Delete
  namespace: tenant-payments--api
  observedGeneration: 1
