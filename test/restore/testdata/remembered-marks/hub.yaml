# What one version of Allotment left in a cluster. Every later version must take it over: never edit this file.
---
apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: "2027-01-01T00:54:27Z"
  labels:
    kubernetes.io/metadata.name: garden
  name: garden
  resourceVersion: "231"
  uid: d833b1ae-07ae-4642-b415-ced3550decf0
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
    allotment.dev/tenant-uid: 5bb5d94d-a9be-49cf-a545-fc24e1d3b02d
  creationTimestamp: "2027-01-01T00:54:29Z"
  labels:
    allotment.dev/tenant: legacy
    kubernetes.io/metadata.name: old-home
    legacy.tree.allotment.dev/depth: "0"
  name: old-home
  resourceVersion: "251"
  uid: 6a8abf2d-bd3c-4e34-854c-3607907cfc58
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
---
apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: "2027-01-01T00:54:29Z"
  labels:
    kubernetes.io/metadata.name: plain
  name: plain
  resourceVersion: "239"
  uid: 6bd75f94-0530-4675-a38b-d3a05be26556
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
    allotment.dev/tenant-uid: dd10a4d8-56d6-4d0d-8101-2075739110a6
  creationTimestamp: "2027-01-01T00:54:32Z"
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
    uid: dd10a4d8-56d6-4d0d-8101-2075739110a6
  resourceVersion: "338"
  uid: 2169238b-40da-4fd6-9b41-530f8fcaf764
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
    allotment.dev/tenant-uid: eb3edba0-d496-440f-a1db-e0d6e8cd6285
    contact: ops
  creationTimestamp: "2027-01-01T00:54:29Z"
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
    uid: eb3edba0-d496-440f-a1db-e0d6e8cd6285
  resourceVersion: "249"
  uid: d0b269e0-77b8-4989-89f3-7d700db50fd1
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
    allotment.dev/tenant-uid: c31bf848-dfb0-4271-a387-296e8f137f13
  creationTimestamp: "2027-01-01T00:54:29Z"
  labels:
    allotment.dev/tenant: archive
    archive.tree.allotment.dev/depth: "0"
    kubernetes.io/metadata.name: tenant-archive
  name: tenant-archive
  resourceVersion: "258"
  uid: b12c93f9-391d-4c8f-83d6-d818f600c81b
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
    allotment.dev/tenant-uid: 35a11613-b32f-499f-b71f-103551729821
  creationTimestamp: "2027-01-01T00:54:56Z"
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
    uid: 35a11613-b32f-499f-b71f-103551729821
  resourceVersion: "520"
  uid: 167718d0-36a0-40bd-84a3-d1e02753dabd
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
    allotment.dev/tenant-uid: 1de5aaa9-2e8e-4bea-af0b-3c46273a60eb
  creationTimestamp: "2027-01-01T00:54:56Z"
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
    uid: 1de5aaa9-2e8e-4bea-af0b-3c46273a60eb
  resourceVersion: "534"
  uid: a899e27c-21b2-4e99-a868-83326ffe0d52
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
    allotment.dev/tenant-uid: 9ac28c67-30e3-4c3f-a763-6e9239032fba
  creationTimestamp: "2027-01-01T00:54:49Z"
  labels:
    allotment.dev/tenant: careless
    careless.tree.allotment.dev/depth: "0"
    kubernetes.io/metadata.name: tenant-careless
  name: tenant-careless
  ownerReferences:
  - apiVersion: allotment.dev/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: Tenant
    name: careless
    uid: 9ac28c67-30e3-4c3f-a763-6e9239032fba
  resourceVersion: "478"
  uid: 6a06c781-71ee-45d5-b389-16a2fe6ae613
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
    allotment.dev/tenant-uid: ac8ec425-1b42-405e-906f-3f2ded0e4646
  creationTimestamp: "2027-01-01T00:54:56Z"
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
    uid: ac8ec425-1b42-405e-906f-3f2ded0e4646
  resourceVersion: "514"
  uid: acacee9b-ef4f-4ce9-817a-bfdcba6598f7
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
    allotment.dev/tenant-uid: 18af6cff-3d73-494f-994f-8154b937217a
    contact: ops
  creationTimestamp: "2027-01-01T00:54:29Z"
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
    uid: 18af6cff-3d73-494f-994f-8154b937217a
  resourceVersion: "246"
  uid: 134cfc4a-a3db-4651-94e8-3a0bc89afeed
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
    allotment.dev/tenant-uid: d3ffc0f2-2973-4988-8a80-18a1080d5f05
    contact: ops
  creationTimestamp: "2027-01-01T00:54:29Z"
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
    uid: d3ffc0f2-2973-4988-8a80-18a1080d5f05
  resourceVersion: "300"
  uid: ce02f0bc-6df5-4991-b51f-12143fd114c3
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
    allotment.dev/tenant-uid: 6cf77099-1f91-45d2-bb86-0055188d96df
  creationTimestamp: "2027-01-01T00:54:36Z"
  labels:
    allotment.dev/protected: "true"
    allotment.dev/tenant: production
    kubernetes.io/metadata.name: tenant-production
    production.tree.allotment.dev/depth: "0"
  name: tenant-production
  resourceVersion: "378"
  uid: ac0a1ef4-bbef-4858-9769-9b4ed0c36d96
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
    allotment.dev/tenant-uid: 450f527c-7e09-4465-8319-5c307736a4e0
  creationTimestamp: "2027-01-01T00:54:42Z"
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
    uid: 450f527c-7e09-4465-8319-5c307736a4e0
  resourceVersion: "432"
  uid: 7bd97376-13c6-42f5-b4b2-6aa404e94910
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
    allotment.dev/tenant-uid: cf298f81-e455-4029-ae1f-fdea9a6e26ef
  creationTimestamp: "2027-01-01T00:54:42Z"
  labels:
    allotment.dev/tenant: retired
    kubernetes.io/metadata.name: tenant-retired
    retired.tree.allotment.dev/depth: "0"
    studio.tree.allotment.dev/depth: "1"
  name: tenant-retired
  resourceVersion: "428"
  uid: f88adb5d-a599-4c46-a37a-973502b6e309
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
    allotment.dev/tenant-uid: 0faed3be-8c29-438d-a157-fcee25c006db
  creationTimestamp: "2027-01-01T00:54:38Z"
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
    uid: 0faed3be-8c29-438d-a157-fcee25c006db
  resourceVersion: "401"
  uid: 947b1ddb-335a-4c16-86f0-984b19f0c234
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
    allotment.dev/tenant-uid: 501ec582-db48-4bf8-9870-bf156dd657be
  creationTimestamp: "2027-01-01T00:54:42Z"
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
    uid: 501ec582-db48-4bf8-9870-bf156dd657be
  resourceVersion: "426"
  uid: 8a633c4c-1a80-49b7-b3ff-ca57024dcda9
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
    allotment.dev/tenant-uid: 29ee61d0-144b-40ec-91c3-8e1c0bf957a3
  creationTimestamp: "2027-01-01T00:54:36Z"
  labels:
    allotment.dev/protected: "true"
    allotment.dev/tenant: till
    kubernetes.io/metadata.name: tenant-till
    production.tree.allotment.dev/depth: "1"
    till.tree.allotment.dev/depth: "0"
  name: tenant-till
  resourceVersion: "383"
  uid: 476fd053-18b0-4b08-a1c7-c24107801ffc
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
    allotment.dev/tenant-uid: ece0f1b4-f382-409c-af55-40b4cfd9b4b2
  creationTimestamp: "2027-01-01T00:54:38Z"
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
    uid: ece0f1b4-f382-409c-af55-40b4cfd9b4b2
  resourceVersion: "400"
  uid: 9876b3d5-087c-42d1-808e-6c4b20cb473a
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
  creationTimestamp: "2027-01-01T00:54:29Z"
  labels:
    allotment.dev/role: runner
  name: runner
  namespace: garden
  resourceVersion: "270"
  uid: ea4ea8e4-0076-47fb-b24d-1b934efcff3b
---
apiVersion: v1
imagePullSecrets:
- name: registry
kind: ServiceAccount
metadata:
  annotations:
    allotment.dev/added-pull-secrets: registry
  creationTimestamp: "2027-01-01T00:54:29Z"
  name: builder
  namespace: tenant-acme
  resourceVersion: "311"
  uid: fd87aac2-5228-4e98-b2b0-373de74e1eb2
---
apiVersion: v1
imagePullSecrets:
- name: registry
kind: ServiceAccount
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-01T00:54:29.431Z"
    allotment.dev/id: tenant-acme/runner
    allotment.dev/kind: serviceaccounts
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/set-pull-secrets: registry
    allotment.dev/source: garden/runner
    allotment.dev/source-namespace-uid: d833b1ae-07ae-4642-b415-ced3550decf0
  creationTimestamp: "2027-01-01T00:54:29Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: runner
  name: runner
  namespace: tenant-acme
  resourceVersion: "285"
  uid: 0434baf5-af03-4338-9329-9c7a788acd2d
---
apiVersion: v1
imagePullSecrets:
- name: registry
kind: ServiceAccount
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-01T00:54:29.556Z"
    allotment.dev/id: tenant-payments--api/runner
    allotment.dev/kind: serviceaccounts
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/set-pull-secrets: registry
    allotment.dev/source: garden/runner
    allotment.dev/source-namespace-uid: d833b1ae-07ae-4642-b415-ced3550decf0
  creationTimestamp: "2027-01-01T00:54:29Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: runner
  name: runner
  namespace: tenant-payments--api
  resourceVersion: "304"
  uid: 813546bb-80c8-4a35-9422-9c5b3a633b15
---
apiVersion: v1
imagePullSecrets:
- name: registry
kind: ServiceAccount
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-01T00:54:29.431Z"
    allotment.dev/id: tenant-payments/runner
    allotment.dev/kind: serviceaccounts
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/set-pull-secrets: registry
    allotment.dev/source: garden/runner
    allotment.dev/source-namespace-uid: d833b1ae-07ae-4642-b415-ced3550decf0
  creationTimestamp: "2027-01-01T00:54:29Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: runner
  name: runner
  namespace: tenant-payments
  resourceVersion: "284"
  uid: 0eae15c0-8007-44fe-9c08-1618cef428d0
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  annotations:
    allotment.dev/id: tenant-abroad/allotment:abroad:view
    allotment.dev/kind: rolebindings.rbac.authorization.k8s.io
  creationTimestamp: "2027-01-01T00:54:32Z"
  labels:
    allotment.dev/access: abroad
    allotment.dev/copy: "true"
  name: allotment:abroad:view
  namespace: tenant-abroad
  resourceVersion: "343"
  uid: aa7cef4e-7195-41c5-a7ee-3201f17a5ad2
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
  creationTimestamp: "2027-01-01T00:54:29Z"
  labels:
    allotment.dev/access: acme
    allotment.dev/copy: "true"
  name: allotment:acme:view
  namespace: tenant-acme
  resourceVersion: "255"
  uid: 1e02abd3-516c-447e-a45e-0deaa972b0b4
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
  creationTimestamp: "2027-01-01T00:54:29Z"
  labels:
    allotment.dev/access: acme
    allotment.dev/copy: "true"
  name: allotment:acme:view
  namespace: tenant-payments--api
  resourceVersion: "309"
  uid: 57f56186-0774-4f6e-a1bc-9e592865fde8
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
  creationTimestamp: "2027-01-01T00:54:29Z"
  labels:
    allotment.dev/access: acme
    allotment.dev/copy: "true"
  name: allotment:acme:view
  namespace: tenant-payments
  resourceVersion: "254"
  uid: 75797aa7-8f29-47ec-9107-0704c35352e4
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
  creationTimestamp: "2027-01-01T00:54:38Z"
  labels:
    allotment.dev/record: history
  name: allotment-epochs
  namespace: garden
  resourceVersion: "523"
  uid: f9eba809-52e0-498e-b2e2-545f75bd5810
stringData:
  epochs.json: '{"garden":"d833b1ae-07ae-4642-b415-ced3550decf0","tenants":{"busy":{"holder":"35a11613","epoch":"2"},"former":{"holder":"b34d4c47","gone":true},"shop":{"holder":"0faed3be"},"trial":{"holder":"ece0f1b4"}}}'
type: allotment.dev/history
---
apiVersion: v1
kind: Secret
metadata:
  creationTimestamp: "2027-01-01T00:54:29Z"
  labels:
    allotment.dev/record: history
  name: allotment-history
  namespace: garden
  resourceVersion: "347"
  uid: 5a983034-54a8-4eb4-aa3d-6edc66385867
stringData:
  history.json: '{"names":[{"kind":"secrets","source":"garden/tls","name":"ca"},{"kind":"secrets","source":"garden/kept","name":"kept","retained":true},{"kind":"secrets","source":"garden/released","name":"released","retained":true}],"members":[{"name":"eu","uid":"271c4021-e62a-4ee2-8861-5494da014626","cluster":"be8c2faf-5b0d-420e-b9a8-de6bbcfdef15"}]}'
type: allotment.dev/history
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/substitute: PW=generated:badge
    allotment.dev/tenants: badge
  creationTimestamp: "2027-01-01T00:54:49Z"
  labels:
    allotment.dev/role: badge
  name: badge
  namespace: garden
  resourceVersion: "475"
  uid: cac52d3a-a227-4034-93be-16fea0a9823c
stringData:
  password: PW
  seed: 0123456789abcdef0123456789abcdef
type: allotment.dev/seeded
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/tenants: allotment.dev/tenant=abroad
    vault.allotment.dev/id: garden/db
    vault.allotment.dev/set-annotations: allotment.dev/tenants
    vault.allotment.dev/set-labels: allotment.dev/role,engine
  creationTimestamp: "2027-01-01T00:54:32Z"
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
    uid: 439fca79-ffe7-409b-b49b-997414fca763
  resourceVersion: "349"
  uid: 0dbdd625-73d1-4bd0-836f-04e78b49b91f
stringData:
  username: user-1
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    vault.allotment.dev/id: garden/db.vault-lease
  creationTimestamp: "2027-01-01T00:54:32Z"
  labels:
    vault.allotment.dev/managed: "true"
  name: db.vault-lease
  namespace: garden
  resourceVersion: "348"
  uid: d154bdf3-876c-4174-87d9-1ef924774124
stringData:
  leases.json: '{"current":{"lease":{"endpoint":{"address":"http://vault.invalid"},"id":"database/creds/app/1","term":{"seconds":3153600000,"expires":"2126-12-08T00:54:32.405819406Z"},"token":{"value":"stand-in","term":{"seconds":3153600000,"expires":"2126-12-08T00:54:32.381255807Z"}}},"origin":{"address":"http://vault.invalid","identity":"token
    vault-token token","path":"database/creds/app"},"engine":"database","data":{"username":"dXNlci0x"}}}'
type: vault.allotment.dev/leases
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/paused: "true"
  creationTimestamp: "2027-01-01T00:54:29Z"
  labels:
    allotment.dev/role: frozen
  name: frozen
  namespace: garden
  resourceVersion: "320"
  uid: acc66eb7-4279-44e9-ad91-c8a32f71e364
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
  creationTimestamp: "2027-01-01T00:54:29Z"
  labels:
    allotment.dev/role: kept
  name: kept
  namespace: garden
  resourceVersion: "262"
  uid: 0cc8b67c-2593-4b64-b614-b4eacdd73201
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
  creationTimestamp: "2027-01-01T00:54:38Z"
  labels:
    allotment.dev/role: login
  name: login
  namespace: garden
  resourceVersion: "419"
  uid: c80ccc75-d67a-4ff7-92cc-0f9dbee2b03a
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
  creationTimestamp: "2027-01-01T00:54:36Z"
  labels:
    allotment.dev/role: payroll
  name: payroll
  namespace: garden
  resourceVersion: "382"
  uid: e6c407ed-3313-479a-9bf7-ea3205286eaf
stringData:
  token: confidential-6XJSNHQGEVWM7GGLPOC4AL75LZ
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
  creationTimestamp: "2027-01-01T00:54:29Z"
  labels:
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: garden
  resourceVersion: "250"
  uid: 93f4ebd5-c91d-462f-8801-4c28c2642202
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
  creationTimestamp: "2027-01-01T00:54:29Z"
  name: released
  namespace: garden
  resourceVersion: "318"
  uid: 9bd80cb1-81b1-40ec-b3ad-7ddab6b8ec50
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
  creationTimestamp: "2027-01-01T00:54:38Z"
  labels:
    allotment.dev/record: rotation
  name: rotation.secrets.login
  namespace: garden
  resourceVersion: "422"
  uid: 7bbbd1aa-8f87-4d48-a115-ce01be943eb3
stringData:
  checksum: cffb35a13d0845927f3cef05d43e6057a4370ee45074a694dbb5b607c9c0dfd9
  stable.json: '{"type":"allotment.dev/seeded","binary":{"host":"Zmlyc3Q=","password":"UFc=","seed":"MDEyMzQ1Njc4OWFiY2RlZjAxMjM0NTY3ODlhYmNkZWY="}}'
  state.json: '{"stable":{"digest":"2521d51645cc2c14badbb74a34674c43607579347cb338c3356f5d42da2e6b93","shapes":{"":{"name":"login","substitute":"PW=generated:db"}}},"revision":"419","startedAt":"2027-01-01T00:54:41.083875438Z","trial":{"content":{"digest":"c718bb3341ac2c58acaf331163cb92ffe783e8abab4e6d20a28f19ee7c3ad954","shapes":{"":{"name":"login","substitute":"PW=generated:db"}}},"order":"[\"stage=early\"]","open":1,"openedAt":"2027-01-01T00:54:41.083875438Z","lastWave":2,"replaces":true,"wellSince":"2027-01-01T00:54:41.095417105Z"}}'
type: allotment.dev/rotation
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/substitute: PW=generated:db
    allotment.dev/tenants: allotment.dev/tenant=busy
  creationTimestamp: "2027-01-01T00:54:56Z"
  labels:
    allotment.dev/role: session
  name: session
  namespace: garden
  resourceVersion: "538"
  uid: 65d58dad-cd20-4fa0-b38d-ad91446b400d
stringData:
  host: second
  password: PW
  seed: 0123456789abcdef0123456789abcdef
type: allotment.dev/seeded
---
apiVersion: v1
kind: Secret
metadata:
  creationTimestamp: "2027-01-01T00:54:49Z"
  labels:
    allotment.dev/role: slipped
  name: slipped
  namespace: garden
  resourceVersion: "493"
  uid: adffa5dc-2d95-4910-971c-58683e94bbab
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
  creationTimestamp: "2027-01-01T00:54:29Z"
  labels:
    allotment.dev/role: tls
  name: tls
  namespace: garden
  resourceVersion: "257"
  uid: ee44ec23-4425-4986-82eb-d3c42a15eb87
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  creationTimestamp: "2027-01-01T00:54:32Z"
  name: vault-token
  namespace: garden
  resourceVersion: "336"
  uid: 85fe03df-6816-44ba-bc02-747233b38754
stringData:
  token: stand-in
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-01T00:54:29.344Z"
    allotment.dev/id: old-home/registry
    allotment.dev/kind: secrets
    allotment.dev/pulled-by: builder
    allotment.dev/set-annotations: note
    allotment.dev/set-labels: allotment.dev/role,colour
    allotment.dev/source: garden/registry
    allotment.dev/source-namespace-uid: d833b1ae-07ae-4642-b415-ced3550decf0
    note: passed-on
  creationTimestamp: "2027-01-01T00:54:29Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: old-home
  resourceVersion: "267"
  uid: 9c542450-6bea-4602-bf89-5e26804ed377
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-01T00:54:29.344Z"
    allotment.dev/id: plain/registry
    allotment.dev/kind: secrets
    allotment.dev/pulled-by: builder
    allotment.dev/set-annotations: note
    allotment.dev/set-labels: allotment.dev/role,colour
    allotment.dev/source: garden/registry
    allotment.dev/source-namespace-uid: d833b1ae-07ae-4642-b415-ced3550decf0
    note: passed-on
  creationTimestamp: "2027-01-01T00:54:29Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: plain
  resourceVersion: "265"
  uid: 6d52227d-9783-42c6-8fab-57219ed0c15a
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-01T00:54:32.519Z"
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
  resourceVersion: "351"
  uid: 8a0d460b-03d1-4ce8-a88b-89ddf3dd3039
stringData:
  username: user-1
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-01T00:54:32.302Z"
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
  resourceVersion: "340"
  uid: 5132c08d-e87a-4d33-8957-ce4ab287cd6c
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-01T00:54:29.390Z"
    allotment.dev/id: tenant-acme/ca
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/tls
    allotment.dev/source-namespace-uid: d833b1ae-07ae-4642-b415-ced3550decf0
  creationTimestamp: "2027-01-01T00:54:29Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: tls
  name: ca
  namespace: tenant-acme
  resourceVersion: "277"
  uid: 6e2fda43-80ad-4168-a297-f3da333b1f2e
stringData:
  ca: public
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  creationTimestamp: "2027-01-01T00:54:29Z"
  name: foreign
  namespace: tenant-acme
  resourceVersion: "313"
  uid: 625f463b-e5da-4fb0-812e-8f6346a3c1ad
stringData:
  token: theirs
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-01T00:54:29.470Z"
    allotment.dev/id: tenant-acme/frozen
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/frozen
    allotment.dev/source-namespace-uid: d833b1ae-07ae-4642-b415-ced3550decf0
  creationTimestamp: "2027-01-01T00:54:29Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: frozen
  name: frozen
  namespace: tenant-acme
  resourceVersion: "290"
  uid: 9576d458-69c5-434b-9c9c-4b82f5f04330
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-01T00:54:29.437Z"
    allotment.dev/copy-policy: retain
    allotment.dev/id: tenant-acme/kept
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/kept
    allotment.dev/source-namespace-uid: d833b1ae-07ae-4642-b415-ced3550decf0
  creationTimestamp: "2027-01-01T00:54:29Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: kept
  name: kept
  namespace: tenant-acme
  resourceVersion: "286"
  uid: f15ba61e-60f6-4e77-b75f-be943f1bdc56
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-01T00:54:29.345Z"
    allotment.dev/id: tenant-acme/registry
    allotment.dev/kind: secrets
    allotment.dev/pulled-by: builder
    allotment.dev/set-annotations: note
    allotment.dev/set-labels: allotment.dev/role,colour
    allotment.dev/source: garden/registry
    allotment.dev/source-namespace-uid: d833b1ae-07ae-4642-b415-ced3550decf0
    note: passed-on
  creationTimestamp: "2027-01-01T00:54:29Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: tenant-acme
  resourceVersion: "269"
  uid: 58b7dee7-b879-4143-8602-3141b09a755b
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
  creationTimestamp: "2027-01-01T00:54:29Z"
  name: released
  namespace: tenant-acme
  resourceVersion: "321"
  uid: debfd41f-af20-4cef-a6ff-9c25ad1f2483
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  creationTimestamp: "2027-01-01T00:54:29Z"
  labels:
    allotment.dev/role: team
  name: team
  namespace: tenant-acme
  resourceVersion: "298"
  uid: f19f3103-8984-4a52-999e-36fbc60dff64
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
    allotment.dev/changed-at: "2027-01-01T00:54:56.804Z"
    allotment.dev/id: tenant-busy/session
    allotment.dev/keys-changed-at: '*=2027-01-01T00:54:56.710Z,host=2027-01-01T00:54:56.804Z'
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/session
    allotment.dev/source-namespace-uid: d833b1ae-07ae-4642-b415-ced3550decf0
  creationTimestamp: "2027-01-01T00:54:56Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: session
  name: session
  namespace: tenant-busy
  resourceVersion: "541"
  uid: 7ae99741-429d-4526-8679-b32a579634f9
stringData:
  host: second
  password: annh1v985Vo0BIJxg4TMTeavQSAHL1IH
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-01T00:54:29.556Z"
    allotment.dev/id: tenant-payments--api/ca
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/tls
    allotment.dev/source-namespace-uid: d833b1ae-07ae-4642-b415-ced3550decf0
  creationTimestamp: "2027-01-01T00:54:29Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: tls
  name: ca
  namespace: tenant-payments--api
  resourceVersion: "301"
  uid: 17639ada-bcf2-4fef-a984-aa86ce43924c
stringData:
  ca: public
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-01T00:54:29.556Z"
    allotment.dev/id: tenant-payments--api/frozen
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/frozen
    allotment.dev/source-namespace-uid: d833b1ae-07ae-4642-b415-ced3550decf0
  creationTimestamp: "2027-01-01T00:54:29Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: frozen
  name: frozen
  namespace: tenant-payments--api
  resourceVersion: "302"
  uid: c0cc06b0-b958-4732-b9f5-afbd7eb0cc5f
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-01T00:54:29.554Z"
    allotment.dev/copy-policy: retain
    allotment.dev/id: tenant-payments--api/kept
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/kept
    allotment.dev/source-namespace-uid: d833b1ae-07ae-4642-b415-ced3550decf0
  creationTimestamp: "2027-01-01T00:54:29Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: kept
  name: kept
  namespace: tenant-payments--api
  resourceVersion: "303"
  uid: fd8b711e-6375-4a92-ade0-92e4d07980a0
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-01T00:54:29.556Z"
    allotment.dev/id: tenant-payments--api/registry
    allotment.dev/kind: secrets
    allotment.dev/pulled-by: builder
    allotment.dev/set-annotations: note
    allotment.dev/set-labels: allotment.dev/role,colour
    allotment.dev/source: garden/registry
    allotment.dev/source-namespace-uid: d833b1ae-07ae-4642-b415-ced3550decf0
    note: passed-on
  creationTimestamp: "2027-01-01T00:54:29Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: tenant-payments--api
  resourceVersion: "307"
  uid: 5ae2e5b7-34af-496c-a7f3-6a4540946bf0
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
  creationTimestamp: "2027-01-01T00:54:29Z"
  name: released
  namespace: tenant-payments--api
  resourceVersion: "323"
  uid: cd2d0830-8287-4a18-9ee1-8532a1bca089
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-01T00:54:29.598Z"
    allotment.dev/id: tenant-payments--api/team
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: tenant-acme/team
    allotment.dev/source-namespace-uid: d0b269e0-77b8-4989-89f3-7d700db50fd1
    allotment.dev/source-tenant: acme
  creationTimestamp: "2027-01-01T00:54:29Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: team
  name: team
  namespace: tenant-payments--api
  resourceVersion: "314"
  uid: d0c47943-d2bd-408d-8daf-ae9f12a91cc9
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-01T00:54:29.390Z"
    allotment.dev/id: tenant-payments/ca
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/tls
    allotment.dev/source-namespace-uid: d833b1ae-07ae-4642-b415-ced3550decf0
  creationTimestamp: "2027-01-01T00:54:29Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: tls
  name: ca
  namespace: tenant-payments
  resourceVersion: "276"
  uid: e5221c7e-6d26-4246-ab6f-9c2d56d1d903
stringData:
  ca: public
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-01T00:54:29.470Z"
    allotment.dev/id: tenant-payments/frozen
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/frozen
    allotment.dev/source-namespace-uid: d833b1ae-07ae-4642-b415-ced3550decf0
  creationTimestamp: "2027-01-01T00:54:29Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: frozen
  name: frozen
  namespace: tenant-payments
  resourceVersion: "291"
  uid: c168a501-dde8-4914-8150-a2dddf2d5b55
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-01T00:54:29.437Z"
    allotment.dev/copy-policy: retain
    allotment.dev/id: tenant-payments/kept
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/kept
    allotment.dev/source-namespace-uid: d833b1ae-07ae-4642-b415-ced3550decf0
  creationTimestamp: "2027-01-01T00:54:29Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: kept
  name: kept
  namespace: tenant-payments
  resourceVersion: "287"
  uid: a8b77b9c-ba14-456d-afc0-0dd8e9720a61
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-01T00:54:29.345Z"
    allotment.dev/id: tenant-payments/registry
    allotment.dev/kind: secrets
    allotment.dev/pulled-by: builder
    allotment.dev/set-annotations: note
    allotment.dev/set-labels: allotment.dev/role,colour
    allotment.dev/source: garden/registry
    allotment.dev/source-namespace-uid: d833b1ae-07ae-4642-b415-ced3550decf0
    note: passed-on
  creationTimestamp: "2027-01-01T00:54:29Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: tenant-payments
  resourceVersion: "266"
  uid: 4b7144a5-504d-41af-b066-143a4c0aae01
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
  creationTimestamp: "2027-01-01T00:54:29Z"
  name: released
  namespace: tenant-payments
  resourceVersion: "322"
  uid: b5d06a47-945a-4e8d-a8b6-b4a72582e75c
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-01T00:54:29.598Z"
    allotment.dev/id: tenant-payments/team
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: tenant-acme/team
    allotment.dev/source-namespace-uid: d0b269e0-77b8-4989-89f3-7d700db50fd1
    allotment.dev/source-tenant: acme
  creationTimestamp: "2027-01-01T00:54:29Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: team
  name: team
  namespace: tenant-payments
  resourceVersion: "315"
  uid: 1ecd75ef-f089-4236-a294-bc7146d75983
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-01T00:54:38.309Z"
    allotment.dev/id: tenant-shop/login
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/login
    allotment.dev/source-namespace-uid: d833b1ae-07ae-4642-b415-ced3550decf0
  creationTimestamp: "2027-01-01T00:54:38Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: login
  name: login
  namespace: tenant-shop
  resourceVersion: "410"
  uid: 7e01e87b-82d2-4cf7-8d82-6ba4ba1f5812
stringData:
  host: first
  password: mJjDmcAGIEFxr1OLseKogIwp0wI9NymT
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-01T00:54:36.458Z"
    allotment.dev/copy-policy: protected
    allotment.dev/id: tenant-till/lost
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/share: .
    allotment.dev/source: garden/lost
    allotment.dev/source-namespace-uid: d833b1ae-07ae-4642-b415-ced3550decf0
  creationTimestamp: "2027-01-01T00:54:36Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: lost
  name: lost
  namespace: tenant-till
  resourceVersion: "391"
  uid: 9ee56c8d-05bd-4fa4-99f6-094b38806dbb
stringData:
  token: confidential-IK4N6APEVU7KZXSVM7N34BHP6J
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-01T00:54:36.422Z"
    allotment.dev/copy-policy: protected
    allotment.dev/id: tenant-till/payroll
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/share: .
    allotment.dev/source: garden/payroll
    allotment.dev/source-namespace-uid: d833b1ae-07ae-4642-b415-ced3550decf0
  creationTimestamp: "2027-01-01T00:54:36Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: payroll
  name: payroll
  namespace: tenant-till
  resourceVersion: "388"
  uid: 347e954b-a36c-46bc-98d2-bfb83b892113
stringData:
  token: confidential-6XJSNHQGEVWM7GGLPOC4AL75LZ
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/change: updated
    allotment.dev/changed-at: "2027-01-01T00:54:41.090Z"
    allotment.dev/id: tenant-trial/login
    allotment.dev/keys-changed-at: '*=2027-01-01T00:54:38.308Z,host=2027-01-01T00:54:41.090Z'
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/login
    allotment.dev/source-namespace-uid: d833b1ae-07ae-4642-b415-ced3550decf0
  creationTimestamp: "2027-01-01T00:54:38Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: login
  name: login
  namespace: tenant-trial
  resourceVersion: "421"
  uid: eced2453-4883-4842-a6a5-584fa6eb5767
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
  creationTimestamp: "2027-01-01T00:54:29Z"
  labels:
    allotment.dev/role: policy
  name: policy
  namespace: garden
  resourceVersion: "268"
  uid: 8b9c1cee-d4a7-473d-9e54-f80e87f9d8f2
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-01T00:54:29.400Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: old-home/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: d833b1ae-07ae-4642-b415-ced3550decf0
  creationTimestamp: "2027-01-01T00:54:29Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: old-home
  resourceVersion: "280"
  uid: 6cfc5e0c-8d71-453c-92be-b416d87e1bbc
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-01T00:54:32.302Z"
    allotment.dev/copy-policy: required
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
  resourceVersion: "339"
  uid: ceaf72ce-d5ce-4683-a1cd-ba3bb2566ae3
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-01T00:54:29.406Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-acme/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: d833b1ae-07ae-4642-b415-ced3550decf0
  creationTimestamp: "2027-01-01T00:54:29Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-acme
  resourceVersion: "281"
  uid: b7262fa9-411b-4338-a2d4-f7b338ab6393
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-01T00:54:29.406Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-archive/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: d833b1ae-07ae-4642-b415-ced3550decf0
  creationTimestamp: "2027-01-01T00:54:29Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-archive
  resourceVersion: "279"
  uid: 17140926-1101-4f4d-9942-d204b0256ea9
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-01T00:54:56.766Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-busy--renewed/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: d833b1ae-07ae-4642-b415-ced3550decf0
  creationTimestamp: "2027-01-01T00:54:56Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-busy--renewed
  resourceVersion: "536"
  uid: 057d0892-860c-447d-9200-b993fcd44e7c
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-01T00:54:56.700Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-busy/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: d833b1ae-07ae-4642-b415-ced3550decf0
  creationTimestamp: "2027-01-01T00:54:56Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-busy
  resourceVersion: "522"
  uid: 0a6db7b1-102a-4ce2-a2a3-4d870ed22cdd
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-01T00:54:49.860Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-careless/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: d833b1ae-07ae-4642-b415-ced3550decf0
  creationTimestamp: "2027-01-01T00:54:49Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-careless
  resourceVersion: "482"
  uid: 6027ecd2-7de4-4289-ac3e-f079dfb79ff0
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-01T00:54:56.680Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-growing/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: d833b1ae-07ae-4642-b415-ced3550decf0
  creationTimestamp: "2027-01-01T00:54:56Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-growing
  resourceVersion: "515"
  uid: 8fc8cc05-8ddc-4d32-ad8e-79ce8ba247b5
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-01T00:54:29.556Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-payments--api/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: d833b1ae-07ae-4642-b415-ced3550decf0
  creationTimestamp: "2027-01-01T00:54:29Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-payments--api
  resourceVersion: "306"
  uid: dbd553aa-e821-40c3-99ba-86d9043348ca
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-01T00:54:29.406Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-payments/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: d833b1ae-07ae-4642-b415-ced3550decf0
  creationTimestamp: "2027-01-01T00:54:29Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-payments
  resourceVersion: "278"
  uid: 1a002c50-a259-4f2e-bc19-d0d23365946f
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-01T00:54:36.386Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-production/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: d833b1ae-07ae-4642-b415-ced3550decf0
  creationTimestamp: "2027-01-01T00:54:36Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-production
  resourceVersion: "381"
  uid: 978084b4-de5d-43e1-9a8c-981e06fcc8ff
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-01T00:54:42.751Z"
    allotment.dev/copy-policy: required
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
  resourceVersion: "435"
  uid: 41bf1c05-4832-412a-9bc9-61351eb8ffd7
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-01T00:54:42.739Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-retired/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: d833b1ae-07ae-4642-b415-ced3550decf0
  creationTimestamp: "2027-01-01T00:54:42Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-retired
  resourceVersion: "438"
  uid: a9d2e458-00c0-444b-86fe-7feb35fffcdd
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-01T00:54:38.286Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-shop/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: d833b1ae-07ae-4642-b415-ced3550decf0
  creationTimestamp: "2027-01-01T00:54:38Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-shop
  resourceVersion: "408"
  uid: 65ce94b3-af51-4732-b9d7-6d5cedd1cfd5
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-01T00:54:42.718Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-studio/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: d833b1ae-07ae-4642-b415-ced3550decf0
  creationTimestamp: "2027-01-01T00:54:42Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-studio
  resourceVersion: "431"
  uid: a0932285-e31e-4229-adc5-c07b4446327b
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-01T00:54:36.407Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-till/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: d833b1ae-07ae-4642-b415-ced3550decf0
  creationTimestamp: "2027-01-01T00:54:36Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-till
  resourceVersion: "384"
  uid: 11845c2e-96b0-4e4c-98be-23d0fc13c9ed
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-01T00:54:38.294Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-trial/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: d833b1ae-07ae-4642-b415-ced3550decf0
  creationTimestamp: "2027-01-01T00:54:38Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-trial
  resourceVersion: "409"
  uid: 694ad202-dc96-40b1-bde5-6086f9511671
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  annotations:
    allotment.dev/remembered: required
  creationTimestamp: "2027-01-01T00:54:29Z"
  generation: 10
  name: configmap.policy
  namespace: garden
  resourceVersion: "545"
  uid: b702b518-821d-439a-915e-1e4755cf6bb5
status:
  audience:
    required: true
    shares:
    - {}
  conditions:
  - lastTransitionTime: "2027-01-01T00:54:29Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  current: 18
  deliveredAt: "2027-01-01T00:54:29.449444Z"
  failed: 0
  role: policy
  sourceVersion: "268"
  wanted: 18
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  annotations:
    allotment.dev/remembered: substitute,tenants,token:PW
  creationTimestamp: "2027-01-01T00:54:49Z"
  generation: 2
  name: secret.badge
  namespace: garden
  resourceVersion: "502"
  uid: ebc24265-fa90-453c-a82d-65a20cdea8e9
status:
  audience:
    shares:
    - tenants: badge
  conditions:
  - lastTransitionTime: "2027-01-01T00:54:49Z"
    message: No tenant or namespace is entitled to this source
    reason: Delivered
    status: "True"
    type: Ready
  current: 0
  deliveredAt: "2027-01-01T00:54:49.893919Z"
  failed: 0
  role: badge
  sourceVersion: "475"
  wanted: 0
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  annotations:
    allotment.dev/remembered: tenants
  creationTimestamp: "2027-01-01T00:54:32Z"
  generation: 1
  name: secret.db
  namespace: garden
  resourceVersion: "357"
  uid: 5a7924d2-18d5-4142-9969-4e72a758d688
status:
  audience:
    shares:
    - tenants: allotment.dev/tenant=abroad
  conditions:
  - lastTransitionTime: "2027-01-01T00:54:32Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  current: 2
  deliveredAt: "2027-01-01T00:54:32.698787Z"
  failed: 0
  role: db
  sourceVersion: "349"
  wanted: 2
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  creationTimestamp: "2027-01-01T00:54:29Z"
  generation: 2
  name: secret.frozen
  namespace: garden
  ownerReferences:
  - apiVersion: v1
    kind: Secret
    name: frozen
    uid: acc66eb7-4279-44e9-ad91-c8a32f71e364
  resourceVersion: "331"
  uid: d23418c1-d23e-4b02-bbc2-bb4778740331
status:
  audience:
    shares:
    - {}
  conditions:
  - lastTransitionTime: "2027-01-01T00:54:30Z"
    message: Secret "frozen" is paused; remove its annotation allotment.dev/paused
    reason: Paused
    status: "False"
    type: Ready
  current: 0
  failed: 0
  role: frozen
  sourceVersion: "320"
  wanted: 3
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  annotations:
    allotment.dev/remembered: deletion-policy
  creationTimestamp: "2027-01-01T00:54:29Z"
  generation: 2
  name: secret.kept
  namespace: garden
  resourceVersion: "332"
  uid: 7008d41e-0a44-414c-9817-51aca55eaeee
status:
  audience:
    shares:
    - {}
  conditions:
  - lastTransitionTime: "2027-01-01T00:54:29Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  current: 3
  deliveredAt: "2027-01-01T00:54:29.525046Z"
  failed: 0
  role: kept
  sourceVersion: "262"
  wanted: 3
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  annotations:
    allotment.dev/record: rotation.secrets.login
    allotment.dev/remembered: soak,substitute,tenants,token:PW,waves
  creationTimestamp: "2027-01-01T00:54:38Z"
  generation: 3
  name: secret.login
  namespace: garden
  resourceVersion: "423"
  uid: 57dd3a80-d5c0-4153-94c8-edda004cac91
status:
  audience:
    shares:
    - tenants: stage
  conditions:
  - lastTransitionTime: "2027-01-01T00:54:41Z"
    message: Wave 1 of 2 is done, but proved nothing (no workload in it has run with
      the new value); open the next with `allotment promote secret/login --wave 2`
    reason: AwaitingPromotion
    status: "False"
    type: Ready
  current: 1
  failed: 0
  role: login
  sourceVersion: "419"
  wanted: 2
  wave:
    open: 1
    revision: "419"
    startedAt: "2027-01-01T00:54:41Z"
    total: 2
    waiting: 1
    wellSince: "2027-01-01T00:54:41.095417Z"
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  annotations:
    allotment.dev/remembered: protected,tenants
  creationTimestamp: "2027-01-01T00:54:36Z"
  generation: 1
  name: secret.lost
  namespace: garden
  resourceVersion: "394"
  uid: 3496ed19-8877-468b-8e73-6b41bb41eab0
status:
  conditions:
  - lastTransitionTime: "2027-01-01T00:54:36Z"
    message: 1 copy is left without a source, but protected (in tenant-till); restore
      the source, with its label, to resume delivery, or run `allotment prune secret/lost`
      to confirm the removal
    reason: RemovalHeld
    status: "False"
    type: Ready
  current: 0
  failed: 0
  removalHeld: 1
  wanted: 0
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  annotations:
    allotment.dev/remembered: protected,tenants
  creationTimestamp: "2027-01-01T00:54:36Z"
  generation: 1
  name: secret.payroll
  namespace: garden
  resourceVersion: "392"
  uid: 1952562d-9049-43d3-b61f-47d617b40eb5
status:
  audience:
    shares:
    - tenants: allotment.dev/tenant=till
  conditions:
  - lastTransitionTime: "2027-01-01T00:54:36Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  current: 1
  deliveredAt: "2027-01-01T00:54:36.472359Z"
  failed: 0
  role: payroll
  sourceVersion: "382"
  wanted: 1
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  annotations:
    allotment.dev/remembered: image-pull-secret-for,namespaces,tenants
  creationTimestamp: "2027-01-01T00:54:29Z"
  generation: 4
  name: secret.registry
  namespace: garden
  resourceVersion: "468"
  uid: 18087171-de5e-4fc9-9bbb-2624be330b44
status:
  audience:
    shares:
    - namespaces: plain
      tenants: '*'
  conditions:
  - lastTransitionTime: "2027-01-01T00:54:29Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  current: 8
  deliveredAt: "2027-01-01T00:54:29.394248Z"
  failed: 0
  role: registry
  sourceVersion: "250"
  wanted: 8
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  annotations:
    allotment.dev/remembered: substitute,tenants,token:PW
  creationTimestamp: "2027-01-01T00:54:56Z"
  generation: 2
  name: secret.session
  namespace: garden
  resourceVersion: "546"
  uid: c644c320-00ab-4eca-9bc0-4c7b21b4a132
status:
  audience:
    shares:
    - tenants: allotment.dev/tenant=busy
  conditions:
  - lastTransitionTime: "2027-01-01T00:54:56Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  current: 1
  deliveredAt: "2027-01-01T00:54:57.738698Z"
  failed: 0
  role: session
  sourceVersion: "538"
  wanted: 1
  workloads:
    current: 0
    failed: 0
    wanted: 1
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  annotations:
    allotment.dev/remembered: tenants
  creationTimestamp: "2027-01-01T00:54:49Z"
  generation: 2
  name: secret.slipped
  namespace: garden
  resourceVersion: "505"
  uid: 126f4c4c-1eab-4160-8d74-7fab2fd8993e
status:
  conditions:
  - lastTransitionTime: "2027-01-01T00:54:50Z"
    message: 'Secret "slipped" is held: it has lost the annotation allotment.dev/tenants;
      put that back, or run `kubectl annotate secret slipped -n garden ''allotment.dev/tenants=*''`
      to share it with all tenants'
    reason: InvalidSource
    status: "False"
    type: Ready
  current: 0
  failed: 0
  role: slipped
  sourceVersion: "493"
  wanted: 0
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  annotations:
    allotment.dev/remembered: keys.ca,rename.ca,tenants.ca
  creationTimestamp: "2027-01-01T00:54:29Z"
  generation: 2
  name: secret.tls
  namespace: garden
  resourceVersion: "328"
  uid: 0efaecc1-d363-4386-9d25-2c746f4017ef
status:
  audience:
    shares:
    - rename: ca
      suffix: ca
      tenants: '*'
  conditions:
  - lastTransitionTime: "2027-01-01T00:54:29Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  copyNames:
  - ca
  current: 3
  deliveredAt: "2027-01-01T00:54:29.427341Z"
  failed: 0
  role: tls
  sourceVersion: "257"
  wanted: 3
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  creationTimestamp: "2027-01-01T00:54:29Z"
  generation: 2
  name: serviceaccount.runner
  namespace: garden
  ownerReferences:
  - apiVersion: v1
    kind: ServiceAccount
    name: runner
    uid: ea4ea8e4-0076-47fb-b24d-1b934efcff3b
  resourceVersion: "330"
  uid: 75870ffc-78a2-4a6e-b54a-04002cbea31f
status:
  audience:
    shares:
    - {}
  conditions:
  - lastTransitionTime: "2027-01-01T00:54:29Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  current: 3
  failed: 0
  role: runner
  sourceVersion: "270"
  wanted: 3
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  annotations:
    allotment.dev/remembered: tenants
  creationTimestamp: "2027-01-01T00:54:32Z"
  generation: 2
  name: widget.base
  namespace: garden
  resourceVersion: "369"
  uid: c0181c3b-8018-4307-9024-ca2270e87452
status:
  audience:
    shares:
    - tenants: allotment.dev/tenant=abroad
  conditions:
  - lastTransitionTime: "2027-01-01T00:54:33Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  current: 2
  failed: 0
  role: widget
  sourceVersion: "335"
  wanted: 2
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  creationTimestamp: "2027-01-01T00:54:29Z"
  generation: 1
  name: secret.team
  namespace: tenant-acme
  ownerReferences:
  - apiVersion: v1
    kind: Secret
    name: team
    uid: f19f3103-8984-4a52-999e-36fbc60dff64
  resourceVersion: "319"
  uid: 68b53f80-8aa7-4053-893d-9f2efc3b3805
status:
  audience:
    shares:
    - {}
  conditions:
  - lastTransitionTime: "2027-01-01T00:54:29Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  current: 2
  deliveredAt: "2027-01-01T00:54:29.648543Z"
  failed: 0
  role: team
  sourceVersion: "298"
  wanted: 2
---
apiVersion: allotment.dev/v1alpha1
kind: MemberCluster
metadata:
  annotations:
    allotment.dev/cluster-uid: be8c2faf-5b0d-420e-b9a8-de6bbcfdef15
    allotment.dev/hub: 846ff51b-d031-4fad-a918-95edb383f7d8
  creationTimestamp: "2027-01-01T00:54:32Z"
  generation: 1
  name: eu
  resourceVersion: "352"
  uid: 271c4021-e62a-4ee2-8861-5494da014626
spec:
  kubeconfigSecretRef:
    name: eu-kubeconfig
status:
  conditions:
  - lastTransitionTime: "2027-01-01T00:54:32Z"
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
    allotment.dev/renewed-at: "2027-01-01T00:54:59Z"
  creationTimestamp: "2027-01-01T00:54:56Z"
  generation: 1
  name: renewed
  namespace: tenant-busy
  resourceVersion: "549"
  uid: 6ad5eda7-4b5c-4b3e-a8e4-91d0e3ac080e
spec:
  ttl: 99999h0m0s
status:
  conditions:
  - lastTransitionTime: "2027-01-01T00:54:56Z"
    message: The namespace and its copies are in place
    observedGeneration: 1
    reason: Synced
    status: "True"
    type: Ready
  expiresAt: "2038-05-29T15:54:59Z"
  namespace: tenant-busy--renewed
  observedGeneration: 1
  renewal:
    at: "2027-01-01T00:54:59Z"
    value: "2027-01-01T00:54:59Z"
---
apiVersion: allotment.dev/v1alpha1
kind: Subtenant
metadata:
  creationTimestamp: "2027-01-01T00:54:29Z"
  generation: 1
  name: api
  namespace: tenant-payments
  resourceVersion: "317"
  uid: 60b7b9b7-29d6-4903-bbd4-148c5558e297
status:
  conditions:
  - lastTransitionTime: "2027-01-01T00:54:29Z"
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
  creationTimestamp: "2027-01-01T00:54:42Z"
  generation: 2
  name: lapsed
  namespace: tenant-studio
  resourceVersion: "464"
  uid: faf806eb-b8f4-48f8-9b94-d21dfd535b96
spec:
  ttl: 1h0m0s
status:
  conditions:
  - lastTransitionTime: "2027-01-01T00:54:43Z"
    message: The tenant was not renewed in time; to make it again, run `allotment
      renew lapsed -n tenant-studio`
    observedGeneration: 2
    reason: Expired
    status: "False"
    type: Ready
  expiresAt: "2027-01-01T00:54:43Z"
  observedGeneration: 2
---
apiVersion: allotment.dev/v1alpha1
kind: Tenant
metadata:
  annotations:
    allotment.dev/members: eu
  creationTimestamp: "2027-01-01T00:54:32Z"
  finalizers:
  - allotment.dev/members
  generation: 1
  name: abroad
  resourceVersion: "354"
  uid: dd10a4d8-56d6-4d0d-8101-2075739110a6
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
  - lastTransitionTime: "2027-01-01T00:54:32Z"
    message: The namespace and its copies are in place
    observedGeneration: 1
    reason: Synced
    status: "True"
    type: Ready
  deletionPolicy: Delete
  namespace: tenant-abroad
  observedGeneration: 1
  remembered:
  - memberSelector
  - roles
---
apiVersion: allotment.dev/v1alpha1
kind: Tenant
metadata:
  creationTimestamp: "2027-01-01T00:54:29Z"
  generation: 1
  name: acme
  resourceVersion: "263"
  uid: eb3edba0-d496-440f-a1db-e0d6e8cd6285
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
  - lastTransitionTime: "2027-01-01T00:54:29Z"
    message: The namespace and its copies are in place
    observedGeneration: 1
    reason: Synced
    status: "True"
    type: Ready
  deletionPolicy: Delete
  namespace: tenant-acme
  observedGeneration: 1
  remembered:
  - namespaceMetadata
---
apiVersion: allotment.dev/v1alpha1
kind: Tenant
metadata:
  creationTimestamp: "2027-01-01T00:54:29Z"
  generation: 1
  name: archive
  resourceVersion: "264"
  uid: c31bf848-dfb0-4271-a387-296e8f137f13
spec:
  deletionPolicy: Retain
  roles: []
status:
  conditions:
  - lastTransitionTime: "2027-01-01T00:54:29Z"
    message: The namespace and its copies are in place
    observedGeneration: 1
    reason: Synced
    status: "True"
    type: Ready
  deletionPolicy: Retain
  namespace: tenant-archive
  observedGeneration: 1
  remembered:
  - deletionPolicy
  - roles
---
apiVersion: allotment.dev/v1alpha1
kind: Tenant
metadata:
  annotations:
    allotment.dev/epoch: "2"
  creationTimestamp: "2027-01-01T00:54:56Z"
  generation: 1
  name: busy
  resourceVersion: "527"
  uid: 35a11613-b32f-499f-b71f-103551729821
spec:
  maxSubtenants: 1
  roles:
  - session
status:
  conditions:
  - lastTransitionTime: "2027-01-01T00:54:56Z"
    message: The namespace and its copies are in place
    observedGeneration: 1
    reason: Synced
    status: "True"
    type: Ready
  deletionPolicy: Delete
  namespace: tenant-busy
  observedGeneration: 1
  remembered:
  - roles
---
apiVersion: allotment.dev/v1alpha1
kind: Tenant
metadata:
  annotations:
    allotment.dev/source-namespace-uid: 167718d0-36a0-40bd-84a3-d1e02753dabd
    allotment.dev/subtenant-created: "2027-01-01T00:54:56Z"
  creationTimestamp: "2027-01-01T00:54:56Z"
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
    uid: 35a11613-b32f-499f-b71f-103551729821
  resourceVersion: "539"
  uid: 1de5aaa9-2e8e-4bea-af0b-3c46273a60eb
spec:
  parent: busy
status:
  conditions:
  - lastTransitionTime: "2027-01-01T00:54:56Z"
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
  creationTimestamp: "2027-01-01T00:54:49Z"
  generation: 2
  name: careless
  resourceVersion: "495"
  uid: 9ac28c67-30e3-4c3f-a763-6e9239032fba
status:
  conditions:
  - lastTransitionTime: "2027-01-01T00:54:49Z"
    message: Tenant "careless" has lost spec.roles, so it is held with all below it;
      put that back, or run `kubectl annotate tenant careless --overwrite allotment.dev/unset=roles`
      to go on without
    observedGeneration: 2
    reason: FieldDropped
    status: "False"
    type: Ready
  deletionPolicy: Delete
  namespace: tenant-careless
  observedGeneration: 2
  remembered:
  - roles
---
apiVersion: allotment.dev/v1alpha1
kind: Tenant
metadata:
  creationTimestamp: "2027-01-01T00:54:56Z"
  generation: 2
  name: growing
  resourceVersion: "551"
  uid: ac8ec425-1b42-405e-906f-3f2ded0e4646
spec:
  quota:
    pods: "5"
  roles: []
status:
  conditions:
  - lastTransitionTime: "2027-01-01T00:54:56Z"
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
  remembered:
  - quota
  - roles
---
apiVersion: allotment.dev/v1alpha1
kind: Tenant
metadata:
  creationTimestamp: "2027-01-01T00:54:29Z"
  generation: 1
  name: legacy
  resourceVersion: "259"
  uid: 5bb5d94d-a9be-49cf-a545-fc24e1d3b02d
spec:
  namespace: old-home
  roles:
  - registry
status:
  conditions:
  - lastTransitionTime: "2027-01-01T00:54:29Z"
    message: The namespace and its copies are in place
    observedGeneration: 1
    reason: Synced
    status: "True"
    type: Ready
  deletionPolicy: Retain
  namespace: old-home
  observedGeneration: 1
  remembered:
  - roles
---
apiVersion: allotment.dev/v1alpha1
kind: Tenant
metadata:
  creationTimestamp: "2027-01-01T00:54:29Z"
  generation: 1
  name: payments
  resourceVersion: "261"
  uid: 18af6cff-3d73-494f-994f-8154b937217a
spec:
  maxSubtenants: 1
  parent: acme
status:
  conditions:
  - lastTransitionTime: "2027-01-01T00:54:29Z"
    message: The namespace and its copies are in place
    observedGeneration: 1
    reason: Synced
    status: "True"
    type: Ready
  deletionPolicy: Delete
  namespace: tenant-payments
  observedGeneration: 1
  remembered:
  - parent
---
apiVersion: allotment.dev/v1alpha1
kind: Tenant
metadata:
  annotations:
    allotment.dev/source-namespace-uid: 134cfc4a-a3db-4651-94e8-3a0bc89afeed
    allotment.dev/subtenant-created: "2027-01-01T00:54:29Z"
  creationTimestamp: "2027-01-01T00:54:29Z"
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
    uid: 18af6cff-3d73-494f-994f-8154b937217a
  resourceVersion: "316"
  uid: d3ffc0f2-2973-4988-8a80-18a1080d5f05
spec:
  parent: payments
status:
  conditions:
  - lastTransitionTime: "2027-01-01T00:54:29Z"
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
  creationTimestamp: "2027-01-01T00:54:36Z"
  generation: 1
  name: production
  resourceVersion: "386"
  uid: 6cf77099-1f91-45d2-bb86-0055188d96df
spec:
  protected: true
  roles:
  - payroll
  - lost
status:
  conditions:
  - lastTransitionTime: "2027-01-01T00:54:36Z"
    message: The namespace and its copies are in place
    observedGeneration: 1
    reason: Synced
    status: "True"
    type: Ready
  deletionPolicy: Retain
  namespace: tenant-production
  observedGeneration: 1
  protected: true
  remembered:
  - roles
---
apiVersion: allotment.dev/v1alpha1
kind: Tenant
metadata:
  annotations:
    allotment.dev/members: eu
  creationTimestamp: "2027-01-01T00:54:42Z"
  finalizers:
  - allotment.dev/members
  generation: 1
  name: remote
  resourceVersion: "436"
  uid: 450f527c-7e09-4465-8319-5c307736a4e0
spec:
  memberSelector: {}
  membersOnly: true
  roles:
  - registry
status:
  conditions:
  - lastTransitionTime: "2027-01-01T00:54:42Z"
    message: The namespace and its copies are in place
    observedGeneration: 1
    reason: Synced
    status: "True"
    type: Ready
  deletionPolicy: Delete
  namespace: tenant-remote
  observedGeneration: 1
  remembered:
  - memberSelector
  - membersOnly
  - roles
---
apiVersion: allotment.dev/v1alpha1
kind: Tenant
metadata:
  creationTimestamp: "2027-01-01T00:54:38Z"
  generation: 1
  labels:
    stage: late
  name: shop
  resourceVersion: "413"
  uid: 0faed3be-8c29-438d-a157-fcee25c006db
spec:
  roles:
  - login
status:
  conditions:
  - lastTransitionTime: "2027-01-01T00:54:38Z"
    message: The namespace and its copies are in place
    observedGeneration: 1
    reason: Synced
    status: "True"
    type: Ready
  deletionPolicy: Delete
  namespace: tenant-shop
  observedGeneration: 1
  remembered:
  - roles
---
apiVersion: allotment.dev/v1alpha1
kind: Tenant
metadata:
  creationTimestamp: "2027-01-01T00:54:42Z"
  generation: 1
  name: studio
  resourceVersion: "445"
  uid: 501ec582-db48-4bf8-9870-bf156dd657be
spec:
  maxSubtenants: 1
  quota:
    requests.cpu: "10"
  roles: []
status:
  conditions:
  - lastTransitionTime: "2027-01-01T00:54:42Z"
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
  remembered:
  - quota
  - roles
---
apiVersion: allotment.dev/v1alpha1
kind: Tenant
metadata:
  creationTimestamp: "2027-01-01T00:54:36Z"
  generation: 1
  name: till
  resourceVersion: "390"
  uid: 29ee61d0-144b-40ec-91c3-8e1c0bf957a3
spec:
  parent: production
status:
  conditions:
  - lastTransitionTime: "2027-01-01T00:54:36Z"
    message: The namespace and its copies are in place
    observedGeneration: 1
    reason: Synced
    status: "True"
    type: Ready
  deletionPolicy: Retain
  namespace: tenant-till
  observedGeneration: 1
  protected: true
  remembered:
  - parent
---
apiVersion: allotment.dev/v1alpha1
kind: Tenant
metadata:
  creationTimestamp: "2027-01-01T00:54:38Z"
  generation: 1
  labels:
    stage: early
  name: trial
  resourceVersion: "412"
  uid: ece0f1b4-f382-409c-af55-40b4cfd9b4b2
spec:
  roles:
  - login
status:
  conditions:
  - lastTransitionTime: "2027-01-01T00:54:38Z"
    message: The namespace and its copies are in place
    observedGeneration: 1
    reason: Synced
    status: "True"
    type: Ready
  deletionPolicy: Delete
  namespace: tenant-trial
  observedGeneration: 1
  remembered:
  - roles
---
apiVersion: allotment.dev/v1alpha1
kind: VaultSecret
metadata:
  creationTimestamp: "2027-01-01T00:54:32Z"
  generation: 1
  name: db
  namespace: garden
  resourceVersion: "350"
  uid: 439fca79-ffe7-409b-b49b-997414fca763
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
  - lastTransitionTime: "2027-01-01T00:54:32Z"
    message: Secret "db" is up to date
    observedGeneration: 1
    reason: Synced
    status: "True"
    type: Ready
  engine: database
  leaseExpiresAt: "2126-12-08T00:54:32Z"
  observedGeneration: 1
---
apiVersion: example.com/v1
kind: Widget
metadata:
  annotations:
    allotment.dev/tenants: allotment.dev/tenant=abroad
  creationTimestamp: "2027-01-01T00:54:32Z"
  generation: 1
  labels:
    allotment.dev/role: widget
  name: base
  namespace: garden
  resourceVersion: "335"
  uid: 0621e730-453b-4d3a-b166-7dc4b9c3e89e
spec:
  size: 1
---
apiVersion: example.com/v1
kind: Widget
metadata:
  annotations:
    allotment.dev/change: updated
    allotment.dev/changed-at: "2027-01-01T00:54:33.437Z"
    allotment.dev/filled-in: '[["spec","address"]]'
    allotment.dev/id: tenant-abroad/base
    allotment.dev/kind: widgets.example.com
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/base
    allotment.dev/source-namespace-uid: d833b1ae-07ae-4642-b415-ced3550decf0
  creationTimestamp: "2027-01-01T00:54:32Z"
  generation: 16
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: widget
  name: base
  namespace: tenant-abroad
  resourceVersion: "373"
  uid: ca91edfc-f938-4a2f-b930-04c27c804255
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
  creationTimestamp: "2027-01-01T00:54:56Z"
  labels:
    allotment.dev/quota: "true"
  name: allotment
  namespace: tenant-growing
  resourceVersion: "552"
  uid: 0764ea74-6f68-4be2-a000-0873fea1fbd1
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
  creationTimestamp: "2027-01-01T00:54:42Z"
  labels:
    allotment.dev/quota: "true"
  name: allotment
  namespace: tenant-retired
  resourceVersion: "444"
  uid: 125eb96d-23e2-4ad4-b976-fe99fccbd74d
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
  creationTimestamp: "2027-01-01T00:54:42Z"
  labels:
    allotment.dev/quota: "true"
  name: allotment
  namespace: tenant-studio
  resourceVersion: "443"
  uid: 2411c9b4-c4fa-4e09-9696-efe699002946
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
  creationTimestamp: "2027-01-01T00:54:56Z"
  generation: 2
  labels:
    allotment.dev/on-rotation: restart
  name: api
  namespace: tenant-busy
  resourceVersion: "547"
  uid: 9809a9a2-df24-4f58-b47f-898ef5ecd3b3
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
        allotment.dev/restarted-for: "2027-01-01T00:54:56.804Z"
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
  creationTimestamp: "2027-01-01T00:54:18Z"
  labels:
    kubernetes.io/metadata.name: kube-system
  name: kube-system
  resourceVersion: "3"
  uid: 846ff51b-d031-4fad-a918-95edb383f7d8
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
