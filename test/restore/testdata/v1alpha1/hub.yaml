# What one version of Allotment left in a cluster. Every later version must take it over: never edit this file.
---
apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: "2026-12-25T14:22:54Z"
  labels:
    kubernetes.io/metadata.name: garden
  name: garden
  resourceVersion: "230"
  uid: 3ca397b3-869f-4221-a72d-7fb160390e2a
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
    allotment.dev/tenant-uid: c9e5843a-92e3-4f7e-b7ea-e6a142a462d5
  creationTimestamp: "2026-12-25T14:22:57Z"
  labels:
    allotment.dev/tenant: legacy
    kubernetes.io/metadata.name: old-home
    legacy.tree.allotment.dev/depth: "0"
  name: old-home
  resourceVersion: "256"
  uid: be8ea707-f7dc-4db3-a3ad-d9cc52a75306
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
---
apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: "2026-12-25T14:22:57Z"
  labels:
    kubernetes.io/metadata.name: plain
  name: plain
  resourceVersion: "238"
  uid: a1244a14-e88b-4caa-98c4-99526a1807da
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
    allotment.dev/tenant-uid: 7ce272be-5c0c-4994-8c72-e903d0ccecec
  creationTimestamp: "2026-12-25T14:22:59Z"
  labels:
    abroad.tree.allotment.dev/depth: "0"
    allotment.dev/tenant: abroad
    kubernetes.io/metadata.name: tenant-abroad
  name: tenant-abroad
  ownerReferences:
  - apiVersion: allotment.dev/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: Tenant
    name: abroad
    uid: 7ce272be-5c0c-4994-8c72-e903d0ccecec
  resourceVersion: "324"
  uid: 15eecbfa-4e76-450f-9879-fc62e9c0dc71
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
    allotment.dev/tenant-uid: 98070ed5-1939-48f8-8f9c-78a953e0bed8
    contact: ops
  creationTimestamp: "2026-12-25T14:22:57Z"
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
    uid: 98070ed5-1939-48f8-8f9c-78a953e0bed8
  resourceVersion: "244"
  uid: 42e88db0-0959-4040-b229-965de147b6c0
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
    allotment.dev/tenant-uid: f03c696a-9f33-44c3-8e1e-0bd9681c1327
  creationTimestamp: "2026-12-25T14:22:57Z"
  labels:
    allotment.dev/tenant: archive
    archive.tree.allotment.dev/depth: "0"
    kubernetes.io/metadata.name: tenant-archive
  name: tenant-archive
  resourceVersion: "255"
  uid: 64642d59-8c0b-4a52-b5be-6333a6064262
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
    allotment.dev/tenant-uid: 63ac45f6-653a-4eb7-bf83-5f0ec5ff0fd5
    contact: ops
  creationTimestamp: "2026-12-25T14:22:57Z"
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
    uid: 63ac45f6-653a-4eb7-bf83-5f0ec5ff0fd5
  resourceVersion: "247"
  uid: 557c6261-6a6d-4075-917b-7fbdef2a2d7d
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
    allotment.dev/tenant-uid: 84e8c09d-9d38-4103-a7fe-65daa31294aa
    contact: ops
  creationTimestamp: "2026-12-25T14:22:57Z"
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
    uid: 84e8c09d-9d38-4103-a7fe-65daa31294aa
  resourceVersion: "290"
  uid: d97307da-d61f-4974-9609-f5d3f4646fa7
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
  creationTimestamp: "2026-12-25T14:22:57Z"
  labels:
    allotment.dev/role: runner
  name: runner
  namespace: garden
  resourceVersion: "269"
  uid: 3ab6fefd-0d15-41f3-a5af-5a31fa92eb1d
---
apiVersion: v1
imagePullSecrets:
- name: registry
kind: ServiceAccount
metadata:
  annotations:
    allotment.dev/added-pull-secrets: registry
  creationTimestamp: "2026-12-25T14:22:57Z"
  name: builder
  namespace: tenant-acme
  resourceVersion: "302"
  uid: 7af004a5-54b6-44a7-82d3-328f828b7775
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
    allotment.dev/source-namespace-uid: 3ca397b3-869f-4221-a72d-7fb160390e2a
  creationTimestamp: "2026-12-25T14:22:57Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: runner
  name: runner
  namespace: tenant-acme
  resourceVersion: "281"
  uid: 3711d862-c798-48dc-b06c-ca1376df4a1f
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
    allotment.dev/source-namespace-uid: 3ca397b3-869f-4221-a72d-7fb160390e2a
  creationTimestamp: "2026-12-25T14:22:57Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: runner
  name: runner
  namespace: tenant-payments--api
  resourceVersion: "300"
  uid: 08461e93-08fa-42cb-b856-37e12e2000fb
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
    allotment.dev/source-namespace-uid: 3ca397b3-869f-4221-a72d-7fb160390e2a
  creationTimestamp: "2026-12-25T14:22:57Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: runner
  name: runner
  namespace: tenant-payments
  resourceVersion: "280"
  uid: 6abc0949-941c-46a4-b4f4-fdbb8dcf4b41
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/tenants: allotment.dev/tenant=abroad
    vault.allotment.dev/id: garden/db
    vault.allotment.dev/set-annotations: allotment.dev/tenants
    vault.allotment.dev/set-labels: allotment.dev/role,engine
  creationTimestamp: "2026-12-25T14:22:59Z"
  labels:
    allotment.dev/role: db
    engine: postgres
    vault.allotment.dev/managed: "true"
  name: db
  namespace: garden
  ownerReferences:
  - apiVersion: allotment.dev/v1alpha1
    controller: true
    kind: VaultSecret
    name: db
    uid: 03bfc4a4-4e62-47c2-89eb-89efd03db2ee
  resourceVersion: "337"
  uid: c2f27f5d-4c53-481f-af35-42f5cea5ed94
stringData:
  username: user-1
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    vault.allotment.dev/id: garden/db.vault-lease
  creationTimestamp: "2026-12-25T14:22:59Z"
  labels:
    vault.allotment.dev/managed: "true"
  name: db.vault-lease
  namespace: garden
  resourceVersion: "334"
  uid: 1946674b-e19f-4497-8cef-fc4a7facbc6d
stringData:
  leases.json: '{"current":{"lease":{"endpoint":{"address":"http://vault.invalid"},"id":"database/creds/app/1","term":{"seconds":3153600000,"expires":"2126-12-01T14:22:59.3446205Z"},"token":{"value":"stand-in","term":{"seconds":3153600000,"expires":"2126-12-01T14:22:59.33539673Z"}}},"origin":{"address":"http://vault.invalid","identity":"token
    vault-token token","path":"database/creds/app"},"engine":"database","data":{"username":"dXNlci0x"}}}'
type: vault.allotment.dev/leases
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/paused: "true"
  creationTimestamp: "2026-12-25T14:22:57Z"
  labels:
    allotment.dev/role: frozen
  name: frozen
  namespace: garden
  resourceVersion: "308"
  uid: 849d9190-ffed-4178-93f7-409d3e1632b5
stringData:
  ca: public
  token: second
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/deletion-policy: Retain
  creationTimestamp: "2026-12-25T14:22:57Z"
  labels:
    allotment.dev/role: kept
  name: kept
  namespace: garden
  resourceVersion: "263"
  uid: c06493d5-ef51-4a64-8993-b07d9fa58ad5
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/image-pull-secret-for: builder
    allotment.dev/namespaces: plain
    allotment.dev/tenants: '*'
    note: passed-on
  creationTimestamp: "2026-12-25T14:22:57Z"
  labels:
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: garden
  resourceVersion: "253"
  uid: 1074a226-71e3-45d6-95bd-4ebbf416291a
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/deletion-policy: Retain
  creationTimestamp: "2026-12-25T14:22:57Z"
  name: released
  namespace: garden
  resourceVersion: "306"
  uid: da0f22ef-f748-4242-a6cd-54613d8c18c9
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/keys.ca: ca
    allotment.dev/rename.ca: ca
    allotment.dev/tenants.ca: '*'
  creationTimestamp: "2026-12-25T14:22:57Z"
  labels:
    allotment.dev/role: tls
  name: tls
  namespace: garden
  resourceVersion: "257"
  uid: 89a2785c-89bb-42a4-876b-cc252483ac78
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  creationTimestamp: "2026-12-25T14:22:59Z"
  name: vault-token
  namespace: garden
  resourceVersion: "325"
  uid: 1424dd05-673c-4f90-8570-83ed1ebb4849
stringData:
  token: stand-in
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/id: old-home/registry
    allotment.dev/pulled-by: builder
    allotment.dev/set-annotations: note
    allotment.dev/set-labels: allotment.dev/role,colour
    allotment.dev/source: garden/registry
    allotment.dev/source-namespace-uid: 3ca397b3-869f-4221-a72d-7fb160390e2a
    note: passed-on
  creationTimestamp: "2026-12-25T14:22:57Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: old-home
  resourceVersion: "268"
  uid: c3bf5be4-51b7-4015-8675-6cb92607ebf6
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/id: plain/registry
    allotment.dev/pulled-by: builder
    allotment.dev/set-annotations: note
    allotment.dev/set-labels: allotment.dev/role,colour
    allotment.dev/source: garden/registry
    allotment.dev/source-namespace-uid: 3ca397b3-869f-4221-a72d-7fb160390e2a
    note: passed-on
  creationTimestamp: "2026-12-25T14:22:57Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: plain
  resourceVersion: "266"
  uid: 2d9acdc6-34ca-40f7-9b93-1bab291873fa
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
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
  resourceVersion: "339"
  uid: 5b6b94c7-d7cc-446a-b543-60d80fe8d347
stringData:
  username: user-1
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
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
  resourceVersion: "329"
  uid: f4210118-fe4a-489a-bcc8-37ecaf30b3ad
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/id: tenant-acme/ca
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/tls
    allotment.dev/source-namespace-uid: 3ca397b3-869f-4221-a72d-7fb160390e2a
  creationTimestamp: "2026-12-25T14:22:57Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: tls
  name: ca
  namespace: tenant-acme
  resourceVersion: "273"
  uid: 8992cc53-13cb-4861-9994-73abb0160f36
stringData:
  ca: public
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  creationTimestamp: "2026-12-25T14:22:57Z"
  name: foreign
  namespace: tenant-acme
  resourceVersion: "291"
  uid: 711598a5-47f4-4c60-a354-1b45fa11aefa
stringData:
  token: theirs
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/id: tenant-acme/frozen
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/frozen
    allotment.dev/source-namespace-uid: 3ca397b3-869f-4221-a72d-7fb160390e2a
  creationTimestamp: "2026-12-25T14:22:57Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: frozen
  name: frozen
  namespace: tenant-acme
  resourceVersion: "285"
  uid: 7394b774-851f-45ab-a9fc-e6ae4c6cda16
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/copy-policy: retain
    allotment.dev/id: tenant-acme/kept
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/kept
    allotment.dev/source-namespace-uid: 3ca397b3-869f-4221-a72d-7fb160390e2a
  creationTimestamp: "2026-12-25T14:22:57Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: kept
  name: kept
  namespace: tenant-acme
  resourceVersion: "271"
  uid: 204b06ca-c168-4329-a3dd-e9fc840dd82f
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/id: tenant-acme/registry
    allotment.dev/pulled-by: builder
    allotment.dev/set-annotations: note
    allotment.dev/set-labels: allotment.dev/role,colour
    allotment.dev/source: garden/registry
    allotment.dev/source-namespace-uid: 3ca397b3-869f-4221-a72d-7fb160390e2a
    note: passed-on
  creationTimestamp: "2026-12-25T14:22:57Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: tenant-acme
  resourceVersion: "265"
  uid: 2c365027-7359-4822-9dc7-80bfa2219915
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/retained-from: garden/released
  creationTimestamp: "2026-12-25T14:22:57Z"
  name: released
  namespace: tenant-acme
  resourceVersion: "309"
  uid: e4331ed0-79ea-4064-8507-fadaafd8d104
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  creationTimestamp: "2026-12-25T14:22:57Z"
  labels:
    allotment.dev/role: team
  name: team
  namespace: tenant-acme
  resourceVersion: "287"
  uid: 6da8d12f-0603-41df-8246-e087c1378ab8
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/id: tenant-payments--api/ca
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/tls
    allotment.dev/source-namespace-uid: 3ca397b3-869f-4221-a72d-7fb160390e2a
  creationTimestamp: "2026-12-25T14:22:57Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: tls
  name: ca
  namespace: tenant-payments--api
  resourceVersion: "295"
  uid: 50196b70-7aa6-4825-a0d5-b1d475e14235
stringData:
  ca: public
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/id: tenant-payments--api/frozen
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/frozen
    allotment.dev/source-namespace-uid: 3ca397b3-869f-4221-a72d-7fb160390e2a
  creationTimestamp: "2026-12-25T14:22:57Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: frozen
  name: frozen
  namespace: tenant-payments--api
  resourceVersion: "296"
  uid: 6b5a2ea4-3a84-463e-a23b-37ec93ff4cad
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/copy-policy: retain
    allotment.dev/id: tenant-payments--api/kept
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/kept
    allotment.dev/source-namespace-uid: 3ca397b3-869f-4221-a72d-7fb160390e2a
  creationTimestamp: "2026-12-25T14:22:57Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: kept
  name: kept
  namespace: tenant-payments--api
  resourceVersion: "294"
  uid: 460f0743-757c-427f-94da-f02ee5fde54c
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/id: tenant-payments--api/registry
    allotment.dev/pulled-by: builder
    allotment.dev/set-annotations: note
    allotment.dev/set-labels: allotment.dev/role,colour
    allotment.dev/source: garden/registry
    allotment.dev/source-namespace-uid: 3ca397b3-869f-4221-a72d-7fb160390e2a
    note: passed-on
  creationTimestamp: "2026-12-25T14:22:57Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: tenant-payments--api
  resourceVersion: "298"
  uid: db1f8433-d7cc-4d2d-b3f4-b8458ffd1efd
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/retained-from: garden/released
  creationTimestamp: "2026-12-25T14:22:57Z"
  name: released
  namespace: tenant-payments--api
  resourceVersion: "310"
  uid: 643338e7-e804-4829-8e57-f8b268722b51
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/id: tenant-payments--api/team
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: tenant-acme/team
    allotment.dev/source-namespace-uid: 42e88db0-0959-4040-b229-965de147b6c0
    allotment.dev/source-tenant: acme
  creationTimestamp: "2026-12-25T14:22:57Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: team
  name: team
  namespace: tenant-payments--api
  resourceVersion: "299"
  uid: b43496c5-5fe9-4af6-aa96-e0f216317717
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/id: tenant-payments/ca
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/tls
    allotment.dev/source-namespace-uid: 3ca397b3-869f-4221-a72d-7fb160390e2a
  creationTimestamp: "2026-12-25T14:22:57Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: tls
  name: ca
  namespace: tenant-payments
  resourceVersion: "272"
  uid: 45dc6046-a8e2-4c37-bdf7-64af1ac80102
stringData:
  ca: public
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/id: tenant-payments/frozen
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/frozen
    allotment.dev/source-namespace-uid: 3ca397b3-869f-4221-a72d-7fb160390e2a
  creationTimestamp: "2026-12-25T14:22:57Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: frozen
  name: frozen
  namespace: tenant-payments
  resourceVersion: "282"
  uid: e78c6851-9f9f-412e-9087-5938285fd662
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/copy-policy: retain
    allotment.dev/id: tenant-payments/kept
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/kept
    allotment.dev/source-namespace-uid: 3ca397b3-869f-4221-a72d-7fb160390e2a
  creationTimestamp: "2026-12-25T14:22:57Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: kept
  name: kept
  namespace: tenant-payments
  resourceVersion: "270"
  uid: 12149635-9e2f-4dd5-af9d-e69afdff0dfb
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/id: tenant-payments/registry
    allotment.dev/pulled-by: builder
    allotment.dev/set-annotations: note
    allotment.dev/set-labels: allotment.dev/role,colour
    allotment.dev/source: garden/registry
    allotment.dev/source-namespace-uid: 3ca397b3-869f-4221-a72d-7fb160390e2a
    note: passed-on
  creationTimestamp: "2026-12-25T14:22:57Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: tenant-payments
  resourceVersion: "267"
  uid: 326813aa-ff0f-4687-ad23-b20cf0273419
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/retained-from: garden/released
  creationTimestamp: "2026-12-25T14:22:57Z"
  name: released
  namespace: tenant-payments
  resourceVersion: "307"
  uid: 2624f8e9-b1e0-451c-9b9c-4f0719563959
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/id: tenant-payments/team
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: tenant-acme/team
    allotment.dev/source-namespace-uid: 42e88db0-0959-4040-b229-965de147b6c0
    allotment.dev/source-tenant: acme
  creationTimestamp: "2026-12-25T14:22:57Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: team
  name: team
  namespace: tenant-payments
  resourceVersion: "303"
  uid: 1c6da381-f148-45f7-8f44-103b80e15e9f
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
    allotment.dev/required: "true"
  creationTimestamp: "2026-12-25T14:22:57Z"
  labels:
    allotment.dev/role: policy
  name: policy
  namespace: garden
  resourceVersion: "264"
  uid: 427f67a1-7feb-45c1-94ab-b762c69e9b89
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
    allotment.dev/source-namespace-uid: 3ca397b3-869f-4221-a72d-7fb160390e2a
  creationTimestamp: "2026-12-25T14:22:57Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: old-home
  resourceVersion: "277"
  uid: 1bb7176d-35ef-4613-836e-fcc613261662
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/copy-policy: required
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
  resourceVersion: "328"
  uid: 45dad804-fd2b-4081-a017-9e40960efad3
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
    allotment.dev/source-namespace-uid: 3ca397b3-869f-4221-a72d-7fb160390e2a
  creationTimestamp: "2026-12-25T14:22:57Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-acme
  resourceVersion: "278"
  uid: 1a0264de-880b-4340-8c3b-538b9465dc16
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
    allotment.dev/source-namespace-uid: 3ca397b3-869f-4221-a72d-7fb160390e2a
  creationTimestamp: "2026-12-25T14:22:57Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-archive
  resourceVersion: "275"
  uid: 3051bf74-c170-4d8b-a6bb-8979610cf616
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
    allotment.dev/source-namespace-uid: 3ca397b3-869f-4221-a72d-7fb160390e2a
  creationTimestamp: "2026-12-25T14:22:57Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-payments--api
  resourceVersion: "293"
  uid: a522b0b7-17e1-43ff-ae8b-35bead45f3a4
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
    allotment.dev/source-namespace-uid: 3ca397b3-869f-4221-a72d-7fb160390e2a
  creationTimestamp: "2026-12-25T14:22:57Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-payments
  resourceVersion: "276"
  uid: 7d871194-8e4a-4a35-beb0-b790ba87ebf8
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  creationTimestamp: "2026-12-25T14:22:57Z"
  generation: 2
  name: configmap.policy
  namespace: garden
  ownerReferences:
  - apiVersion: v1
    kind: ConfigMap
    name: policy
    uid: 427f67a1-7feb-45c1-94ab-b762c69e9b89
  resourceVersion: "360"
  uid: b2ae08d5-ce87-4f4e-b15d-1d2aaeb800db
status:
  conditions:
  - lastTransitionTime: "2026-12-25T14:22:57Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  current: 7
  failed: 0
  role: policy
  sourceVersion: "264"
  wanted: 7
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  creationTimestamp: "2026-12-25T14:22:59Z"
  generation: 1
  name: secret.db
  namespace: garden
  ownerReferences:
  - apiVersion: v1
    kind: Secret
    name: db
    uid: c2f27f5d-4c53-481f-af35-42f5cea5ed94
  resourceVersion: "342"
  uid: 8bf9436b-99ab-4836-851d-0c8b2699a1a5
status:
  conditions:
  - lastTransitionTime: "2026-12-25T14:22:59Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  current: 2
  failed: 0
  role: db
  sourceVersion: "337"
  wanted: 2
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  creationTimestamp: "2026-12-25T14:22:57Z"
  generation: 1
  name: secret.frozen
  namespace: garden
  ownerReferences:
  - apiVersion: v1
    kind: Secret
    name: frozen
    uid: 849d9190-ffed-4178-93f7-409d3e1632b5
  resourceVersion: "317"
  uid: 8b05f284-ecde-4722-85f7-b255a9291f24
status:
  conditions:
  - lastTransitionTime: "2026-12-25T14:22:57Z"
    message: Secret "frozen" is paused; remove its annotation allotment.dev/paused
    reason: Paused
    status: "False"
    type: Ready
  current: 0
  failed: 0
  role: frozen
  sourceVersion: "308"
  wanted: 3
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  creationTimestamp: "2026-12-25T14:22:57Z"
  generation: 1
  name: secret.kept
  namespace: garden
  ownerReferences:
  - apiVersion: v1
    kind: Secret
    name: kept
    uid: c06493d5-ef51-4a64-8993-b07d9fa58ad5
  resourceVersion: "313"
  uid: 20db011b-be41-4925-b7ed-488758e4873a
status:
  conditions:
  - lastTransitionTime: "2026-12-25T14:22:57Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  current: 3
  failed: 0
  role: kept
  sourceVersion: "263"
  wanted: 3
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  creationTimestamp: "2026-12-25T14:22:57Z"
  generation: 2
  name: secret.registry
  namespace: garden
  ownerReferences:
  - apiVersion: v1
    kind: Secret
    name: registry
    uid: 1074a226-71e3-45d6-95bd-4ebbf416291a
  resourceVersion: "361"
  uid: 4ff13899-79f7-47e2-a7c3-73a7d6ca65b4
status:
  conditions:
  - lastTransitionTime: "2026-12-25T14:22:57Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  current: 7
  failed: 0
  role: registry
  sourceVersion: "253"
  wanted: 7
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  creationTimestamp: "2026-12-25T14:22:57Z"
  generation: 1
  name: secret.tls
  namespace: garden
  ownerReferences:
  - apiVersion: v1
    kind: Secret
    name: tls
    uid: 89a2785c-89bb-42a4-876b-cc252483ac78
  resourceVersion: "314"
  uid: 3ac191ec-02c0-4134-bf5e-d74b5bee4104
status:
  conditions:
  - lastTransitionTime: "2026-12-25T14:22:57Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  current: 3
  failed: 0
  role: tls
  sourceVersion: "257"
  wanted: 3
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  creationTimestamp: "2026-12-25T14:22:57Z"
  generation: 1
  name: serviceaccount.runner
  namespace: garden
  ownerReferences:
  - apiVersion: v1
    kind: ServiceAccount
    name: runner
    uid: 3ab6fefd-0d15-41f3-a5af-5a31fa92eb1d
  resourceVersion: "315"
  uid: a7f67d5f-5158-44cd-a298-9dc59d4fb339
status:
  conditions:
  - lastTransitionTime: "2026-12-25T14:22:57Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  current: 3
  failed: 0
  role: runner
  sourceVersion: "269"
  wanted: 3
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  creationTimestamp: "2026-12-25T14:22:59Z"
  generation: 1
  name: widget.base
  namespace: garden
  ownerReferences:
  - apiVersion: example.com/v1
    kind: Widget
    name: base
    uid: a95bb9ae-0b32-4570-ab74-3ba9d7987607
  resourceVersion: "343"
  uid: 748225ee-4584-4198-8c7f-96386dfac339
status:
  conditions:
  - lastTransitionTime: "2026-12-25T14:22:59Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  current: 2
  failed: 0
  role: widget
  sourceVersion: "323"
  wanted: 2
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  creationTimestamp: "2026-12-25T14:22:57Z"
  generation: 1
  name: secret.team
  namespace: tenant-acme
  ownerReferences:
  - apiVersion: v1
    kind: Secret
    name: team
    uid: 6da8d12f-0603-41df-8246-e087c1378ab8
  resourceVersion: "312"
  uid: ca0da717-b584-4502-a6b4-83df2a725d7c
status:
  conditions:
  - lastTransitionTime: "2026-12-25T14:22:57Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  current: 2
  failed: 0
  role: team
  sourceVersion: "287"
  wanted: 2
---
apiVersion: allotment.dev/v1alpha1
kind: MemberCluster
metadata:
  annotations:
    allotment.dev/cluster-uid: 57aa257c-50eb-4c25-a7c1-2fab1fba81a1
    allotment.dev/hub: 1103e165-7850-4a09-a57f-855b6bd0faa1
  creationTimestamp: "2026-12-25T14:22:59Z"
  generation: 1
  name: eu
  resourceVersion: "335"
  uid: 6b66e8fb-9078-440d-8203-665d281638eb
spec:
  kubeconfigSecretRef:
    name: eu-kubeconfig
status:
  conditions:
  - lastTransitionTime: "2026-12-25T14:22:59Z"
    message: The member answers
    observedGeneration: 1
    reason: Connected
    status: "True"
    type: Ready
  observedGeneration: 1
  version: v1.34.3
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  annotations:
    allotment.dev/id: tenant-abroad/allotment:abroad:view
  creationTimestamp: "2026-12-25T14:22:59Z"
  labels:
    allotment.dev/access: abroad
    allotment.dev/copy: "true"
  name: allotment:abroad:view
  namespace: tenant-abroad
  resourceVersion: "330"
  uid: 4966cbef-5f89-4a1c-ac4f-14646e107f97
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
    allotment.dev/id: tenant-acme/allotment:acme:view
  creationTimestamp: "2026-12-25T14:22:57Z"
  labels:
    allotment.dev/access: acme
    allotment.dev/copy: "true"
  name: allotment:acme:view
  namespace: tenant-acme
  resourceVersion: "250"
  uid: d83ebdee-2fca-4ddc-85d0-effbf0deaee8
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
  creationTimestamp: "2026-12-25T14:22:57Z"
  labels:
    allotment.dev/access: acme
    allotment.dev/copy: "true"
  name: allotment:acme:view
  namespace: tenant-payments--api
  resourceVersion: "301"
  uid: 1108fb4d-3e67-4f0e-9719-f33dfb42431f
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
  creationTimestamp: "2026-12-25T14:22:57Z"
  labels:
    allotment.dev/access: acme
    allotment.dev/copy: "true"
  name: allotment:acme:view
  namespace: tenant-payments
  resourceVersion: "252"
  uid: 3f93dc95-0ea6-4d82-a2c0-9900f19dd949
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
  creationTimestamp: "2026-12-25T14:22:57Z"
  generation: 1
  name: api
  namespace: tenant-payments
  resourceVersion: "305"
  uid: edc064dd-1188-4496-b3de-1d8133904f75
status:
  conditions:
  - lastTransitionTime: "2026-12-25T14:22:57Z"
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
  annotations:
    allotment.dev/members: eu
  creationTimestamp: "2026-12-25T14:22:59Z"
  finalizers:
  - allotment.dev/members
  generation: 1
  name: abroad
  resourceVersion: "340"
  uid: 7ce272be-5c0c-4994-8c72-e903d0ccecec
spec:
  access:
  - clusterRole: view
    subjects:
    - kind: Group
      name: auditors
  memberSelector: {}
  roles:
  - registry
  - db
  - widget
status:
  conditions:
  - lastTransitionTime: "2026-12-25T14:22:59Z"
    message: The namespace and its copies are in place
    observedGeneration: 1
    reason: Synced
    status: "True"
    type: Ready
  deletionPolicy: Delete
  namespace: tenant-abroad
  observedGeneration: 1
---
apiVersion: allotment.dev/v1alpha1
kind: Tenant
metadata:
  creationTimestamp: "2026-12-25T14:22:57Z"
  generation: 1
  name: acme
  resourceVersion: "259"
  uid: 98070ed5-1939-48f8-8f9c-78a953e0bed8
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
  - lastTransitionTime: "2026-12-25T14:22:57Z"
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
  creationTimestamp: "2026-12-25T14:22:57Z"
  generation: 1
  name: archive
  resourceVersion: "262"
  uid: f03c696a-9f33-44c3-8e1e-0bd9681c1327
spec:
  deletionPolicy: Retain
  roles: []
status:
  conditions:
  - lastTransitionTime: "2026-12-25T14:22:57Z"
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
  creationTimestamp: "2026-12-25T14:22:57Z"
  generation: 1
  name: legacy
  resourceVersion: "261"
  uid: c9e5843a-92e3-4f7e-b7ea-e6a142a462d5
spec:
  namespace: old-home
  roles:
  - registry
status:
  conditions:
  - lastTransitionTime: "2026-12-25T14:22:57Z"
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
  creationTimestamp: "2026-12-25T14:22:57Z"
  generation: 1
  name: payments
  resourceVersion: "260"
  uid: 63ac45f6-653a-4eb7-bf83-5f0ec5ff0fd5
spec:
  maxSubtenants: 1
  parent: acme
status:
  conditions:
  - lastTransitionTime: "2026-12-25T14:22:57Z"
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
    allotment.dev/source-namespace-uid: 557c6261-6a6d-4075-917b-7fbdef2a2d7d
    allotment.dev/subtenant-created: "2026-12-25T14:22:57Z"
  creationTimestamp: "2026-12-25T14:22:57Z"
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
    uid: 63ac45f6-653a-4eb7-bf83-5f0ec5ff0fd5
  resourceVersion: "304"
  uid: 84e8c09d-9d38-4103-a7fe-65daa31294aa
spec:
  parent: payments
status:
  conditions:
  - lastTransitionTime: "2026-12-25T14:22:57Z"
    message: The namespace and its copies are in place
    observedGeneration: 1
    reason: Synced
    status: "True"
    type: Ready
  deletionPolicy: Delete
  namespace: tenant-payments--api
  observedGeneration: 1
---
apiVersion: allotment.dev/v1alpha1
kind: VaultSecret
metadata:
  creationTimestamp: "2026-12-25T14:22:59Z"
  generation: 1
  name: db
  namespace: garden
  resourceVersion: "338"
  uid: 03bfc4a4-4e62-47c2-89eb-89efd03db2ee
spec:
  address: http://vault.invalid
  auth:
    tokenSecretRef:
      name: vault-token
  path: database/creds/app
  refreshInterval: 1m
  template:
    annotations:
      allotment.dev/tenants: allotment.dev/tenant=abroad
    labels:
      allotment.dev/role: db
      engine: postgres
  timeout: 10s
status:
  conditions:
  - lastTransitionTime: "2026-12-25T14:22:59Z"
    message: Secret "db" is up to date
    observedGeneration: 1
    reason: Synced
    status: "True"
    type: Ready
  engine: database
  leaseExpiresAt: "2126-12-01T14:22:59Z"
  observedGeneration: 1
---
apiVersion: example.com/v1
kind: Widget
metadata:
  annotations:
    allotment.dev/tenants: allotment.dev/tenant=abroad
  creationTimestamp: "2026-12-25T14:22:59Z"
  generation: 1
  labels:
    allotment.dev/role: widget
  name: base
  namespace: garden
  resourceVersion: "323"
  uid: a95bb9ae-0b32-4570-ab74-3ba9d7987607
spec:
  size: 1
---
apiVersion: example.com/v1
kind: Widget
metadata:
  annotations:
    allotment.dev/filled-in: '[["spec","address"]]'
    allotment.dev/id: tenant-abroad/base
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/base
    allotment.dev/source-namespace-uid: 3ca397b3-869f-4221-a72d-7fb160390e2a
  creationTimestamp: "2026-12-25T14:22:59Z"
  generation: 16
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: widget
  name: base
  namespace: tenant-abroad
  resourceVersion: "359"
  uid: fd467f01-9a50-4f56-a7a0-f36b1980af0a
spec:
  address: assigned
  size: 1
---
apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: "2026-12-25T14:22:52Z"
  labels:
    kubernetes.io/metadata.name: kube-system
  name: kube-system
  resourceVersion: "3"
  uid: 1103e165-7850-4a09-a57f-855b6bd0faa1
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
