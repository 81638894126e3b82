# What one version of Allotment left in a cluster. Every later version must take it over: never edit this file.
---
apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: "2026-12-31T13:05:57Z"
  labels:
    kubernetes.io/metadata.name: garden
  name: garden
  resourceVersion: "232"
  uid: 3e9909bb-3eec-42bc-b83e-ce28f10ca889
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
    allotment.dev/tenant-uid: 29285907-ff3f-4835-8595-9e3947882852
  creationTimestamp: "2026-12-31T13:05:59Z"
  labels:
    allotment.dev/tenant: legacy
    kubernetes.io/metadata.name: old-home
    legacy.tree.allotment.dev/depth: "0"
  name: old-home
  resourceVersion: "252"
  uid: 56e886d6-bac2-4f34-ab68-71f056c540f7
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
---
apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: "2026-12-31T13:05:59Z"
  labels:
    kubernetes.io/metadata.name: plain
  name: plain
  resourceVersion: "240"
  uid: 883af0cf-e428-4e5f-8868-eb07bcb6166c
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
    allotment.dev/tenant-uid: 64a9d6b7-3e31-44e9-82d9-8f66e5789367
  creationTimestamp: "2026-12-31T13:06:02Z"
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
    uid: 64a9d6b7-3e31-44e9-82d9-8f66e5789367
  resourceVersion: "336"
  uid: 68407c58-14b4-4650-a0e4-b92248f821ad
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
    allotment.dev/tenant-uid: e8b25fa6-1f1e-4cb7-91e5-8906c16cef0d
    contact: ops
  creationTimestamp: "2026-12-31T13:05:59Z"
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
    uid: e8b25fa6-1f1e-4cb7-91e5-8906c16cef0d
  resourceVersion: "246"
  uid: b6769b18-210e-4f54-8633-7c6f6313a665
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
    allotment.dev/tenant-uid: cfd27a7e-991e-44ed-85ce-8f9dd08db291
  creationTimestamp: "2026-12-31T13:05:59Z"
  labels:
    allotment.dev/tenant: archive
    archive.tree.allotment.dev/depth: "0"
    kubernetes.io/metadata.name: tenant-archive
  name: tenant-archive
  resourceVersion: "254"
  uid: 6922c6cd-72cc-4388-8a85-3b5bfb649c2a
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
    allotment.dev/tenant-uid: e51bf1d0-c6f3-48cc-9994-f8b65c88200b
  creationTimestamp: "2026-12-31T13:06:19Z"
  labels:
    allotment.dev/tenant: busy
    busy.tree.allotment.dev/depth: "0"
    kubernetes.io/metadata.name: tenant-busy
  name: tenant-busy
  ownerReferences:
  - apiVersion: allotment.dev/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: Tenant
    name: busy
    uid: e51bf1d0-c6f3-48cc-9994-f8b65c88200b
  resourceVersion: "481"
  uid: bcaa47d5-eaed-4247-b949-5896654e7c6c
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
    allotment.dev/tenant-uid: 05b5d25a-8a2d-4c11-bf2f-0ee9f3b6168c
  creationTimestamp: "2026-12-31T13:06:19Z"
  labels:
    allotment.dev/tenant: busy--renewed
    busy--renewed.tree.allotment.dev/depth: "0"
    busy.tree.allotment.dev/depth: "1"
    kubernetes.io/metadata.name: tenant-busy--renewed
  name: tenant-busy--renewed
  ownerReferences:
  - apiVersion: allotment.dev/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: Tenant
    name: busy--renewed
    uid: 05b5d25a-8a2d-4c11-bf2f-0ee9f3b6168c
  resourceVersion: "498"
  uid: 7c425a34-46ac-4f0d-a779-ec698d725fde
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
    allotment.dev/tenant-uid: c15b6224-5e8e-49ac-8c51-949e2101700b
  creationTimestamp: "2026-12-31T13:06:19Z"
  labels:
    allotment.dev/tenant: growing
    growing.tree.allotment.dev/depth: "0"
    kubernetes.io/metadata.name: tenant-growing
  name: tenant-growing
  ownerReferences:
  - apiVersion: allotment.dev/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: Tenant
    name: growing
    uid: c15b6224-5e8e-49ac-8c51-949e2101700b
  resourceVersion: "479"
  uid: a3fdcc53-807b-46a3-a1e7-3f964f17e3d2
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
    allotment.dev/tenant-uid: faafc9f4-aa10-41b6-a295-741af14999d8
    contact: ops
  creationTimestamp: "2026-12-31T13:05:59Z"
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
    uid: faafc9f4-aa10-41b6-a295-741af14999d8
  resourceVersion: "250"
  uid: ac4ff7b1-d94e-4303-b0db-e7021bf48169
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
    allotment.dev/tenant-uid: e0e180cc-c259-4903-8288-d3358e75587b
    contact: ops
  creationTimestamp: "2026-12-31T13:06:00Z"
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
    uid: e0e180cc-c259-4903-8288-d3358e75587b
  resourceVersion: "300"
  uid: 060dc2f8-cf19-41a7-b81a-65d942e01652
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
    allotment.dev/tenant-uid: 93f49469-b5c8-4c6e-8081-8704e7099096
  creationTimestamp: "2026-12-31T13:06:05Z"
  labels:
    allotment.dev/protected: "true"
    allotment.dev/tenant: production
    kubernetes.io/metadata.name: tenant-production
    production.tree.allotment.dev/depth: "0"
  name: tenant-production
  resourceVersion: "379"
  uid: 99af1eb4-7cb0-4620-bdbc-c8a5a9620c84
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
    allotment.dev/tenant-uid: abbf2860-473d-4259-9ac5-d0f215b41605
  creationTimestamp: "2026-12-31T13:06:11Z"
  labels:
    allotment.dev/tenant: remote
    kubernetes.io/metadata.name: tenant-remote
    remote.tree.allotment.dev/depth: "0"
  name: tenant-remote
  ownerReferences:
  - apiVersion: allotment.dev/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: Tenant
    name: remote
    uid: abbf2860-473d-4259-9ac5-d0f215b41605
  resourceVersion: "434"
  uid: 6c359b35-f5d8-4588-b653-bd5275ca8935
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
    allotment.dev/tenant-uid: 831b9395-c56e-44b4-b46c-8a4a47e203ea
  creationTimestamp: "2026-12-31T13:06:11Z"
  labels:
    allotment.dev/tenant: retired
    kubernetes.io/metadata.name: tenant-retired
    retired.tree.allotment.dev/depth: "0"
    studio.tree.allotment.dev/depth: "1"
  name: tenant-retired
  resourceVersion: "429"
  uid: 3a8d80ce-c421-4737-bb37-56caa5583ae9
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
    allotment.dev/tenant-uid: fde0dc2e-8653-4741-b312-6b9af9a0fe6c
  creationTimestamp: "2026-12-31T13:06:08Z"
  labels:
    allotment.dev/tenant: shop
    kubernetes.io/metadata.name: tenant-shop
    shop.tree.allotment.dev/depth: "0"
  name: tenant-shop
  ownerReferences:
  - apiVersion: allotment.dev/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: Tenant
    name: shop
    uid: fde0dc2e-8653-4741-b312-6b9af9a0fe6c
  resourceVersion: "408"
  uid: 70be2c15-0f94-4db2-984a-e34dab4cde55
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
    allotment.dev/tenant-uid: f6d3f0c8-c9bb-4cd8-aa12-03a403a932c6
  creationTimestamp: "2026-12-31T13:06:11Z"
  labels:
    allotment.dev/tenant: studio
    kubernetes.io/metadata.name: tenant-studio
    studio.tree.allotment.dev/depth: "0"
  name: tenant-studio
  ownerReferences:
  - apiVersion: allotment.dev/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: Tenant
    name: studio
    uid: f6d3f0c8-c9bb-4cd8-aa12-03a403a932c6
  resourceVersion: "428"
  uid: 2840eec6-32d4-4aa2-b0b6-9a8cc8c75be8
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
    allotment.dev/tenant-uid: 22538692-2907-4c8c-9218-bf2a1833bdf5
  creationTimestamp: "2026-12-31T13:06:05Z"
  labels:
    allotment.dev/protected: "true"
    allotment.dev/tenant: till
    kubernetes.io/metadata.name: tenant-till
    production.tree.allotment.dev/depth: "1"
    till.tree.allotment.dev/depth: "0"
  name: tenant-till
  resourceVersion: "384"
  uid: 54e77e58-1d79-4df1-8c87-62a1f65cb8f7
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
    allotment.dev/tenant-uid: 0534075a-c954-483c-bbb1-9f0da38241d4
  creationTimestamp: "2026-12-31T13:06:08Z"
  labels:
    allotment.dev/tenant: trial
    kubernetes.io/metadata.name: tenant-trial
    trial.tree.allotment.dev/depth: "0"
  name: tenant-trial
  ownerReferences:
  - apiVersion: allotment.dev/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: Tenant
    name: trial
    uid: 0534075a-c954-483c-bbb1-9f0da38241d4
  resourceVersion: "404"
  uid: e4bd730d-5778-41eb-a59d-04fb4b1780a5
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
  creationTimestamp: "2026-12-31T13:05:59Z"
  labels:
    allotment.dev/role: runner
  name: runner
  namespace: garden
  resourceVersion: "271"
  uid: f0fcd319-7ac5-45cb-8c30-6fdabeade8c1
---
apiVersion: v1
imagePullSecrets:
- name: registry
kind: ServiceAccount
metadata:
  annotations:
    allotment.dev/added-pull-secrets: registry
  creationTimestamp: "2026-12-31T13:06:00Z"
  name: builder
  namespace: tenant-acme
  resourceVersion: "304"
  uid: b35eb8da-4882-4cd8-b0a0-1ec7bb403d41
---
apiVersion: v1
imagePullSecrets:
- name: registry
kind: ServiceAccount
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-31T13:05:59.913Z"
    allotment.dev/id: tenant-acme/runner
    allotment.dev/kind: serviceaccounts
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/set-pull-secrets: registry
    allotment.dev/source: garden/runner
    allotment.dev/source-namespace-uid: 3e9909bb-3eec-42bc-b83e-ce28f10ca889
  creationTimestamp: "2026-12-31T13:05:59Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: runner
  name: runner
  namespace: tenant-acme
  resourceVersion: "276"
  uid: aa45ccd9-2fe7-4d78-a878-56aca458ab09
---
apiVersion: v1
imagePullSecrets:
- name: registry
kind: ServiceAccount
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-31T13:06:00.092Z"
    allotment.dev/id: tenant-payments--api/runner
    allotment.dev/kind: serviceaccounts
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/set-pull-secrets: registry
    allotment.dev/source: garden/runner
    allotment.dev/source-namespace-uid: 3e9909bb-3eec-42bc-b83e-ce28f10ca889
  creationTimestamp: "2026-12-31T13:06:00Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: runner
  name: runner
  namespace: tenant-payments--api
  resourceVersion: "308"
  uid: 8fcae460-7a59-4525-ac7e-bfbd16c1c5df
---
apiVersion: v1
imagePullSecrets:
- name: registry
kind: ServiceAccount
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-31T13:05:59.914Z"
    allotment.dev/id: tenant-payments/runner
    allotment.dev/kind: serviceaccounts
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/set-pull-secrets: registry
    allotment.dev/source: garden/runner
    allotment.dev/source-namespace-uid: 3e9909bb-3eec-42bc-b83e-ce28f10ca889
  creationTimestamp: "2026-12-31T13:05:59Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: runner
  name: runner
  namespace: tenant-payments
  resourceVersion: "278"
  uid: 14e6f17d-130b-47df-a005-aab0132b1486
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  annotations:
    allotment.dev/id: tenant-abroad/allotment:abroad:view
    allotment.dev/kind: rolebindings.rbac.authorization.k8s.io
  creationTimestamp: "2026-12-31T13:06:02Z"
  labels:
    allotment.dev/access: abroad
    allotment.dev/copy: "true"
  name: allotment:abroad:view
  namespace: tenant-abroad
  resourceVersion: "342"
  uid: 230e4f7e-276e-4ec9-a32f-6de57c10d4a2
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
    allotment.dev/kind: rolebindings.rbac.authorization.k8s.io
  creationTimestamp: "2026-12-31T13:05:59Z"
  labels:
    allotment.dev/access: acme
    allotment.dev/copy: "true"
  name: allotment:acme:view
  namespace: tenant-acme
  resourceVersion: "260"
  uid: c1e2bbca-37c6-4cd7-8a72-4564d6b3c0bf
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
    allotment.dev/kind: rolebindings.rbac.authorization.k8s.io
  creationTimestamp: "2026-12-31T13:06:00Z"
  labels:
    allotment.dev/access: acme
    allotment.dev/copy: "true"
  name: allotment:acme:view
  namespace: tenant-payments--api
  resourceVersion: "311"
  uid: 498540b0-4e1e-456b-9f38-be8f65c6ad21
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
    allotment.dev/kind: rolebindings.rbac.authorization.k8s.io
  creationTimestamp: "2026-12-31T13:05:59Z"
  labels:
    allotment.dev/access: acme
    allotment.dev/copy: "true"
  name: allotment:acme:view
  namespace: tenant-payments
  resourceVersion: "256"
  uid: d62f3bb8-a19f-4aa0-8b2d-41835b251fd3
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
  creationTimestamp: "2026-12-31T13:05:59Z"
  labels:
    allotment.dev/record: history
  name: allotment-history
  namespace: garden
  resourceVersion: "347"
  uid: c83e7457-72d3-47e6-b834-9d7dff7a4787
stringData:
  history.json: '{"names":[{"kind":"secrets","source":"garden/tls","name":"ca"},{"kind":"secrets","source":"garden/kept","name":"kept","retained":true},{"kind":"secrets","source":"garden/released","name":"released","retained":true}],"members":[{"name":"eu","uid":"7d3d1ae0-1713-4998-b4b0-fc7b38e1b5de","cluster":"eb056108-cff8-4a67-8d87-c20d552fd196"}]}'
type: allotment.dev/history
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/tenants: allotment.dev/tenant=abroad
    vault.allotment.dev/id: garden/db
    vault.allotment.dev/set-annotations: allotment.dev/tenants
    vault.allotment.dev/set-labels: allotment.dev/role,engine
  creationTimestamp: "2026-12-31T13:06:03Z"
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
    uid: 3dbdc63c-331b-42ca-a986-a2014f8ae6ad
  resourceVersion: "350"
  uid: cfc2f0a7-4dc7-4c4f-8342-0778e7036808
stringData:
  username: user-1
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    vault.allotment.dev/id: garden/db.vault-lease
  creationTimestamp: "2026-12-31T13:06:02Z"
  labels:
    vault.allotment.dev/managed: "true"
  name: db.vault-lease
  namespace: garden
  resourceVersion: "349"
  uid: 24248c86-9adf-4c45-b7d0-470a3cb4d914
stringData:
  leases.json: '{"current":{"lease":{"endpoint":{"address":"http://vault.invalid"},"id":"database/creds/app/1","term":{"seconds":3153600000,"expires":"2126-12-07T13:06:02.958707358Z"},"token":{"value":"stand-in","term":{"seconds":3153600000,"expires":"2126-12-07T13:06:02.940055533Z"}}},"origin":{"address":"http://vault.invalid","identity":"token
    vault-token token","path":"database/creds/app"},"engine":"database","data":{"username":"dXNlci0x"}}}'
type: vault.allotment.dev/leases
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/paused: "true"
  creationTimestamp: "2026-12-31T13:05:59Z"
  labels:
    allotment.dev/role: frozen
  name: frozen
  namespace: garden
  resourceVersion: "325"
  uid: 2f43e4f5-0cb2-4555-ab4b-8753f899c4a3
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
  creationTimestamp: "2026-12-31T13:05:59Z"
  labels:
    allotment.dev/role: kept
  name: kept
  namespace: garden
  resourceVersion: "265"
  uid: bba137b4-92d8-4b00-ad90-c450946af901
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/soak: manual
    allotment.dev/substitute: PW=generated:db
    allotment.dev/tenants: stage
    allotment.dev/waves: stage=early
  creationTimestamp: "2026-12-31T13:06:08Z"
  labels:
    allotment.dev/role: login
  name: login
  namespace: garden
  resourceVersion: "418"
  uid: 4bca994a-199d-4ada-9fc7-82d1c4c68e7a
stringData:
  host: second
  password: PW
  seed: 0123456789abcdef0123456789abcdef
type: allotment.dev/seeded
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/protected: "true"
    allotment.dev/tenants: allotment.dev/tenant=till
  creationTimestamp: "2026-12-31T13:06:05Z"
  labels:
    allotment.dev/role: payroll
  name: payroll
  namespace: garden
  resourceVersion: "381"
  uid: ac4e5a11-b98a-4c55-a25c-c2e2326ddd81
stringData:
  token: confidential-QVOGST6UP6DTCHYUYS4LMKJGD3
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
  creationTimestamp: "2026-12-31T13:05:59Z"
  labels:
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: garden
  resourceVersion: "251"
  uid: cdad980f-355b-43dc-8d34-38747eb52125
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
  creationTimestamp: "2026-12-31T13:05:59Z"
  name: released
  namespace: garden
  resourceVersion: "316"
  uid: 529aaaf2-0214-46da-9506-22c63539286d
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/record-of: secrets/login
  creationTimestamp: "2026-12-31T13:06:08Z"
  labels:
    allotment.dev/record: rotation
  name: rotation.secrets.login
  namespace: garden
  resourceVersion: "422"
  uid: a85cc04a-8377-46fe-bfd2-2cf24cb18d57
stringData:
  checksum: d5b7cb8aac72d92faff0b13c0b890f3e655b8ea0447196c658ed4e94be90cb17
  stable.json: '{"type":"allotment.dev/seeded","binary":{"host":"Zmlyc3Q=","password":"UFc=","seed":"MDEyMzQ1Njc4OWFiY2RlZjAxMjM0NTY3ODlhYmNkZWY="}}'
  state.json: '{"stable":{"digest":"2521d51645cc2c14badbb74a34674c43607579347cb338c3356f5d42da2e6b93","shapes":{"":{"name":"login","substitute":"PW=generated:db"}}},"revision":"418","startedAt":"2026-12-31T13:06:08.827140063Z","trial":{"content":{"digest":"c718bb3341ac2c58acaf331163cb92ffe783e8abab4e6d20a28f19ee7c3ad954","shapes":{"":{"name":"login","substitute":"PW=generated:db"}}},"order":"[\"stage=early\"]","open":1,"openedAt":"2026-12-31T13:06:08.827140063Z","lastWave":2,"replaces":true,"wellSince":"2026-12-31T13:06:08.927424589Z"}}'
type: allotment.dev/rotation
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/substitute: PW=generated:db
    allotment.dev/tenants: allotment.dev/tenant=busy
  creationTimestamp: "2026-12-31T13:06:19Z"
  labels:
    allotment.dev/role: session
  name: session
  namespace: garden
  resourceVersion: "504"
  uid: ecaacb47-e6be-4693-9264-bdbb641018d2
stringData:
  host: second
  password: PW
  seed: 0123456789abcdef0123456789abcdef
type: allotment.dev/seeded
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/keys.ca: ca
    allotment.dev/rename.ca: ca
    allotment.dev/tenants.ca: '*'
  creationTimestamp: "2026-12-31T13:05:59Z"
  labels:
    allotment.dev/role: tls
  name: tls
  namespace: garden
  resourceVersion: "258"
  uid: 24956f97-9f08-451a-9845-51223242b86f
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  creationTimestamp: "2026-12-31T13:06:02Z"
  name: vault-token
  namespace: garden
  resourceVersion: "341"
  uid: 21c20dc1-48dc-427b-8d56-5c87b392231d
stringData:
  token: stand-in
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-31T13:05:59.829Z"
    allotment.dev/id: old-home/registry
    allotment.dev/kind: secrets
    allotment.dev/pulled-by: builder
    allotment.dev/set-annotations: note
    allotment.dev/set-labels: allotment.dev/role,colour
    allotment.dev/source: garden/registry
    allotment.dev/source-namespace-uid: 3e9909bb-3eec-42bc-b83e-ce28f10ca889
    note: passed-on
  creationTimestamp: "2026-12-31T13:05:59Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: old-home
  resourceVersion: "270"
  uid: 9e7f10d7-0539-4966-a95d-cb594075339c
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-31T13:05:59.821Z"
    allotment.dev/id: plain/registry
    allotment.dev/kind: secrets
    allotment.dev/pulled-by: builder
    allotment.dev/set-annotations: note
    allotment.dev/set-labels: allotment.dev/role,colour
    allotment.dev/source: garden/registry
    allotment.dev/source-namespace-uid: 3e9909bb-3eec-42bc-b83e-ce28f10ca889
    note: passed-on
  creationTimestamp: "2026-12-31T13:05:59Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: plain
  resourceVersion: "266"
  uid: a4e71307-9c4b-48cc-8ce3-01e31abaa66e
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-31T13:06:03.083Z"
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
  resourceVersion: "354"
  uid: 93e74dae-1198-4e29-bcc5-24f3b74ac9af
stringData:
  username: user-1
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-31T13:06:02.807Z"
    allotment.dev/id: tenant-abroad/registry
    allotment.dev/kind: secrets
    allotment.dev/pulled-by: builder
    allotment.dev/set-annotations: note
    allotment.dev/set-labels: allotment.dev/role,colour
    allotment.dev/source: garden/registry
    allotment.dev/source-namespace-uid: 3e9909bb-3eec-42bc-b83e-ce28f10ca889
    note: passed-on
  creationTimestamp: "2026-12-31T13:06:02Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: tenant-abroad
  resourceVersion: "343"
  uid: c1a1d059-0869-428b-8c6b-f84d8f4ec5bf
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-31T13:05:59.939Z"
    allotment.dev/id: tenant-acme/ca
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/tls
    allotment.dev/source-namespace-uid: 3e9909bb-3eec-42bc-b83e-ce28f10ca889
  creationTimestamp: "2026-12-31T13:05:59Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: tls
  name: ca
  namespace: tenant-acme
  resourceVersion: "282"
  uid: dd581f70-149b-4a6d-bdce-f430ff0aa305
stringData:
  ca: public
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  creationTimestamp: "2026-12-31T13:06:00Z"
  name: foreign
  namespace: tenant-acme
  resourceVersion: "302"
  uid: 2401572c-cac6-4fc7-88f5-1b6f8a406d2b
stringData:
  token: theirs
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-31T13:06:00.005Z"
    allotment.dev/id: tenant-acme/frozen
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/frozen
    allotment.dev/source-namespace-uid: 3e9909bb-3eec-42bc-b83e-ce28f10ca889
  creationTimestamp: "2026-12-31T13:06:00Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: frozen
  name: frozen
  namespace: tenant-acme
  resourceVersion: "291"
  uid: 59fb3c4a-397a-4789-9f96-cd543ee707be
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-31T13:06:00.003Z"
    allotment.dev/copy-policy: retain
    allotment.dev/id: tenant-acme/kept
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/kept
    allotment.dev/source-namespace-uid: 3e9909bb-3eec-42bc-b83e-ce28f10ca889
  creationTimestamp: "2026-12-31T13:06:00Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: kept
  name: kept
  namespace: tenant-acme
  resourceVersion: "288"
  uid: 89a0c62b-f810-42db-96e7-4f6838ff94b1
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-31T13:05:59.830Z"
    allotment.dev/id: tenant-acme/registry
    allotment.dev/kind: secrets
    allotment.dev/pulled-by: builder
    allotment.dev/set-annotations: note
    allotment.dev/set-labels: allotment.dev/role,colour
    allotment.dev/source: garden/registry
    allotment.dev/source-namespace-uid: 3e9909bb-3eec-42bc-b83e-ce28f10ca889
    note: passed-on
  creationTimestamp: "2026-12-31T13:05:59Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: tenant-acme
  resourceVersion: "268"
  uid: 2965996c-c977-4822-ba9d-8a2ec4a36027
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
  creationTimestamp: "2026-12-31T13:06:00Z"
  name: released
  namespace: tenant-acme
  resourceVersion: "320"
  uid: 11ab5d67-b283-466d-bc52-a732eb7fba3d
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  creationTimestamp: "2026-12-31T13:06:00Z"
  labels:
    allotment.dev/role: team
  name: team
  namespace: tenant-acme
  resourceVersion: "297"
  uid: c800d07c-f5c8-425b-9406-a44da7a39cda
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/change: updated
    allotment.dev/changed-at: "2026-12-31T13:06:19.265Z"
    allotment.dev/id: tenant-busy/session
    allotment.dev/keys-changed-at: '*=2026-12-31T13:06:19.091Z,host=2026-12-31T13:06:19.265Z'
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/session
    allotment.dev/source-namespace-uid: 3e9909bb-3eec-42bc-b83e-ce28f10ca889
  creationTimestamp: "2026-12-31T13:06:19Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: session
  name: session
  namespace: tenant-busy
  resourceVersion: "505"
  uid: ac83c6cf-9b41-4b3c-acb1-65b9553c8d81
stringData:
  host: second
  password: annh1v985Vo0BIJxg4TMTeavQSAHL1IH
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-31T13:06:00.092Z"
    allotment.dev/id: tenant-payments--api/ca
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/tls
    allotment.dev/source-namespace-uid: 3e9909bb-3eec-42bc-b83e-ce28f10ca889
  creationTimestamp: "2026-12-31T13:06:00Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: tls
  name: ca
  namespace: tenant-payments--api
  resourceVersion: "303"
  uid: 9f2d2713-ccb8-4840-a368-17d265b23571
stringData:
  ca: public
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-31T13:06:00.093Z"
    allotment.dev/id: tenant-payments--api/frozen
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/frozen
    allotment.dev/source-namespace-uid: 3e9909bb-3eec-42bc-b83e-ce28f10ca889
  creationTimestamp: "2026-12-31T13:06:00Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: frozen
  name: frozen
  namespace: tenant-payments--api
  resourceVersion: "305"
  uid: 84e22790-671a-4b04-821c-535a06ddcba9
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-31T13:06:00.092Z"
    allotment.dev/copy-policy: retain
    allotment.dev/id: tenant-payments--api/kept
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/kept
    allotment.dev/source-namespace-uid: 3e9909bb-3eec-42bc-b83e-ce28f10ca889
  creationTimestamp: "2026-12-31T13:06:00Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: kept
  name: kept
  namespace: tenant-payments--api
  resourceVersion: "306"
  uid: 3cdf1185-1866-4edf-9969-31eb3e74ae7c
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-31T13:06:00.091Z"
    allotment.dev/id: tenant-payments--api/registry
    allotment.dev/kind: secrets
    allotment.dev/pulled-by: builder
    allotment.dev/set-annotations: note
    allotment.dev/set-labels: allotment.dev/role,colour
    allotment.dev/source: garden/registry
    allotment.dev/source-namespace-uid: 3e9909bb-3eec-42bc-b83e-ce28f10ca889
    note: passed-on
  creationTimestamp: "2026-12-31T13:06:00Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: tenant-payments--api
  resourceVersion: "310"
  uid: 1310f1f8-6af8-4797-98af-bfec20002bab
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
  creationTimestamp: "2026-12-31T13:06:00Z"
  name: released
  namespace: tenant-payments--api
  resourceVersion: "321"
  uid: 2f17014e-f1ad-4b79-9194-1f387dc6492b
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-31T13:06:00.146Z"
    allotment.dev/id: tenant-payments--api/team
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: tenant-acme/team
    allotment.dev/source-namespace-uid: b6769b18-210e-4f54-8633-7c6f6313a665
    allotment.dev/source-tenant: acme
  creationTimestamp: "2026-12-31T13:06:00Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: team
  name: team
  namespace: tenant-payments--api
  resourceVersion: "314"
  uid: 572838a0-4781-407d-8079-ac9a9d604b30
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-31T13:05:59.939Z"
    allotment.dev/id: tenant-payments/ca
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/tls
    allotment.dev/source-namespace-uid: 3e9909bb-3eec-42bc-b83e-ce28f10ca889
  creationTimestamp: "2026-12-31T13:05:59Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: tls
  name: ca
  namespace: tenant-payments
  resourceVersion: "283"
  uid: bcde9986-6bd9-4a2f-ae37-c26a7c087af0
stringData:
  ca: public
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-31T13:06:00.005Z"
    allotment.dev/id: tenant-payments/frozen
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/frozen
    allotment.dev/source-namespace-uid: 3e9909bb-3eec-42bc-b83e-ce28f10ca889
  creationTimestamp: "2026-12-31T13:06:00Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: frozen
  name: frozen
  namespace: tenant-payments
  resourceVersion: "287"
  uid: 49426626-0afb-485e-92d8-88a2e7f3ea26
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-31T13:06:00.003Z"
    allotment.dev/copy-policy: retain
    allotment.dev/id: tenant-payments/kept
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/kept
    allotment.dev/source-namespace-uid: 3e9909bb-3eec-42bc-b83e-ce28f10ca889
  creationTimestamp: "2026-12-31T13:06:00Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: kept
  name: kept
  namespace: tenant-payments
  resourceVersion: "290"
  uid: bb8757ec-d585-4e63-babd-e18861e977b2
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-31T13:05:59.829Z"
    allotment.dev/id: tenant-payments/registry
    allotment.dev/kind: secrets
    allotment.dev/pulled-by: builder
    allotment.dev/set-annotations: note
    allotment.dev/set-labels: allotment.dev/role,colour
    allotment.dev/source: garden/registry
    allotment.dev/source-namespace-uid: 3e9909bb-3eec-42bc-b83e-ce28f10ca889
    note: passed-on
  creationTimestamp: "2026-12-31T13:05:59Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: tenant-payments
  resourceVersion: "267"
  uid: 232c1de0-dfe7-4228-a03d-1dbf04c93e2e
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
  creationTimestamp: "2026-12-31T13:06:00Z"
  name: released
  namespace: tenant-payments
  resourceVersion: "322"
  uid: 56a15865-bd37-4eb3-a87d-cee5440dbe5c
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-31T13:06:00.145Z"
    allotment.dev/id: tenant-payments/team
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: tenant-acme/team
    allotment.dev/source-namespace-uid: b6769b18-210e-4f54-8633-7c6f6313a665
    allotment.dev/source-tenant: acme
  creationTimestamp: "2026-12-31T13:06:00Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: team
  name: team
  namespace: tenant-payments
  resourceVersion: "313"
  uid: 1ce27e77-b420-4c72-8fb2-65c03986570e
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-31T13:06:08.756Z"
    allotment.dev/id: tenant-shop/login
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/login
    allotment.dev/source-namespace-uid: 3e9909bb-3eec-42bc-b83e-ce28f10ca889
  creationTimestamp: "2026-12-31T13:06:08Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: login
  name: login
  namespace: tenant-shop
  resourceVersion: "411"
  uid: 46640896-3ffd-4c16-aa2f-b97a1a99d11b
stringData:
  host: first
  password: mJjDmcAGIEFxr1OLseKogIwp0wI9NymT
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-31T13:06:05.964Z"
    allotment.dev/copy-policy: protected
    allotment.dev/id: tenant-till/lost
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/lost
    allotment.dev/source-namespace-uid: 3e9909bb-3eec-42bc-b83e-ce28f10ca889
  creationTimestamp: "2026-12-31T13:06:05Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: lost
  name: lost
  namespace: tenant-till
  resourceVersion: "393"
  uid: e4f855b3-4084-46ad-a9ff-4f5a0593a1be
stringData:
  token: confidential-L3UZTCCE2GFOV5W2O7Z7JM2FTI
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-31T13:06:05.936Z"
    allotment.dev/copy-policy: protected
    allotment.dev/id: tenant-till/payroll
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/payroll
    allotment.dev/source-namespace-uid: 3e9909bb-3eec-42bc-b83e-ce28f10ca889
  creationTimestamp: "2026-12-31T13:06:05Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: payroll
  name: payroll
  namespace: tenant-till
  resourceVersion: "390"
  uid: 63eafbc4-885d-467e-896e-d07919ffc103
stringData:
  token: confidential-QVOGST6UP6DTCHYUYS4LMKJGD3
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/change: updated
    allotment.dev/changed-at: "2026-12-31T13:06:08.837Z"
    allotment.dev/id: tenant-trial/login
    allotment.dev/keys-changed-at: '*=2026-12-31T13:06:08.739Z,host=2026-12-31T13:06:08.837Z'
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/login
    allotment.dev/source-namespace-uid: 3e9909bb-3eec-42bc-b83e-ce28f10ca889
  creationTimestamp: "2026-12-31T13:06:08Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: login
  name: login
  namespace: tenant-trial
  resourceVersion: "421"
  uid: 33b29426-cfe1-4fd2-9163-dd91d1ceb7ae
stringData:
  host: second
  password: NsdHJgUtyTHZvCUssRKdKxT5DXy6MCaZ
type: Opaque
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/required: "true"
  creationTimestamp: "2026-12-31T13:05:59Z"
  labels:
    allotment.dev/role: policy
  name: policy
  namespace: garden
  resourceVersion: "269"
  uid: ed39985b-577c-4a76-a62f-d378b5225c13
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-31T13:05:59.924Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: old-home/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 3e9909bb-3eec-42bc-b83e-ce28f10ca889
  creationTimestamp: "2026-12-31T13:05:59Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: old-home
  resourceVersion: "279"
  uid: ae5a9f98-b675-417e-9794-6ffd5da6faea
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-31T13:06:02.807Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-abroad/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 3e9909bb-3eec-42bc-b83e-ce28f10ca889
  creationTimestamp: "2026-12-31T13:06:02Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-abroad
  resourceVersion: "339"
  uid: fc00faaa-8227-4e79-a310-835d0df0207a
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-31T13:05:59.914Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-acme/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 3e9909bb-3eec-42bc-b83e-ce28f10ca889
  creationTimestamp: "2026-12-31T13:05:59Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-acme
  resourceVersion: "274"
  uid: 4b396d8a-040b-49ff-92ba-09cdbbe59895
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-31T13:05:59.913Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-archive/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 3e9909bb-3eec-42bc-b83e-ce28f10ca889
  creationTimestamp: "2026-12-31T13:05:59Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-archive
  resourceVersion: "277"
  uid: a9546e87-38e8-4651-b92d-ffa5a6b384ca
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-31T13:06:19.218Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-busy--renewed/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 3e9909bb-3eec-42bc-b83e-ce28f10ca889
  creationTimestamp: "2026-12-31T13:06:19Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-busy--renewed
  resourceVersion: "500"
  uid: 0214e3c2-2ca6-468e-96ea-9eb163aa22e5
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-31T13:06:19.094Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-busy/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 3e9909bb-3eec-42bc-b83e-ce28f10ca889
  creationTimestamp: "2026-12-31T13:06:19Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-busy
  resourceVersion: "486"
  uid: ad90e752-75d4-432b-8c2e-93282f4f26af
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-31T13:06:19.071Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-growing/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 3e9909bb-3eec-42bc-b83e-ce28f10ca889
  creationTimestamp: "2026-12-31T13:06:19Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-growing
  resourceVersion: "483"
  uid: f0d96ede-9a56-4101-bbe3-064a2b903728
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-31T13:06:00.092Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-payments--api/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 3e9909bb-3eec-42bc-b83e-ce28f10ca889
  creationTimestamp: "2026-12-31T13:06:00Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-payments--api
  resourceVersion: "307"
  uid: 4be951f6-4521-4975-8db9-ef7823f761bc
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-31T13:05:59.922Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-payments/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 3e9909bb-3eec-42bc-b83e-ce28f10ca889
  creationTimestamp: "2026-12-31T13:05:59Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-payments
  resourceVersion: "280"
  uid: d31e4d97-c735-4ca0-add3-facdb4f7c24c
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-31T13:06:05.858Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-production/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 3e9909bb-3eec-42bc-b83e-ce28f10ca889
  creationTimestamp: "2026-12-31T13:06:05Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-production
  resourceVersion: "383"
  uid: 96d5bfad-f0e2-46e8-bbcf-2988a2211b09
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-31T13:06:11.555Z"
    allotment.dev/copy-policy: required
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
  resourceVersion: "443"
  uid: b455616c-2224-45b2-9f75-8dffaa584781
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-31T13:06:11.537Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-retired/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 3e9909bb-3eec-42bc-b83e-ce28f10ca889
  creationTimestamp: "2026-12-31T13:06:11Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-retired
  resourceVersion: "432"
  uid: 12c49225-bee6-4fe9-bee1-0f4922b6ab26
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-31T13:06:08.756Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-shop/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 3e9909bb-3eec-42bc-b83e-ce28f10ca889
  creationTimestamp: "2026-12-31T13:06:08Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-shop
  resourceVersion: "412"
  uid: f152867d-e2b2-4526-8794-a657fc5f5b87
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-31T13:06:11.529Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-studio/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 3e9909bb-3eec-42bc-b83e-ce28f10ca889
  creationTimestamp: "2026-12-31T13:06:11Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-studio
  resourceVersion: "433"
  uid: f4360c4e-4f4e-491e-9097-f2c417e36a15
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-31T13:06:05.893Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-till/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 3e9909bb-3eec-42bc-b83e-ce28f10ca889
  creationTimestamp: "2026-12-31T13:06:05Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-till
  resourceVersion: "387"
  uid: df2a2381-b8c8-46fc-b69d-42ae792354b5
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-31T13:06:08.739Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-trial/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 3e9909bb-3eec-42bc-b83e-ce28f10ca889
  creationTimestamp: "2026-12-31T13:06:08Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-trial
  resourceVersion: "410"
  uid: 462d0e77-580c-4692-be8f-bfec73157653
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  creationTimestamp: "2026-12-31T13:05:59Z"
  generation: 8
  name: configmap.policy
  namespace: garden
  ownerReferences:
  - apiVersion: v1
    kind: ConfigMap
    name: policy
    uid: ed39985b-577c-4a76-a62f-d378b5225c13
  resourceVersion: "508"
  uid: f98c2ae6-5437-451f-a1fc-2f3539061aa6
status:
  audience:
    required: true
    shares:
    - {}
  conditions:
  - lastTransitionTime: "2026-12-31T13:05:59Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  current: 17
  deliveredAt: "2026-12-31T13:05:59.964037Z"
  failed: 0
  role: policy
  sourceVersion: "269"
  wanted: 17
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  creationTimestamp: "2026-12-31T13:06:03Z"
  generation: 1
  name: secret.db
  namespace: garden
  ownerReferences:
  - apiVersion: v1
    kind: Secret
    name: db
    uid: cfc2f0a7-4dc7-4c4f-8342-0778e7036808
  resourceVersion: "356"
  uid: 6bcdb12b-4790-4023-8d70-9146db752839
status:
  audience:
    shares:
    - tenants: allotment.dev/tenant=abroad
  conditions:
  - lastTransitionTime: "2026-12-31T13:06:03Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  current: 2
  deliveredAt: "2026-12-31T13:06:03.189823Z"
  failed: 0
  role: db
  sourceVersion: "350"
  wanted: 2
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  creationTimestamp: "2026-12-31T13:06:00Z"
  generation: 2
  name: secret.frozen
  namespace: garden
  ownerReferences:
  - apiVersion: v1
    kind: Secret
    name: frozen
    uid: 2f43e4f5-0cb2-4555-ab4b-8753f899c4a3
  resourceVersion: "333"
  uid: c1539274-9d80-4650-abe5-c388511557e8
status:
  audience:
    shares:
    - {}
  conditions:
  - lastTransitionTime: "2026-12-31T13:06:01Z"
    message: Secret "frozen" is paused; remove its annotation allotment.dev/paused
    reason: Paused
    status: "False"
    type: Ready
  current: 0
  failed: 0
  role: frozen
  sourceVersion: "325"
  wanted: 3
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  creationTimestamp: "2026-12-31T13:06:00Z"
  generation: 1
  name: secret.kept
  namespace: garden
  ownerReferences:
  - apiVersion: v1
    kind: Secret
    name: kept
    uid: bba137b4-92d8-4b00-ad90-c450946af901
  resourceVersion: "318"
  uid: db085d03-af25-42c7-a93e-49a80745b6ab
status:
  audience:
    shares:
    - {}
  conditions:
  - lastTransitionTime: "2026-12-31T13:06:00Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  current: 3
  deliveredAt: "2026-12-31T13:06:00.171011Z"
  failed: 0
  role: kept
  sourceVersion: "265"
  wanted: 3
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  annotations:
    allotment.dev/record: rotation.secrets.login
  creationTimestamp: "2026-12-31T13:06:08Z"
  generation: 2
  name: secret.login
  namespace: garden
  ownerReferences:
  - apiVersion: v1
    kind: Secret
    name: login
    uid: 4bca994a-199d-4ada-9fc7-82d1c4c68e7a
  resourceVersion: "516"
  uid: 218e58e9-c7e1-485e-addd-9a183f87506a
status:
  audience:
    shares:
    - tenants: stage
  conditions:
  - lastTransitionTime: "2026-12-31T13:06:08Z"
    message: Wave 1 of 2 is done, but proved nothing (no workload in it has run with
      the new value); open the next with `allotment promote secret/login --wave 2`
    reason: AwaitingPromotion
    status: "False"
    type: Ready
  current: 1
  failed: 0
  role: login
  sourceVersion: "418"
  wanted: 2
  wave:
    open: 1
    revision: "418"
    startedAt: "2026-12-31T13:06:08Z"
    total: 2
    waiting: 1
    wellSince: "2026-12-31T13:06:08.927424Z"
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  creationTimestamp: "2026-12-31T13:06:06Z"
  generation: 2
  name: secret.lost
  namespace: garden
  resourceVersion: "398"
  uid: 6a56d95b-be5b-4705-8a45-62591131e3f9
status:
  conditions:
  - lastTransitionTime: "2026-12-31T13:06:07Z"
    message: 1 copy is left without a source, but protected (in tenant-till); restore
      the source, with its label, to resume delivery, or run `allotment prune secret/lost`
      to confirm the removal
    reason: RemovalHeld
    status: "False"
    type: Ready
  current: 0
  failed: 0
  removalHeld: 1
  role: lost
  wanted: 0
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  creationTimestamp: "2026-12-31T13:06:05Z"
  generation: 1
  name: secret.payroll
  namespace: garden
  resourceVersion: "394"
  uid: f05e3ea1-4314-4bfd-ab1b-76885fdea50d
status:
  audience:
    shares:
    - tenants: allotment.dev/tenant=till
  conditions:
  - lastTransitionTime: "2026-12-31T13:06:05Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  current: 1
  deliveredAt: "2026-12-31T13:06:05.988097Z"
  failed: 0
  role: payroll
  sourceVersion: "381"
  wanted: 1
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  creationTimestamp: "2026-12-31T13:05:59Z"
  generation: 4
  name: secret.registry
  namespace: garden
  ownerReferences:
  - apiVersion: v1
    kind: Secret
    name: registry
    uid: cdad980f-355b-43dc-8d34-38747eb52125
  resourceVersion: "469"
  uid: 16c0a71c-e8ab-43d9-8a42-f19663979a3d
status:
  audience:
    shares:
    - namespaces: plain
      tenants: '*'
  conditions:
  - lastTransitionTime: "2026-12-31T13:05:59Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  current: 8
  deliveredAt: "2026-12-31T13:05:59.872929Z"
  failed: 0
  role: registry
  sourceVersion: "251"
  wanted: 8
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  creationTimestamp: "2026-12-31T13:06:19Z"
  generation: 2
  name: secret.session
  namespace: garden
  ownerReferences:
  - apiVersion: v1
    kind: Secret
    name: session
    uid: ecaacb47-e6be-4693-9264-bdbb641018d2
  resourceVersion: "509"
  uid: eeab64a9-bac5-4b4c-b6a0-54ff2980ac7b
status:
  audience:
    shares:
    - tenants: allotment.dev/tenant=busy
  conditions:
  - lastTransitionTime: "2026-12-31T13:06:19Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  current: 1
  deliveredAt: "2026-12-31T13:06:20.129821Z"
  failed: 0
  role: session
  sourceVersion: "504"
  wanted: 1
  workloads:
    current: 0
    failed: 0
    wanted: 1
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  creationTimestamp: "2026-12-31T13:06:00Z"
  generation: 2
  name: secret.tls
  namespace: garden
  ownerReferences:
  - apiVersion: v1
    kind: Secret
    name: tls
    uid: 24956f97-9f08-451a-9845-51223242b86f
  resourceVersion: "332"
  uid: dfecf534-6607-4997-b016-7d72a2dfa445
status:
  audience:
    shares:
    - rename: ca
      suffix: ca
      tenants: '*'
  conditions:
  - lastTransitionTime: "2026-12-31T13:06:00Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  copyNames:
  - ca
  current: 3
  deliveredAt: "2026-12-31T13:06:00.028675Z"
  failed: 0
  role: tls
  sourceVersion: "258"
  wanted: 3
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  creationTimestamp: "2026-12-31T13:05:59Z"
  generation: 2
  name: serviceaccount.runner
  namespace: garden
  ownerReferences:
  - apiVersion: v1
    kind: ServiceAccount
    name: runner
    uid: f0fcd319-7ac5-45cb-8c30-6fdabeade8c1
  resourceVersion: "330"
  uid: 92edf25f-1c3f-4fe7-ac33-711f1a66076c
status:
  audience:
    shares:
    - {}
  conditions:
  - lastTransitionTime: "2026-12-31T13:05:59Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  current: 3
  failed: 0
  role: runner
  sourceVersion: "271"
  wanted: 3
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  creationTimestamp: "2026-12-31T13:06:02Z"
  generation: 2
  name: widget.base
  namespace: garden
  ownerReferences:
  - apiVersion: example.com/v1
    kind: Widget
    name: base
    uid: 4a14f40f-4d4a-405a-8b42-0884ad2aa1b4
  resourceVersion: "374"
  uid: 78393372-57e1-4d3c-bfe0-348b734d980a
status:
  audience:
    shares:
    - tenants: allotment.dev/tenant=abroad
  conditions:
  - lastTransitionTime: "2026-12-31T13:06:03Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  current: 2
  failed: 0
  role: widget
  sourceVersion: "338"
  wanted: 2
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  creationTimestamp: "2026-12-31T13:06:00Z"
  generation: 1
  name: secret.team
  namespace: tenant-acme
  ownerReferences:
  - apiVersion: v1
    kind: Secret
    name: team
    uid: c800d07c-f5c8-425b-9406-a44da7a39cda
  resourceVersion: "323"
  uid: cbc9eed3-c920-4d40-b80b-7cc66863456b
status:
  audience:
    shares:
    - {}
  conditions:
  - lastTransitionTime: "2026-12-31T13:06:00Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  current: 2
  deliveredAt: "2026-12-31T13:06:00.197062Z"
  failed: 0
  role: team
  sourceVersion: "297"
  wanted: 2
---
apiVersion: allotment.dev/v1alpha1
kind: MemberCluster
metadata:
  annotations:
    allotment.dev/cluster-uid: eb056108-cff8-4a67-8d87-c20d552fd196
    allotment.dev/hub: 5612e00f-043a-4298-8e29-134b08cc9a51
  creationTimestamp: "2026-12-31T13:06:02Z"
  generation: 1
  name: eu
  resourceVersion: "352"
  uid: 7d3d1ae0-1713-4998-b4b0-fc7b38e1b5de
spec:
  kubeconfigSecretRef:
    name: eu-kubeconfig
status:
  conditions:
  - lastTransitionTime: "2026-12-31T13:06:03Z"
    message: The member answers
    observedGeneration: 1
    reason: Connected
    status: "True"
    type: Ready
  observedGeneration: 1
  version: v1.34.3
---
apiVersion: allotment.dev/v1alpha1
kind: Subtenant
metadata:
  annotations:
    allotment.dev/renewed-at: "2026-12-31T13:06:21Z"
  creationTimestamp: "2026-12-31T13:06:19Z"
  generation: 1
  name: renewed
  namespace: tenant-busy
  resourceVersion: "512"
  uid: 9710c52f-c20c-4b98-84ae-e251c9b6b91b
spec:
  ttl: 99999h0m0s
status:
  conditions:
  - lastTransitionTime: "2026-12-31T13:06:19Z"
    message: The namespace and its copies are in place
    observedGeneration: 1
    reason: Synced
    status: "True"
    type: Ready
  expiresAt: "2038-05-29T04:06:21Z"
  namespace: tenant-busy--renewed
  observedGeneration: 1
  renewal:
    at: "2026-12-31T13:06:21Z"
    value: "2026-12-31T13:06:21Z"
---
apiVersion: allotment.dev/v1alpha1
kind: Subtenant
metadata:
  creationTimestamp: "2026-12-31T13:06:00Z"
  generation: 1
  name: api
  namespace: tenant-payments
  resourceVersion: "315"
  uid: 12241b1f-74ba-4487-9c93-b63d53b2854e
status:
  conditions:
  - lastTransitionTime: "2026-12-31T13:06:00Z"
    message: The namespace and its copies are in place
    observedGeneration: 1
    reason: Synced
    status: "True"
    type: Ready
  namespace: tenant-payments--api
  observedGeneration: 1
---
apiVersion: allotment.dev/v1alpha1
kind: Subtenant
metadata:
  creationTimestamp: "2026-12-31T13:06:11Z"
  generation: 2
  name: lapsed
  namespace: tenant-studio
  resourceVersion: "466"
  uid: 5c5cf7a2-316c-44d8-abd6-a77effb0443e
spec:
  ttl: 1h0m0s
status:
  conditions:
  - lastTransitionTime: "2026-12-31T13:06:12Z"
    message: The tenant was not renewed in time; to make it again, run `allotment
      renew lapsed -n tenant-studio`
    observedGeneration: 2
    reason: Expired
    status: "False"
    type: Ready
  expiresAt: "2026-12-31T13:06:12Z"
  observedGeneration: 2
---
apiVersion: allotment.dev/v1alpha1
kind: Tenant
metadata:
  annotations:
    allotment.dev/members: eu
  creationTimestamp: "2026-12-31T13:06:02Z"
  finalizers:
  - allotment.dev/members
  generation: 1
  name: abroad
  resourceVersion: "357"
  uid: 64a9d6b7-3e31-44e9-82d9-8f66e5789367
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
  - lastTransitionTime: "2026-12-31T13:06:03Z"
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
  creationTimestamp: "2026-12-31T13:05:59Z"
  generation: 1
  name: acme
  resourceVersion: "264"
  uid: e8b25fa6-1f1e-4cb7-91e5-8906c16cef0d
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
  - lastTransitionTime: "2026-12-31T13:05:59Z"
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
  creationTimestamp: "2026-12-31T13:05:59Z"
  generation: 1
  name: archive
  resourceVersion: "257"
  uid: cfd27a7e-991e-44ed-85ce-8f9dd08db291
spec:
  deletionPolicy: Retain
  roles: []
status:
  conditions:
  - lastTransitionTime: "2026-12-31T13:05:59Z"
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
  annotations:
    allotment.dev/epoch: "2"
  creationTimestamp: "2026-12-31T13:06:19Z"
  generation: 1
  name: busy
  resourceVersion: "487"
  uid: e51bf1d0-c6f3-48cc-9994-f8b65c88200b
spec:
  maxSubtenants: 1
  roles:
  - session
status:
  conditions:
  - lastTransitionTime: "2026-12-31T13:06:19Z"
    message: The namespace and its copies are in place
    observedGeneration: 1
    reason: Synced
    status: "True"
    type: Ready
  deletionPolicy: Delete
  namespace: tenant-busy
  observedGeneration: 1
---
apiVersion: allotment.dev/v1alpha1
kind: Tenant
metadata:
  annotations:
    allotment.dev/source-namespace-uid: bcaa47d5-eaed-4247-b949-5896654e7c6c
    allotment.dev/subtenant-created: "2026-12-31T13:06:19Z"
  creationTimestamp: "2026-12-31T13:06:19Z"
  generation: 1
  labels:
    allotment.dev/self-made: "true"
  name: busy--renewed
  ownerReferences:
  - apiVersion: allotment.dev/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: Tenant
    name: busy
    uid: e51bf1d0-c6f3-48cc-9994-f8b65c88200b
  resourceVersion: "502"
  uid: 05b5d25a-8a2d-4c11-bf2f-0ee9f3b6168c
spec:
  parent: busy
status:
  conditions:
  - lastTransitionTime: "2026-12-31T13:06:19Z"
    message: The namespace and its copies are in place
    observedGeneration: 1
    reason: Synced
    status: "True"
    type: Ready
  deletionPolicy: Delete
  namespace: tenant-busy--renewed
  observedGeneration: 1
---
apiVersion: allotment.dev/v1alpha1
kind: Tenant
metadata:
  creationTimestamp: "2026-12-31T13:06:19Z"
  generation: 2
  name: growing
  resourceVersion: "513"
  uid: c15b6224-5e8e-49ac-8c51-949e2101700b
spec:
  quota:
    pods: "5"
  roles: []
status:
  conditions:
  - lastTransitionTime: "2026-12-31T13:06:19Z"
    message: The namespace and its copies are in place
    observedGeneration: 1
    reason: Synced
    status: "True"
    type: Ready
  deletionPolicy: Delete
  namespace: tenant-growing
  observedGeneration: 1
  quota:
    free:
      pods: "2"
    granted:
      pods: "2"
    used:
      pods: "0"
---
apiVersion: allotment.dev/v1alpha1
kind: Tenant
metadata:
  creationTimestamp: "2026-12-31T13:05:59Z"
  generation: 1
  name: legacy
  resourceVersion: "259"
  uid: 29285907-ff3f-4835-8595-9e3947882852
spec:
  namespace: old-home
  roles:
  - registry
status:
  conditions:
  - lastTransitionTime: "2026-12-31T13:05:59Z"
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
  creationTimestamp: "2026-12-31T13:05:59Z"
  generation: 1
  name: payments
  resourceVersion: "263"
  uid: faafc9f4-aa10-41b6-a295-741af14999d8
spec:
  maxSubtenants: 1
  parent: acme
status:
  conditions:
  - lastTransitionTime: "2026-12-31T13:05:59Z"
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
    allotment.dev/source-namespace-uid: ac4ff7b1-d94e-4303-b0db-e7021bf48169
    allotment.dev/subtenant-created: "2026-12-31T13:06:00Z"
  creationTimestamp: "2026-12-31T13:06:00Z"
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
    uid: faafc9f4-aa10-41b6-a295-741af14999d8
  resourceVersion: "312"
  uid: e0e180cc-c259-4903-8288-d3358e75587b
spec:
  parent: payments
status:
  conditions:
  - lastTransitionTime: "2026-12-31T13:06:00Z"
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
kind: Tenant
metadata:
  creationTimestamp: "2026-12-31T13:06:05Z"
  generation: 1
  name: production
  resourceVersion: "388"
  uid: 93f49469-b5c8-4c6e-8081-8704e7099096
spec:
  protected: true
  roles:
  - payroll
  - lost
status:
  conditions:
  - lastTransitionTime: "2026-12-31T13:06:05Z"
    message: The namespace and its copies are in place
    observedGeneration: 1
    reason: Synced
    status: "True"
    type: Ready
  deletionPolicy: Retain
  namespace: tenant-production
  observedGeneration: 1
  protected: true
---
apiVersion: allotment.dev/v1alpha1
kind: Tenant
metadata:
  annotations:
    allotment.dev/members: eu
  creationTimestamp: "2026-12-31T13:06:11Z"
  finalizers:
  - allotment.dev/members
  generation: 1
  name: remote
  resourceVersion: "446"
  uid: abbf2860-473d-4259-9ac5-d0f215b41605
spec:
  memberSelector: {}
  membersOnly: true
  roles:
  - registry
status:
  conditions:
  - lastTransitionTime: "2026-12-31T13:06:11Z"
    message: The namespace and its copies are in place
    observedGeneration: 1
    reason: Synced
    status: "True"
    type: Ready
  deletionPolicy: Delete
  namespace: tenant-remote
  observedGeneration: 1
---
apiVersion: allotment.dev/v1alpha1
kind: Tenant
metadata:
  creationTimestamp: "2026-12-31T13:06:08Z"
  generation: 1
  labels:
    stage: late
  name: shop
  resourceVersion: "415"
  uid: fde0dc2e-8653-4741-b312-6b9af9a0fe6c
spec:
  roles:
  - login
status:
  conditions:
  - lastTransitionTime: "2026-12-31T13:06:08Z"
    message: The namespace and its copies are in place
    observedGeneration: 1
    reason: Synced
    status: "True"
    type: Ready
  deletionPolicy: Delete
  namespace: tenant-shop
  observedGeneration: 1
---
apiVersion: allotment.dev/v1alpha1
kind: Tenant
metadata:
  creationTimestamp: "2026-12-31T13:06:11Z"
  generation: 1
  name: studio
  resourceVersion: "448"
  uid: f6d3f0c8-c9bb-4cd8-aa12-03a403a932c6
spec:
  maxSubtenants: 1
  quota:
    requests.cpu: "10"
  roles: []
status:
  conditions:
  - lastTransitionTime: "2026-12-31T13:06:11Z"
    message: The namespace and its copies are in place
    observedGeneration: 1
    reason: Synced
    status: "True"
    type: Ready
  deletionPolicy: Delete
  namespace: tenant-studio
  observedGeneration: 1
  quota:
    free:
      requests.cpu: "6"
    granted:
      requests.cpu: "10"
    used:
      requests.cpu: "0"
---
apiVersion: allotment.dev/v1alpha1
kind: Tenant
metadata:
  creationTimestamp: "2026-12-31T13:06:05Z"
  generation: 1
  name: till
  resourceVersion: "389"
  uid: 22538692-2907-4c8c-9218-bf2a1833bdf5
spec:
  parent: production
status:
  conditions:
  - lastTransitionTime: "2026-12-31T13:06:05Z"
    message: The namespace and its copies are in place
    observedGeneration: 1
    reason: Synced
    status: "True"
    type: Ready
  deletionPolicy: Retain
  namespace: tenant-till
  observedGeneration: 1
  protected: true
---
apiVersion: allotment.dev/v1alpha1
kind: Tenant
metadata:
  creationTimestamp: "2026-12-31T13:06:08Z"
  generation: 1
  labels:
    stage: early
  name: trial
  resourceVersion: "414"
  uid: 0534075a-c954-483c-bbb1-9f0da38241d4
spec:
  roles:
  - login
status:
  conditions:
  - lastTransitionTime: "2026-12-31T13:06:08Z"
    message: The namespace and its copies are in place
    observedGeneration: 1
    reason: Synced
    status: "True"
    type: Ready
  deletionPolicy: Delete
  namespace: tenant-trial
  observedGeneration: 1
---
apiVersion: allotment.dev/v1alpha1
kind: VaultSecret
metadata:
  creationTimestamp: "2026-12-31T13:06:02Z"
  generation: 1
  name: db
  namespace: garden
  resourceVersion: "351"
  uid: 3dbdc63c-331b-42ca-a986-a2014f8ae6ad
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
  - lastTransitionTime: "2026-12-31T13:06:03Z"
    message: Secret "db" is up to date
    observedGeneration: 1
    reason: Synced
    status: "True"
    type: Ready
  engine: database
  leaseExpiresAt: "2126-12-07T13:06:02Z"
  observedGeneration: 1
---
apiVersion: example.com/v1
kind: Widget
metadata:
  annotations:
    allotment.dev/tenants: allotment.dev/tenant=abroad
  creationTimestamp: "2026-12-31T13:06:02Z"
  generation: 1
  labels:
    allotment.dev/role: widget
  name: base
  namespace: garden
  resourceVersion: "338"
  uid: 4a14f40f-4d4a-405a-8b42-0884ad2aa1b4
spec:
  size: 1
---
apiVersion: example.com/v1
kind: Widget
metadata:
  annotations:
    allotment.dev/change: updated
    allotment.dev/changed-at: "2026-12-31T13:06:03.885Z"
    allotment.dev/filled-in: '[["spec","address"]]'
    allotment.dev/id: tenant-abroad/base
    allotment.dev/kind: widgets.example.com
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/base
    allotment.dev/source-namespace-uid: 3e9909bb-3eec-42bc-b83e-ce28f10ca889
  creationTimestamp: "2026-12-31T13:06:02Z"
  generation: 16
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: widget
  name: base
  namespace: tenant-abroad
  resourceVersion: "376"
  uid: 38f5ef60-85dc-40ad-8d1e-a0f9afdd0d80
spec:
  address: assigned
  size: 1
---
apiVersion: v1
kind: ResourceQuota
metadata:
  annotations:
    allotment.dev/charged-to: growing
    allotment.dev/granted: pods=5
    allotment.dev/raising-to: pods=5
  creationTimestamp: "2026-12-31T13:06:19Z"
  labels:
    allotment.dev/quota: "true"
  name: allotment
  namespace: tenant-growing
  resourceVersion: "514"
  uid: 717ee90d-bf42-41e3-b66f-082a2c12b325
spec:
  hard:
    pods: "2"
status:
  hard:
    pods: "2"
  used:
    pods: "0"
---
apiVersion: v1
kind: ResourceQuota
metadata:
  annotations:
    allotment.dev/charged-to: retired,studio
    allotment.dev/granted: requests.cpu=4
  creationTimestamp: "2026-12-31T13:06:11Z"
  labels:
    allotment.dev/quota: "true"
  name: allotment
  namespace: tenant-retired
  resourceVersion: "445"
  uid: 2d28741f-6ea9-47c4-9226-f14a6101fdec
spec:
  hard:
    requests.cpu: "4"
status:
  hard:
    requests.cpu: "4"
  used:
    requests.cpu: "0"
---
apiVersion: v1
kind: ResourceQuota
metadata:
  annotations:
    allotment.dev/charged-to: studio
    allotment.dev/granted: requests.cpu=10
  creationTimestamp: "2026-12-31T13:06:11Z"
  labels:
    allotment.dev/quota: "true"
  name: allotment
  namespace: tenant-studio
  resourceVersion: "444"
  uid: 89ee843c-d168-4200-9de1-877d55937f3b
spec:
  hard:
    requests.cpu: "6"
status:
  hard:
    requests.cpu: "6"
  used:
    requests.cpu: "0"
---
apiVersion: apps/v1
kind: Deployment
metadata:
  creationTimestamp: "2026-12-31T13:06:19Z"
  generation: 2
  labels:
    allotment.dev/on-rotation: restart
  name: api
  namespace: tenant-busy
  resourceVersion: "510"
  uid: db768f6d-b6e9-42b3-8a64-a397e788ef33
spec:
  progressDeadlineSeconds: 600
  replicas: 1
  revisionHistoryLimit: 10
  selector:
    matchLabels:
      app: api
  strategy:
    rollingUpdate:
      maxSurge: 25%
      maxUnavailable: 25%
    type: RollingUpdate
  template:
    metadata:
      annotations:
        allotment.dev/restarted-for: "2026-12-31T13:06:19.265Z"
      labels:
        app: api
    spec:
      containers:
      - envFrom:
        - secretRef:
            name: session
        image: app
        imagePullPolicy: Always
        name: app
        resources: {}
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
      dnsPolicy: ClusterFirst
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext: {}
      terminationGracePeriodSeconds: 30
status: {}
---
apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: "2026-12-31T13:05:45Z"
  labels:
    kubernetes.io/metadata.name: kube-system
  name: kube-system
  resourceVersion: "8"
  uid: 5612e00f-043a-4298-8e29-134b08cc9a51
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
