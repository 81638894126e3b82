# What one version of Allotment left in a cluster. Every later version must take it over: never edit this file.
---
apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: "2026-12-30T01:59:58Z"
  labels:
    kubernetes.io/metadata.name: garden
  name: garden
  resourceVersion: "232"
  uid: 3d44c998-f6c3-45fc-8948-139481ec1301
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
    allotment.dev/tenant-uid: 4d2b2352-816c-4662-a801-562d1956dda4
  creationTimestamp: "2026-12-30T02:00:02Z"
  labels:
    allotment.dev/tenant: legacy
    kubernetes.io/metadata.name: old-home
    legacy.tree.allotment.dev/depth: "0"
  name: old-home
  resourceVersion: "254"
  uid: a3ac2c3e-31f5-4bf0-af53-8bcae069b4b9
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
---
apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: "2026-12-30T02:00:02Z"
  labels:
    kubernetes.io/metadata.name: plain
  name: plain
  resourceVersion: "241"
  uid: 93ce8268-f722-474d-8857-2d6f9e70bd3d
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
    allotment.dev/tenant-uid: d8423179-ea24-4bbc-9ac6-510e5d304f4b
  creationTimestamp: "2026-12-30T02:00:07Z"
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
    uid: d8423179-ea24-4bbc-9ac6-510e5d304f4b
  resourceVersion: "337"
  uid: c92f97f9-41ab-466d-9cf1-826b5d81a8f6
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
    allotment.dev/tenant-uid: 97e9e1d1-a193-4a73-acdb-0f5e94dda9a3
    contact: ops
  creationTimestamp: "2026-12-30T02:00:02Z"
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
    uid: 97e9e1d1-a193-4a73-acdb-0f5e94dda9a3
  resourceVersion: "248"
  uid: 38c7c5bb-e0aa-4701-9858-31f02613a016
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
    allotment.dev/tenant-uid: a31e86c3-e3a3-40c7-8a24-ce1d2b1544a7
  creationTimestamp: "2026-12-30T02:00:02Z"
  labels:
    allotment.dev/tenant: archive
    archive.tree.allotment.dev/depth: "0"
    kubernetes.io/metadata.name: tenant-archive
  name: tenant-archive
  resourceVersion: "255"
  uid: cebdbbf1-ae95-474e-8db6-e7e8473d8f31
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
    allotment.dev/tenant-uid: a00191f4-29e8-4554-a909-4402abfb0972
  creationTimestamp: "2026-12-30T02:00:26Z"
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
    uid: a00191f4-29e8-4554-a909-4402abfb0972
  resourceVersion: "475"
  uid: 46a7d199-1835-4daa-9520-11f9ce041fca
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
    allotment.dev/tenant-uid: 93df1f7b-b014-4dc3-b37b-a9cea7b15ca3
  creationTimestamp: "2026-12-30T02:00:27Z"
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
    uid: 93df1f7b-b014-4dc3-b37b-a9cea7b15ca3
  resourceVersion: "493"
  uid: 6a12928b-2026-4410-9fe5-61edadd32ae5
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
    allotment.dev/tenant-uid: fbe0bc8e-162c-43c4-b420-973e1f549a92
  creationTimestamp: "2026-12-30T02:00:26Z"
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
    uid: fbe0bc8e-162c-43c4-b420-973e1f549a92
  resourceVersion: "474"
  uid: 60522c1d-5de9-4264-a0fa-a4a601de7a30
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
    allotment.dev/tenant-uid: 9bb52bf1-95fa-42d8-a8a0-eec3a2bd20b3
    contact: ops
  creationTimestamp: "2026-12-30T02:00:02Z"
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
    uid: 9bb52bf1-95fa-42d8-a8a0-eec3a2bd20b3
  resourceVersion: "249"
  uid: 171ef32e-abfc-4da8-bc82-5ceabceaa3c7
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
    allotment.dev/tenant-uid: 9b19c90c-113c-466e-a306-7bb66f7b4e7e
    contact: ops
  creationTimestamp: "2026-12-30T02:00:04Z"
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
    uid: 9b19c90c-113c-466e-a306-7bb66f7b4e7e
  resourceVersion: "302"
  uid: f2b338bf-71cb-420c-9425-61b684b294e5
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
    allotment.dev/tenant-uid: 5376fa55-ea44-420f-bb11-2a14a8230115
  creationTimestamp: "2026-12-30T02:00:11Z"
  labels:
    allotment.dev/protected: "true"
    allotment.dev/tenant: production
    kubernetes.io/metadata.name: tenant-production
    production.tree.allotment.dev/depth: "0"
  name: tenant-production
  resourceVersion: "378"
  uid: 25f062ea-a2fc-498b-8776-bb6c0acac1f3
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
    allotment.dev/tenant-uid: eaea9d02-736e-49f4-ae08-c75ed4a1d594
  creationTimestamp: "2026-12-30T02:00:17Z"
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
    uid: eaea9d02-736e-49f4-ae08-c75ed4a1d594
  resourceVersion: "430"
  uid: 7c3e2f36-02e8-418c-adea-4f2c501c3caf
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
    allotment.dev/tenant-uid: 1e0e6662-a6ec-401e-aeae-0dc793286595
  creationTimestamp: "2026-12-30T02:00:17Z"
  labels:
    allotment.dev/tenant: retired
    kubernetes.io/metadata.name: tenant-retired
    retired.tree.allotment.dev/depth: "0"
    studio.tree.allotment.dev/depth: "1"
  name: tenant-retired
  resourceVersion: "425"
  uid: 527be0b7-fc1e-4131-8f46-e44965a584e4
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
    allotment.dev/tenant-uid: 70b6da5c-4628-4756-85fc-3cd2fa67f938
  creationTimestamp: "2026-12-30T02:00:14Z"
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
    uid: 70b6da5c-4628-4756-85fc-3cd2fa67f938
  resourceVersion: "407"
  uid: 66ba14cc-ce26-47d0-bcc7-36b825f14555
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
    allotment.dev/tenant-uid: 94f7de81-b731-4aaa-ab82-1bb715ba3354
  creationTimestamp: "2026-12-30T02:00:17Z"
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
    uid: 94f7de81-b731-4aaa-ab82-1bb715ba3354
  resourceVersion: "420"
  uid: f8e5b71e-cae6-4f6c-9f62-a242ec07c268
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
    allotment.dev/tenant-uid: 2f19fd63-4a99-4465-bd6a-fba9e7649ad5
  creationTimestamp: "2026-12-30T02:00:11Z"
  labels:
    allotment.dev/protected: "true"
    allotment.dev/tenant: till
    kubernetes.io/metadata.name: tenant-till
    production.tree.allotment.dev/depth: "1"
    till.tree.allotment.dev/depth: "0"
  name: tenant-till
  resourceVersion: "386"
  uid: b715c6b4-095b-453e-81f6-0e88b51bd089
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
    allotment.dev/tenant-uid: ddcdeef8-f5c8-4876-9636-457f5a3a07ba
  creationTimestamp: "2026-12-30T02:00:14Z"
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
    uid: ddcdeef8-f5c8-4876-9636-457f5a3a07ba
  resourceVersion: "401"
  uid: dff8a98f-d9df-49a5-8252-700690813b89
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
  creationTimestamp: "2026-12-30T02:00:03Z"
  labels:
    allotment.dev/role: runner
  name: runner
  namespace: garden
  resourceVersion: "277"
  uid: e1516e25-c5e6-4077-b0dc-d0599e1ba2f2
---
apiVersion: v1
imagePullSecrets:
- name: registry
kind: ServiceAccount
metadata:
  annotations:
    allotment.dev/added-pull-secrets: registry
  creationTimestamp: "2026-12-30T02:00:04Z"
  name: builder
  namespace: tenant-acme
  resourceVersion: "303"
  uid: 0f870097-a339-4e4b-bf57-94189fb652ce
---
apiVersion: v1
imagePullSecrets:
- name: registry
kind: ServiceAccount
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-30T02:00:04.039Z"
    allotment.dev/id: tenant-acme/runner
    allotment.dev/kind: serviceaccounts
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/set-pull-secrets: registry
    allotment.dev/source: garden/runner
    allotment.dev/source-namespace-uid: 3d44c998-f6c3-45fc-8948-139481ec1301
  creationTimestamp: "2026-12-30T02:00:04Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: runner
  name: runner
  namespace: tenant-acme
  resourceVersion: "289"
  uid: 211d7cc5-9040-4bfd-af13-20a7043f62d9
---
apiVersion: v1
imagePullSecrets:
- name: registry
kind: ServiceAccount
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-30T02:00:04.618Z"
    allotment.dev/id: tenant-payments--api/runner
    allotment.dev/kind: serviceaccounts
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/set-pull-secrets: registry
    allotment.dev/source: garden/runner
    allotment.dev/source-namespace-uid: 3d44c998-f6c3-45fc-8948-139481ec1301
  creationTimestamp: "2026-12-30T02:00:04Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: runner
  name: runner
  namespace: tenant-payments--api
  resourceVersion: "313"
  uid: 36e28f13-7693-450c-8ba4-5b051d59ad7f
---
apiVersion: v1
imagePullSecrets:
- name: registry
kind: ServiceAccount
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-30T02:00:04.044Z"
    allotment.dev/id: tenant-payments/runner
    allotment.dev/kind: serviceaccounts
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/set-pull-secrets: registry
    allotment.dev/source: garden/runner
    allotment.dev/source-namespace-uid: 3d44c998-f6c3-45fc-8948-139481ec1301
  creationTimestamp: "2026-12-30T02:00:04Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: runner
  name: runner
  namespace: tenant-payments
  resourceVersion: "288"
  uid: aa78fbb4-bece-41a0-843e-41c990ab3f16
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  annotations:
    allotment.dev/id: tenant-abroad/allotment:abroad:view
    allotment.dev/kind: rolebindings.rbac.authorization.k8s.io
  creationTimestamp: "2026-12-30T02:00:07Z"
  labels:
    allotment.dev/access: abroad
    allotment.dev/copy: "true"
  name: allotment:abroad:view
  namespace: tenant-abroad
  resourceVersion: "343"
  uid: 70d74b59-3811-4a16-9db4-ca644ed29402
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
  creationTimestamp: "2026-12-30T02:00:02Z"
  labels:
    allotment.dev/access: acme
    allotment.dev/copy: "true"
  name: allotment:acme:view
  namespace: tenant-acme
  resourceVersion: "252"
  uid: 1888f56f-15a7-4c40-9328-c3deb82c6a33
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
  creationTimestamp: "2026-12-30T02:00:04Z"
  labels:
    allotment.dev/access: acme
    allotment.dev/copy: "true"
  name: allotment:acme:view
  namespace: tenant-payments--api
  resourceVersion: "312"
  uid: 97ccabb0-b09b-4363-b5e0-3cc3fc6deafa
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
  creationTimestamp: "2026-12-30T02:00:02Z"
  labels:
    allotment.dev/access: acme
    allotment.dev/copy: "true"
  name: allotment:acme:view
  namespace: tenant-payments
  resourceVersion: "253"
  uid: 2c0999ec-4f3d-4156-86a7-88525b0ffa1f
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
    allotment.dev/tenants: allotment.dev/tenant=abroad
    vault.allotment.dev/id: garden/db
    vault.allotment.dev/set-annotations: allotment.dev/tenants
    vault.allotment.dev/set-labels: allotment.dev/role,engine
  creationTimestamp: "2026-12-30T02:00:08Z"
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
    uid: 33e7ffe3-fd3c-4b62-9a03-2a741bfb4ed3
  resourceVersion: "349"
  uid: 3e87ef37-3d2f-4c83-b5bf-6cfbe5e5913e
stringData:
  username: user-1
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    vault.allotment.dev/id: garden/db.vault-lease
  creationTimestamp: "2026-12-30T02:00:08Z"
  labels:
    vault.allotment.dev/managed: "true"
  name: db.vault-lease
  namespace: garden
  resourceVersion: "348"
  uid: 7b4b2ee5-4e06-49af-9dfd-77a72945663b
stringData:
  leases.json: '{"current":{"lease":{"endpoint":{"address":"http://vault.invalid"},"id":"database/creds/app/1","term":{"seconds":3153600000,"expires":"2126-12-06T02:00:08.274850351Z"},"token":{"value":"stand-in","term":{"seconds":3153600000,"expires":"2126-12-06T02:00:08.254606487Z"}}},"origin":{"address":"http://vault.invalid","identity":"token
    vault-token token","path":"database/creds/app"},"engine":"database","data":{"username":"dXNlci0x"}}}'
type: vault.allotment.dev/leases
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/paused: "true"
  creationTimestamp: "2026-12-30T02:00:03Z"
  labels:
    allotment.dev/role: frozen
  name: frozen
  namespace: garden
  resourceVersion: "323"
  uid: 8068c142-38d6-48ae-8931-969a95525361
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
  creationTimestamp: "2026-12-30T02:00:03Z"
  labels:
    allotment.dev/role: kept
  name: kept
  namespace: garden
  resourceVersion: "271"
  uid: 519c09a1-0beb-43a7-917c-774fe4624e1a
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
  creationTimestamp: "2026-12-30T02:00:14Z"
  labels:
    allotment.dev/role: login
  name: login
  namespace: garden
  resourceVersion: "416"
  uid: 1ea027bb-d135-4327-b6b9-63b1e99a4bf4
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
  creationTimestamp: "2026-12-30T02:00:11Z"
  labels:
    allotment.dev/role: payroll
  name: payroll
  namespace: garden
  resourceVersion: "382"
  uid: 8e55cf6b-3b79-4185-bdb0-3aaae0b74938
stringData:
  token: confidential-IDLR67U7TYEUFGCKZBITV4K2WF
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
  creationTimestamp: "2026-12-30T02:00:03Z"
  labels:
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: garden
  resourceVersion: "260"
  uid: 56e63c96-3598-4809-ad9e-a7731574fbfe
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
  creationTimestamp: "2026-12-30T02:00:03Z"
  name: released
  namespace: garden
  resourceVersion: "322"
  uid: 48352bfe-2bf3-4d62-97b3-9dc4eb6fafd8
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/substitute: PW=generated:db
    allotment.dev/tenants: allotment.dev/tenant=busy
  creationTimestamp: "2026-12-30T02:00:26Z"
  labels:
    allotment.dev/role: session
  name: session
  namespace: garden
  resourceVersion: "501"
  uid: 3b3b3b7b-d4b9-44da-93ac-3364d3b918da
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
  creationTimestamp: "2026-12-30T02:00:03Z"
  labels:
    allotment.dev/role: tls
  name: tls
  namespace: garden
  resourceVersion: "265"
  uid: 88e118f8-7ea4-46c0-a61d-a625111a083e
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  creationTimestamp: "2026-12-30T02:00:07Z"
  name: vault-token
  namespace: garden
  resourceVersion: "341"
  uid: 55d70ee3-324a-4314-9a30-c6d7d08421f9
stringData:
  token: stand-in
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-30T02:00:03.298Z"
    allotment.dev/id: old-home/registry
    allotment.dev/kind: secrets
    allotment.dev/pulled-by: builder
    allotment.dev/set-annotations: note
    allotment.dev/set-labels: allotment.dev/role,colour
    allotment.dev/source: garden/registry
    allotment.dev/source-namespace-uid: 3d44c998-f6c3-45fc-8948-139481ec1301
    note: passed-on
  creationTimestamp: "2026-12-30T02:00:03Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: old-home
  resourceVersion: "267"
  uid: 00f02412-ea34-4c28-bef9-469b5f6cd081
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-30T02:00:03.298Z"
    allotment.dev/id: plain/registry
    allotment.dev/kind: secrets
    allotment.dev/pulled-by: builder
    allotment.dev/set-annotations: note
    allotment.dev/set-labels: allotment.dev/role,colour
    allotment.dev/source: garden/registry
    allotment.dev/source-namespace-uid: 3d44c998-f6c3-45fc-8948-139481ec1301
    note: passed-on
  creationTimestamp: "2026-12-30T02:00:03Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: plain
  resourceVersion: "269"
  uid: f5c5fb17-7597-4134-8fa5-83a26a3c5c0a
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-30T02:00:08.520Z"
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
  resourceVersion: "353"
  uid: 69c69e86-6582-4379-91de-fd202ed33cb3
stringData:
  username: user-1
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-30T02:00:07.893Z"
    allotment.dev/id: tenant-abroad/registry
    allotment.dev/kind: secrets
    allotment.dev/pulled-by: builder
    allotment.dev/set-annotations: note
    allotment.dev/set-labels: allotment.dev/role,colour
    allotment.dev/source: garden/registry
    allotment.dev/source-namespace-uid: 3d44c998-f6c3-45fc-8948-139481ec1301
    note: passed-on
  creationTimestamp: "2026-12-30T02:00:07Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: tenant-abroad
  resourceVersion: "340"
  uid: 7bd70791-792e-4b1f-b12f-81cf2f54d5b6
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-30T02:00:03.517Z"
    allotment.dev/id: tenant-acme/ca
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/tls
    allotment.dev/source-namespace-uid: 3d44c998-f6c3-45fc-8948-139481ec1301
  creationTimestamp: "2026-12-30T02:00:03Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: tls
  name: ca
  namespace: tenant-acme
  resourceVersion: "272"
  uid: 88390950-6362-43f2-91f0-26c69af42139
stringData:
  ca: public
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  creationTimestamp: "2026-12-30T02:00:04Z"
  name: foreign
  namespace: tenant-acme
  resourceVersion: "304"
  uid: 878ebcdd-ebe3-4bf0-b930-59d0fac55a67
stringData:
  token: theirs
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-30T02:00:04.317Z"
    allotment.dev/id: tenant-acme/frozen
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/frozen
    allotment.dev/source-namespace-uid: 3d44c998-f6c3-45fc-8948-139481ec1301
  creationTimestamp: "2026-12-30T02:00:04Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: frozen
  name: frozen
  namespace: tenant-acme
  resourceVersion: "294"
  uid: f6cb9a85-cfaf-44e7-a4f1-1ec146d62682
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-30T02:00:03.657Z"
    allotment.dev/copy-policy: retain
    allotment.dev/id: tenant-acme/kept
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/kept
    allotment.dev/source-namespace-uid: 3d44c998-f6c3-45fc-8948-139481ec1301
  creationTimestamp: "2026-12-30T02:00:03Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: kept
  name: kept
  namespace: tenant-acme
  resourceVersion: "280"
  uid: 9ced5013-9ca8-4790-b2d9-e73ff9b8ac7a
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-30T02:00:03.298Z"
    allotment.dev/id: tenant-acme/registry
    allotment.dev/kind: secrets
    allotment.dev/pulled-by: builder
    allotment.dev/set-annotations: note
    allotment.dev/set-labels: allotment.dev/role,colour
    allotment.dev/source: garden/registry
    allotment.dev/source-namespace-uid: 3d44c998-f6c3-45fc-8948-139481ec1301
    note: passed-on
  creationTimestamp: "2026-12-30T02:00:03Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: tenant-acme
  resourceVersion: "268"
  uid: f6cdd198-8c71-47ae-8e67-923610059387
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
  creationTimestamp: "2026-12-30T02:00:04Z"
  name: released
  namespace: tenant-acme
  resourceVersion: "326"
  uid: 366173c1-5152-4208-a9b5-58bc885f531e
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  creationTimestamp: "2026-12-30T02:00:04Z"
  labels:
    allotment.dev/role: team
  name: team
  namespace: tenant-acme
  resourceVersion: "299"
  uid: 46bd0d41-d9d6-4152-ae2e-8739a8ed4d81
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
    allotment.dev/changed-at: "2026-12-30T02:00:27.765Z"
    allotment.dev/id: tenant-busy/session
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/session
    allotment.dev/source-namespace-uid: 3d44c998-f6c3-45fc-8948-139481ec1301
  creationTimestamp: "2026-12-30T02:00:26Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: session
  name: session
  namespace: tenant-busy
  resourceVersion: "502"
  uid: 7a0ce798-f7a2-4a16-a151-0e9c78e01793
stringData:
  host: second
  password: annh1v985Vo0BIJxg4TMTeavQSAHL1IH
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-30T02:00:04.614Z"
    allotment.dev/id: tenant-payments--api/ca
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/tls
    allotment.dev/source-namespace-uid: 3d44c998-f6c3-45fc-8948-139481ec1301
  creationTimestamp: "2026-12-30T02:00:04Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: tls
  name: ca
  namespace: tenant-payments--api
  resourceVersion: "316"
  uid: 1d4da17e-c7f5-4a66-9e45-26835167e7bb
stringData:
  ca: public
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-30T02:00:04.611Z"
    allotment.dev/id: tenant-payments--api/frozen
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/frozen
    allotment.dev/source-namespace-uid: 3d44c998-f6c3-45fc-8948-139481ec1301
  creationTimestamp: "2026-12-30T02:00:04Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: frozen
  name: frozen
  namespace: tenant-payments--api
  resourceVersion: "307"
  uid: 7c048a8c-53bf-4c7f-9585-1f34a6534f0c
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-30T02:00:04.615Z"
    allotment.dev/copy-policy: retain
    allotment.dev/id: tenant-payments--api/kept
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/kept
    allotment.dev/source-namespace-uid: 3d44c998-f6c3-45fc-8948-139481ec1301
  creationTimestamp: "2026-12-30T02:00:04Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: kept
  name: kept
  namespace: tenant-payments--api
  resourceVersion: "306"
  uid: 12b73589-2c2b-4443-923d-ce1fbd32a18e
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-30T02:00:04.614Z"
    allotment.dev/id: tenant-payments--api/registry
    allotment.dev/kind: secrets
    allotment.dev/pulled-by: builder
    allotment.dev/set-annotations: note
    allotment.dev/set-labels: allotment.dev/role,colour
    allotment.dev/source: garden/registry
    allotment.dev/source-namespace-uid: 3d44c998-f6c3-45fc-8948-139481ec1301
    note: passed-on
  creationTimestamp: "2026-12-30T02:00:04Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: tenant-payments--api
  resourceVersion: "310"
  uid: e1facf2b-7e5a-46c4-be86-0bc654bbe58d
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
  creationTimestamp: "2026-12-30T02:00:04Z"
  name: released
  namespace: tenant-payments--api
  resourceVersion: "324"
  uid: 8ebf1194-4ef0-4195-833b-ffc85c1992ba
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-30T02:00:04.730Z"
    allotment.dev/id: tenant-payments--api/team
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: tenant-acme/team
    allotment.dev/source-namespace-uid: 38c7c5bb-e0aa-4701-9858-31f02613a016
    allotment.dev/source-tenant: acme
  creationTimestamp: "2026-12-30T02:00:04Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: team
  name: team
  namespace: tenant-payments--api
  resourceVersion: "308"
  uid: ea628d0e-0c64-41aa-9a0a-33358d491085
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-30T02:00:03.517Z"
    allotment.dev/id: tenant-payments/ca
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/tls
    allotment.dev/source-namespace-uid: 3d44c998-f6c3-45fc-8948-139481ec1301
  creationTimestamp: "2026-12-30T02:00:03Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: tls
  name: ca
  namespace: tenant-payments
  resourceVersion: "273"
  uid: 729dec7b-dabb-444a-b0e8-ba038b1c2670
stringData:
  ca: public
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-30T02:00:04.317Z"
    allotment.dev/id: tenant-payments/frozen
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/frozen
    allotment.dev/source-namespace-uid: 3d44c998-f6c3-45fc-8948-139481ec1301
  creationTimestamp: "2026-12-30T02:00:04Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: frozen
  name: frozen
  namespace: tenant-payments
  resourceVersion: "295"
  uid: 01758cba-b35f-4ec5-885f-60fd09f398d4
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-30T02:00:03.661Z"
    allotment.dev/copy-policy: retain
    allotment.dev/id: tenant-payments/kept
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/kept
    allotment.dev/source-namespace-uid: 3d44c998-f6c3-45fc-8948-139481ec1301
  creationTimestamp: "2026-12-30T02:00:03Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: kept
  name: kept
  namespace: tenant-payments
  resourceVersion: "278"
  uid: cd61b39c-490e-4f42-93f2-1a469291b09e
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-30T02:00:03.297Z"
    allotment.dev/id: tenant-payments/registry
    allotment.dev/kind: secrets
    allotment.dev/pulled-by: builder
    allotment.dev/set-annotations: note
    allotment.dev/set-labels: allotment.dev/role,colour
    allotment.dev/source: garden/registry
    allotment.dev/source-namespace-uid: 3d44c998-f6c3-45fc-8948-139481ec1301
    note: passed-on
  creationTimestamp: "2026-12-30T02:00:03Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: tenant-payments
  resourceVersion: "270"
  uid: 42225007-0bbb-435b-be5e-e6664cd5b70c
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
  creationTimestamp: "2026-12-30T02:00:04Z"
  name: released
  namespace: tenant-payments
  resourceVersion: "325"
  uid: 1748d52a-56d6-4bdd-b2f4-b95db325146a
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-30T02:00:04.732Z"
    allotment.dev/id: tenant-payments/team
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: tenant-acme/team
    allotment.dev/source-namespace-uid: 38c7c5bb-e0aa-4701-9858-31f02613a016
    allotment.dev/source-tenant: acme
  creationTimestamp: "2026-12-30T02:00:04Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: team
  name: team
  namespace: tenant-payments
  resourceVersion: "314"
  uid: e29182ec-d09e-4ecf-972e-ca74cc086ec8
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-30T02:00:14.896Z"
    allotment.dev/id: tenant-shop/login
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/login
    allotment.dev/source-namespace-uid: 3d44c998-f6c3-45fc-8948-139481ec1301
  creationTimestamp: "2026-12-30T02:00:14Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: login
  name: login
  namespace: tenant-shop
  resourceVersion: "412"
  uid: e97b2c54-71af-4243-8791-cefdd11bb792
stringData:
  host: first
  password: mJjDmcAGIEFxr1OLseKogIwp0wI9NymT
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-30T02:00:12.093Z"
    allotment.dev/copy-policy: protected
    allotment.dev/id: tenant-till/lost
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/lost
    allotment.dev/source-namespace-uid: 3d44c998-f6c3-45fc-8948-139481ec1301
  creationTimestamp: "2026-12-30T02:00:12Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: lost
  name: lost
  namespace: tenant-till
  resourceVersion: "392"
  uid: 4e8f75f8-83ca-438a-9046-e9821eea8cf7
stringData:
  token: confidential-GJQ2DYKXK2WBVJ23PXPHAE7USB
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-30T02:00:11.997Z"
    allotment.dev/copy-policy: protected
    allotment.dev/id: tenant-till/payroll
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/payroll
    allotment.dev/source-namespace-uid: 3d44c998-f6c3-45fc-8948-139481ec1301
  creationTimestamp: "2026-12-30T02:00:12Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: payroll
  name: payroll
  namespace: tenant-till
  resourceVersion: "388"
  uid: 63a3f7e7-16b8-47d7-8b95-80d998786dc9
stringData:
  token: confidential-IDLR67U7TYEUFGCKZBITV4K2WF
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/change: updated
    allotment.dev/changed-at: "2026-12-30T02:00:15.101Z"
    allotment.dev/id: tenant-trial/login
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/login
    allotment.dev/source-namespace-uid: 3d44c998-f6c3-45fc-8948-139481ec1301
  creationTimestamp: "2026-12-30T02:00:14Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: login
  name: login
  namespace: tenant-trial
  resourceVersion: "417"
  uid: 1df53973-6717-4663-9c76-022a2b72c69a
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
  creationTimestamp: "2026-12-30T02:00:03Z"
  labels:
    allotment.dev/role: policy
  name: policy
  namespace: garden
  resourceVersion: "274"
  uid: 9e3012f6-51b2-4cb0-ac9d-0c6f241578cd
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-30T02:00:03.787Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: old-home/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 3d44c998-f6c3-45fc-8948-139481ec1301
  creationTimestamp: "2026-12-30T02:00:03Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: old-home
  resourceVersion: "284"
  uid: 660d34f3-a539-46a4-99b5-96f8d9ad3a24
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-30T02:00:07.893Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-abroad/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 3d44c998-f6c3-45fc-8948-139481ec1301
  creationTimestamp: "2026-12-30T02:00:07Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-abroad
  resourceVersion: "339"
  uid: 0141d142-0ab6-43e6-8491-9ce6238c98a9
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-30T02:00:03.787Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-acme/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 3d44c998-f6c3-45fc-8948-139481ec1301
  creationTimestamp: "2026-12-30T02:00:03Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-acme
  resourceVersion: "287"
  uid: 7b5e7bbd-6fa5-457c-a8a9-cdd24aaeaab5
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-30T02:00:03.787Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-archive/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 3d44c998-f6c3-45fc-8948-139481ec1301
  creationTimestamp: "2026-12-30T02:00:03Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-archive
  resourceVersion: "283"
  uid: 24c4ac57-5486-49d8-b355-a6cd9b95c303
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-30T02:00:27.365Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-busy--renewed/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 3d44c998-f6c3-45fc-8948-139481ec1301
  creationTimestamp: "2026-12-30T02:00:27Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-busy--renewed
  resourceVersion: "494"
  uid: 2f23a51c-b4ff-43d0-9dba-11bdf3bace14
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-30T02:00:26.803Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-busy/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 3d44c998-f6c3-45fc-8948-139481ec1301
  creationTimestamp: "2026-12-30T02:00:26Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-busy
  resourceVersion: "480"
  uid: a178d6d4-0e09-4431-8f87-e14fcab14e8e
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-30T02:00:26.797Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-growing/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 3d44c998-f6c3-45fc-8948-139481ec1301
  creationTimestamp: "2026-12-30T02:00:26Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-growing
  resourceVersion: "481"
  uid: 9d21b179-b00b-4f33-b03b-dcfef3f61d5e
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-30T02:00:04.615Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-payments--api/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 3d44c998-f6c3-45fc-8948-139481ec1301
  creationTimestamp: "2026-12-30T02:00:04Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-payments--api
  resourceVersion: "305"
  uid: 3b7cd270-441e-401c-84ae-fb4f3098b86b
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-30T02:00:03.786Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-payments/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 3d44c998-f6c3-45fc-8948-139481ec1301
  creationTimestamp: "2026-12-30T02:00:03Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-payments
  resourceVersion: "282"
  uid: c67a259e-d829-4d33-a189-91fbf283c1bd
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-30T02:00:11.914Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-production/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 3d44c998-f6c3-45fc-8948-139481ec1301
  creationTimestamp: "2026-12-30T02:00:11Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-production
  resourceVersion: "380"
  uid: 5b3a0abf-599d-4d79-a71b-53262c590d4f
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-30T02:00:17.765Z"
    allotment.dev/copy-policy: required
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
  resourceVersion: "434"
  uid: da4cfefb-88e7-4824-9e7c-7e97d6c0de3a
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-30T02:00:17.693Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-retired/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 3d44c998-f6c3-45fc-8948-139481ec1301
  creationTimestamp: "2026-12-30T02:00:17Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-retired
  resourceVersion: "428"
  uid: a40e1f00-5f76-4c18-9b32-4692f9df230f
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-30T02:00:14.896Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-shop/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 3d44c998-f6c3-45fc-8948-139481ec1301
  creationTimestamp: "2026-12-30T02:00:14Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-shop
  resourceVersion: "411"
  uid: 3d9b1a0a-b931-4cab-a3c0-8cc78c902e70
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-30T02:00:17.632Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-studio/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 3d44c998-f6c3-45fc-8948-139481ec1301
  creationTimestamp: "2026-12-30T02:00:17Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-studio
  resourceVersion: "423"
  uid: 62717f81-ff5d-4421-a557-d568173b6ee7
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-30T02:00:11.987Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-till/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 3d44c998-f6c3-45fc-8948-139481ec1301
  creationTimestamp: "2026-12-30T02:00:12Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-till
  resourceVersion: "389"
  uid: d6b6f59c-7ce2-4237-90ba-d648c7dea5c1
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2026-12-30T02:00:14.837Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-trial/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 3d44c998-f6c3-45fc-8948-139481ec1301
  creationTimestamp: "2026-12-30T02:00:14Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-trial
  resourceVersion: "403"
  uid: e5a200ad-eac9-4c59-a202-5e4532e3e2a2
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  creationTimestamp: "2026-12-30T02:00:04Z"
  generation: 9
  name: configmap.policy
  namespace: garden
  ownerReferences:
  - apiVersion: v1
    kind: ConfigMap
    name: policy
    uid: 9e3012f6-51b2-4cb0-ac9d-0c6f241578cd
  resourceVersion: "504"
  uid: c7b66f63-4bfc-481f-9e63-c70add77489f
status:
  audience:
    required: true
    shares:
    - {}
  conditions:
  - lastTransitionTime: "2026-12-30T02:00:04Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  current: 17
  deliveredAt: "2026-12-30T02:00:04.138411Z"
  failed: 0
  role: policy
  sourceVersion: "274"
  wanted: 17
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  creationTimestamp: "2026-12-30T02:00:08Z"
  generation: 1
  name: secret.db
  namespace: garden
  ownerReferences:
  - apiVersion: v1
    kind: Secret
    name: db
    uid: 3e87ef37-3d2f-4c83-b5bf-6cfbe5e5913e
  resourceVersion: "357"
  uid: 49dad19d-cbfc-48ed-acc9-da65f1ad2713
status:
  audience:
    shares:
    - tenants: allotment.dev/tenant=abroad
  conditions:
  - lastTransitionTime: "2026-12-30T02:00:08Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  current: 2
  deliveredAt: "2026-12-30T02:00:08.830973Z"
  failed: 0
  role: db
  sourceVersion: "349"
  wanted: 2
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  creationTimestamp: "2026-12-30T02:00:04Z"
  generation: 2
  name: secret.frozen
  namespace: garden
  ownerReferences:
  - apiVersion: v1
    kind: Secret
    name: frozen
    uid: 8068c142-38d6-48ae-8931-969a95525361
  resourceVersion: "329"
  uid: 6f6b06e1-8681-4612-b527-27c4d01ba5bf
status:
  audience:
    shares:
    - {}
  conditions:
  - lastTransitionTime: "2026-12-30T02:00:05Z"
    message: Secret "frozen" is paused; remove its annotation allotment.dev/paused
    reason: Paused
    status: "False"
    type: Ready
  current: 0
  failed: 0
  role: frozen
  sourceVersion: "323"
  wanted: 3
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  creationTimestamp: "2026-12-30T02:00:03Z"
  generation: 2
  name: secret.kept
  namespace: garden
  ownerReferences:
  - apiVersion: v1
    kind: Secret
    name: kept
    uid: 519c09a1-0beb-43a7-917c-774fe4624e1a
  resourceVersion: "331"
  uid: 6af3af74-42e9-4654-b343-9a69e682e754
status:
  audience:
    shares:
    - {}
  conditions:
  - lastTransitionTime: "2026-12-30T02:00:03Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  current: 3
  deliveredAt: "2026-12-30T02:00:03.826681Z"
  failed: 0
  role: kept
  sourceVersion: "271"
  wanted: 3
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  annotations:
    allotment.dev/promoted: "416:2"
  creationTimestamp: "2026-12-30T02:00:15Z"
  generation: 2
  name: secret.login
  namespace: garden
  ownerReferences:
  - apiVersion: v1
    kind: Secret
    name: login
    uid: 1ea027bb-d135-4327-b6b9-63b1e99a4bf4
  resourceVersion: "513"
  uid: e15cfd13-2c40-4cc5-a76e-8847af648aac
status:
  audience:
    shares:
    - tenants: stage
  conditions:
  - lastTransitionTime: "2026-12-30T02:00:16Z"
    message: Wave 1 of 2 is done, but proved nothing (no workload in it was restarted
      with the new value); open the next with `allotment promote secret/login --wave
      2`
    reason: AwaitingPromotion
    status: "False"
    type: Ready
  current: 1
  failed: 0
  role: login
  sourceVersion: "416"
  wanted: 2
  wave:
    open: 1
    revision: "416"
    startedAt: "2026-12-30T02:00:15Z"
    total: 2
    waiting: 1
    wellSince: "2026-12-30T02:00:15.150770Z"
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  creationTimestamp: "2026-12-30T02:00:12Z"
  generation: 2
  name: secret.lost
  namespace: garden
  resourceVersion: "397"
  uid: 1b9f9cf7-be4b-486a-9eb7-dbdfe24bdbfb
status:
  conditions:
  - lastTransitionTime: "2026-12-30T02:00:13Z"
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
  creationTimestamp: "2026-12-30T02:00:12Z"
  generation: 1
  name: secret.payroll
  namespace: garden
  resourceVersion: "390"
  uid: da9b285d-ff1a-47f9-9d23-b14fd86d1307
status:
  audience:
    shares:
    - tenants: allotment.dev/tenant=till
  conditions:
  - lastTransitionTime: "2026-12-30T02:00:12Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  current: 1
  deliveredAt: "2026-12-30T02:00:12.100526Z"
  failed: 0
  role: payroll
  sourceVersion: "382"
  wanted: 1
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  creationTimestamp: "2026-12-30T02:00:03Z"
  generation: 4
  name: secret.registry
  namespace: garden
  ownerReferences:
  - apiVersion: v1
    kind: Secret
    name: registry
    uid: 56e63c96-3598-4809-ad9e-a7731574fbfe
  resourceVersion: "457"
  uid: 3a912f4b-c655-41f0-a465-b9cfb0db9500
status:
  audience:
    shares:
    - namespaces: plain
      tenants: '*'
  conditions:
  - lastTransitionTime: "2026-12-30T02:00:03Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  current: 8
  deliveredAt: "2026-12-30T02:00:03.555430Z"
  failed: 0
  role: registry
  sourceVersion: "260"
  wanted: 8
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  creationTimestamp: "2026-12-30T02:00:27Z"
  generation: 2
  name: secret.session
  namespace: garden
  ownerReferences:
  - apiVersion: v1
    kind: Secret
    name: session
    uid: 3b3b3b7b-d4b9-44da-93ac-3364d3b918da
  resourceVersion: "503"
  uid: 32ee48ad-c653-4293-8942-d8646f91c269
status:
  audience:
    shares:
    - tenants: allotment.dev/tenant=busy
  conditions:
  - lastTransitionTime: "2026-12-30T02:00:26Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  current: 1
  deliveredAt: "2026-12-30T02:00:27.925274Z"
  failed: 0
  role: session
  sourceVersion: "501"
  wanted: 1
  workloads:
    current: 0
    failed: 0
    wanted: 1
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  creationTimestamp: "2026-12-30T02:00:03Z"
  generation: 3
  name: secret.tls
  namespace: garden
  ownerReferences:
  - apiVersion: v1
    kind: Secret
    name: tls
    uid: 88e118f8-7ea4-46c0-a61d-a625111a083e
  resourceVersion: "332"
  uid: bfae3b4c-2375-4022-b8f0-14ce96fa4eee
status:
  audience:
    shares:
    - rename: ca
      suffix: ca
      tenants: '*'
  conditions:
  - lastTransitionTime: "2026-12-30T02:00:05Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  copyNames:
  - ca
  current: 3
  deliveredAt: "2026-12-30T02:00:03.570943Z"
  failed: 0
  role: tls
  sourceVersion: "265"
  wanted: 3
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  creationTimestamp: "2026-12-30T02:00:04Z"
  generation: 2
  name: serviceaccount.runner
  namespace: garden
  ownerReferences:
  - apiVersion: v1
    kind: ServiceAccount
    name: runner
    uid: e1516e25-c5e6-4077-b0dc-d0599e1ba2f2
  resourceVersion: "333"
  uid: 325a4671-89b4-4eed-918e-d575420bdc6c
status:
  audience:
    shares:
    - {}
  conditions:
  - lastTransitionTime: "2026-12-30T02:00:04Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  current: 3
  failed: 0
  role: runner
  sourceVersion: "277"
  wanted: 3
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  creationTimestamp: "2026-12-30T02:00:08Z"
  generation: 2
  name: widget.base
  namespace: garden
  ownerReferences:
  - apiVersion: example.com/v1
    kind: Widget
    name: base
    uid: 73f32cf5-e205-4146-96d7-6bf511e12039
  resourceVersion: "365"
  uid: 295a7221-425e-44a6-a4a5-b4e7e5ed1cce
status:
  audience:
    shares:
    - tenants: allotment.dev/tenant=abroad
  conditions:
  - lastTransitionTime: "2026-12-30T02:00:09Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  current: 2
  failed: 0
  role: widget
  sourceVersion: "336"
  wanted: 2
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  creationTimestamp: "2026-12-30T02:00:04Z"
  generation: 1
  name: secret.team
  namespace: tenant-acme
  ownerReferences:
  - apiVersion: v1
    kind: Secret
    name: team
    uid: 46bd0d41-d9d6-4152-ae2e-8739a8ed4d81
  resourceVersion: "320"
  uid: e7283ba3-8c0f-4cb7-80fa-ddd2e95421ee
status:
  audience:
    shares:
    - {}
  conditions:
  - lastTransitionTime: "2026-12-30T02:00:04Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  current: 2
  deliveredAt: "2026-12-30T02:00:04.907796Z"
  failed: 0
  role: team
  sourceVersion: "299"
  wanted: 2
---
apiVersion: allotment.dev/v1alpha1
kind: MemberCluster
metadata:
  annotations:
    allotment.dev/cluster-uid: 5d5e06a6-c52b-433c-8aa0-1e6e3be6e481
    allotment.dev/hub: d934aa98-e3d5-46b8-a057-0621f87bc39c
  creationTimestamp: "2026-12-30T02:00:07Z"
  generation: 1
  name: eu
  resourceVersion: "351"
  uid: 5f625aec-b1ca-4ad1-aa52-6a28433a87f9
spec:
  kubeconfigSecretRef:
    name: eu-kubeconfig
status:
  conditions:
  - lastTransitionTime: "2026-12-30T02:00:08Z"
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
    allotment.dev/renewed-at: "2026-12-30T02:00:30Z"
  creationTimestamp: "2026-12-30T02:00:27Z"
  generation: 1
  name: renewed
  namespace: tenant-busy
  resourceVersion: "509"
  uid: 48dfcc1c-843b-4142-9cbe-3e341735ddfc
spec:
  ttl: 99999h0m0s
status:
  conditions:
  - lastTransitionTime: "2026-12-30T02:00:27Z"
    message: The namespace and its copies are in place
    observedGeneration: 1
    reason: Synced
    status: "True"
    type: Ready
  expiresAt: "2038-05-27T17:00:30Z"
  namespace: tenant-busy--renewed
  observedGeneration: 1
  renewal:
    at: "2026-12-30T02:00:30Z"
    value: "2026-12-30T02:00:30Z"
---
apiVersion: allotment.dev/v1alpha1
kind: Subtenant
metadata:
  creationTimestamp: "2026-12-30T02:00:04Z"
  generation: 1
  name: api
  namespace: tenant-payments
  resourceVersion: "321"
  uid: dae656c2-ae50-4a8d-b405-328c58e3b976
status:
  conditions:
  - lastTransitionTime: "2026-12-30T02:00:04Z"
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
  creationTimestamp: "2026-12-30T02:00:18Z"
  generation: 2
  name: lapsed
  namespace: tenant-studio
  resourceVersion: "463"
  uid: 820523dd-43ee-4a8a-93c5-a8cc3bccc7ae
spec:
  ttl: 1h0m0s
status:
  conditions:
  - lastTransitionTime: "2026-12-30T02:00:19Z"
    message: The tenant was not renewed in time; to make it again, run `allotment
      renew lapsed -n tenant-studio`
    observedGeneration: 2
    reason: Expired
    status: "False"
    type: Ready
  expiresAt: "2026-12-30T02:00:19Z"
  observedGeneration: 2
---
apiVersion: allotment.dev/v1alpha1
kind: Tenant
metadata:
  annotations:
    allotment.dev/members: eu
  creationTimestamp: "2026-12-30T02:00:07Z"
  finalizers:
  - allotment.dev/members
  generation: 1
  name: abroad
  resourceVersion: "355"
  uid: d8423179-ea24-4bbc-9ac6-510e5d304f4b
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
  - lastTransitionTime: "2026-12-30T02:00:08Z"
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
  creationTimestamp: "2026-12-30T02:00:02Z"
  generation: 1
  name: acme
  resourceVersion: "256"
  uid: 97e9e1d1-a193-4a73-acdb-0f5e94dda9a3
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
  - lastTransitionTime: "2026-12-30T02:00:02Z"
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
  creationTimestamp: "2026-12-30T02:00:02Z"
  generation: 1
  name: archive
  resourceVersion: "264"
  uid: a31e86c3-e3a3-40c7-8a24-ce1d2b1544a7
spec:
  deletionPolicy: Retain
  roles: []
status:
  conditions:
  - lastTransitionTime: "2026-12-30T02:00:03Z"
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
  creationTimestamp: "2026-12-30T02:00:26Z"
  generation: 1
  name: busy
  resourceVersion: "483"
  uid: a00191f4-29e8-4554-a909-4402abfb0972
spec:
  maxSubtenants: 1
  roles:
  - session
status:
  conditions:
  - lastTransitionTime: "2026-12-30T02:00:26Z"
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
    allotment.dev/source-namespace-uid: 46a7d199-1835-4daa-9520-11f9ce041fca
    allotment.dev/subtenant-created: "2026-12-30T02:00:27Z"
  creationTimestamp: "2026-12-30T02:00:27Z"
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
    uid: a00191f4-29e8-4554-a909-4402abfb0972
  resourceVersion: "497"
  uid: 93df1f7b-b014-4dc3-b37b-a9cea7b15ca3
spec:
  parent: busy
status:
  conditions:
  - lastTransitionTime: "2026-12-30T02:00:27Z"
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
  creationTimestamp: "2026-12-30T02:00:26Z"
  generation: 2
  name: growing
  resourceVersion: "510"
  uid: fbe0bc8e-162c-43c4-b420-973e1f549a92
spec:
  quota:
    pods: "5"
  roles: []
status:
  conditions:
  - lastTransitionTime: "2026-12-30T02:00:27Z"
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
  creationTimestamp: "2026-12-30T02:00:02Z"
  generation: 1
  name: legacy
  resourceVersion: "259"
  uid: 4d2b2352-816c-4662-a801-562d1956dda4
spec:
  namespace: old-home
  roles:
  - registry
status:
  conditions:
  - lastTransitionTime: "2026-12-30T02:00:02Z"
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
  creationTimestamp: "2026-12-30T02:00:02Z"
  generation: 1
  name: payments
  resourceVersion: "258"
  uid: 9bb52bf1-95fa-42d8-a8a0-eec3a2bd20b3
spec:
  maxSubtenants: 1
  parent: acme
status:
  conditions:
  - lastTransitionTime: "2026-12-30T02:00:02Z"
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
    allotment.dev/source-namespace-uid: 171ef32e-abfc-4da8-bc82-5ceabceaa3c7
    allotment.dev/subtenant-created: "2026-12-30T02:00:04Z"
  creationTimestamp: "2026-12-30T02:00:04Z"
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
    uid: 9bb52bf1-95fa-42d8-a8a0-eec3a2bd20b3
  resourceVersion: "319"
  uid: 9b19c90c-113c-466e-a306-7bb66f7b4e7e
spec:
  parent: payments
status:
  conditions:
  - lastTransitionTime: "2026-12-30T02:00:04Z"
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
  creationTimestamp: "2026-12-30T02:00:11Z"
  generation: 1
  name: production
  resourceVersion: "385"
  uid: 5376fa55-ea44-420f-bb11-2a14a8230115
spec:
  protected: true
  roles:
  - payroll
  - lost
status:
  conditions:
  - lastTransitionTime: "2026-12-30T02:00:11Z"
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
  creationTimestamp: "2026-12-30T02:00:17Z"
  finalizers:
  - allotment.dev/members
  generation: 1
  name: remote
  resourceVersion: "436"
  uid: eaea9d02-736e-49f4-ae08-c75ed4a1d594
spec:
  memberSelector: {}
  membersOnly: true
  roles:
  - registry
status:
  conditions:
  - lastTransitionTime: "2026-12-30T02:00:17Z"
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
  creationTimestamp: "2026-12-30T02:00:14Z"
  generation: 1
  labels:
    stage: late
  name: shop
  resourceVersion: "413"
  uid: 70b6da5c-4628-4756-85fc-3cd2fa67f938
spec:
  roles:
  - login
status:
  conditions:
  - lastTransitionTime: "2026-12-30T02:00:14Z"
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
  creationTimestamp: "2026-12-30T02:00:17Z"
  generation: 1
  name: studio
  resourceVersion: "440"
  uid: 94f7de81-b731-4aaa-ab82-1bb715ba3354
spec:
  maxSubtenants: 1
  quota:
    requests.cpu: "10"
  roles: []
status:
  conditions:
  - lastTransitionTime: "2026-12-30T02:00:17Z"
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
  creationTimestamp: "2026-12-30T02:00:11Z"
  generation: 1
  name: till
  resourceVersion: "391"
  uid: 2f19fd63-4a99-4465-bd6a-fba9e7649ad5
spec:
  parent: production
status:
  conditions:
  - lastTransitionTime: "2026-12-30T02:00:12Z"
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
  creationTimestamp: "2026-12-30T02:00:14Z"
  generation: 1
  labels:
    stage: early
  name: trial
  resourceVersion: "408"
  uid: ddcdeef8-f5c8-4876-9636-457f5a3a07ba
spec:
  roles:
  - login
status:
  conditions:
  - lastTransitionTime: "2026-12-30T02:00:14Z"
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
  creationTimestamp: "2026-12-30T02:00:07Z"
  generation: 1
  name: db
  namespace: garden
  resourceVersion: "350"
  uid: 33e7ffe3-fd3c-4b62-9a03-2a741bfb4ed3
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
  - lastTransitionTime: "2026-12-30T02:00:08Z"
    message: Secret "db" is up to date
    observedGeneration: 1
    reason: Synced
    status: "True"
    type: Ready
  engine: database
  leaseExpiresAt: "2126-12-06T02:00:08Z"
  observedGeneration: 1
---
apiVersion: example.com/v1
kind: Widget
metadata:
  annotations:
    allotment.dev/tenants: allotment.dev/tenant=abroad
  creationTimestamp: "2026-12-30T02:00:07Z"
  generation: 1
  labels:
    allotment.dev/role: widget
  name: base
  namespace: garden
  resourceVersion: "336"
  uid: 73f32cf5-e205-4146-96d7-6bf511e12039
spec:
  size: 1
---
apiVersion: example.com/v1
kind: Widget
metadata:
  annotations:
    allotment.dev/change: updated
    allotment.dev/changed-at: "2026-12-30T02:00:09.916Z"
    allotment.dev/filled-in: '[["spec","address"]]'
    allotment.dev/id: tenant-abroad/base
    allotment.dev/kind: widgets.example.com
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/base
    allotment.dev/source-namespace-uid: 3d44c998-f6c3-45fc-8948-139481ec1301
  creationTimestamp: "2026-12-30T02:00:08Z"
  generation: 16
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: widget
  name: base
  namespace: tenant-abroad
  resourceVersion: "375"
  uid: 0eb991c2-ffdb-436c-8c5f-9c748bd1777b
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
  creationTimestamp: "2026-12-30T02:00:26Z"
  labels:
    allotment.dev/quota: "true"
  name: allotment
  namespace: tenant-growing
  resourceVersion: "512"
  uid: 26fe0209-2480-4bce-872f-25782603ee33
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
  creationTimestamp: "2026-12-30T02:00:17Z"
  labels:
    allotment.dev/quota: "true"
  name: allotment
  namespace: tenant-retired
  resourceVersion: "439"
  uid: a8a009bc-bee8-4230-8775-eee0d3d15dea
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
  creationTimestamp: "2026-12-30T02:00:17Z"
  labels:
    allotment.dev/quota: "true"
  name: allotment
  namespace: tenant-studio
  resourceVersion: "437"
  uid: 66ea6294-d601-4857-a8ea-cb733b2e1424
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
  creationTimestamp: "2026-12-30T02:00:27Z"
  generation: 2
  labels:
    allotment.dev/on-rotation: restart
  name: api
  namespace: tenant-busy
  resourceVersion: "505"
  uid: 8c939b27-156c-44fa-8306-18019a093988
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
        allotment.dev/restarted-for: "2026-12-30T02:00:27.765Z"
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
  creationTimestamp: "2026-12-30T01:59:40Z"
  labels:
    kubernetes.io/metadata.name: kube-system
  name: kube-system
  resourceVersion: "5"
  uid: d934aa98-e3d5-46b8-a057-0621f87bc39c
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
