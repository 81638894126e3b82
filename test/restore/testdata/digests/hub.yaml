# What one version of Allotment left in a cluster. Every later version must take it over: never edit this file.
---
apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: "2027-01-02T07:42:39Z"
  labels:
    kubernetes.io/metadata.name: garden
  name: garden
  resourceVersion: "232"
  uid: 0a2b2f2a-5909-4dc6-b141-4e50db8f97bd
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
    allotment.dev/tenant-uid: c15e68fa-10d0-4f85-91bd-5e098c76a6e3
  creationTimestamp: "2027-01-02T07:42:48Z"
  labels:
    allotment.dev/tenant: legacy
    kubernetes.io/metadata.name: old-home
    legacy.tree.allotment.dev/depth: "0"
  name: old-home
  resourceVersion: "251"
  uid: 8367c8e5-a427-41cf-ae21-6287a9347b2f
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
---
apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: "2027-01-02T07:43:20Z"
  labels:
    kubernetes.io/metadata.name: own-apps
  name: own-apps
  resourceVersion: "543"
  uid: 9d14c004-762e-4c4d-8ea4-9659942170c1
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
---
apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: "2027-01-02T07:42:48Z"
  labels:
    kubernetes.io/metadata.name: plain
  name: plain
  resourceVersion: "240"
  uid: 83d969f9-a3e0-41ef-a804-6da6ed4be8a8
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
    allotment.dev/tenant-uid: 3412d679-6607-4f3b-b50e-5891250961d0
  creationTimestamp: "2027-01-02T07:42:51Z"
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
    uid: 3412d679-6607-4f3b-b50e-5891250961d0
  resourceVersion: "338"
  uid: 57c7188e-96f1-4f67-880f-9f81f9ba97e2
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
    allotment.dev/tenant-uid: 6c043850-78f4-4e71-93b1-0611a4c8ac26
    contact: ops
  creationTimestamp: "2027-01-02T07:42:48Z"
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
    uid: 6c043850-78f4-4e71-93b1-0611a4c8ac26
  resourceVersion: "247"
  uid: d131c92c-a16e-4190-8d51-141bbea48a1b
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
    allotment.dev/tenant-uid: eb2106ba-cc96-4663-a929-df25d967f349
  creationTimestamp: "2027-01-02T07:42:48Z"
  labels:
    allotment.dev/tenant: archive
    archive.tree.allotment.dev/depth: "0"
    kubernetes.io/metadata.name: tenant-archive
  name: tenant-archive
  resourceVersion: "256"
  uid: 787e1742-35bb-43eb-9461-5562471ac917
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
    allotment.dev/tenant-uid: a0178bc0-e586-4e7d-bdb2-f3f5f2e57b04
  creationTimestamp: "2027-01-02T07:43:18Z"
  labels:
    allotment.dev/tenant: before
    before.tree.allotment.dev/depth: "0"
    kubernetes.io/metadata.name: tenant-before
  name: tenant-before
  resourceVersion: "538"
  uid: b9053f9f-6ab7-41d4-96a4-c1514ada881d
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
    allotment.dev/tenant-uid: 19d5f9dd-639e-4e1a-9269-0cf6a961c2d0
  creationTimestamp: "2027-01-02T07:43:22Z"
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
    uid: 19d5f9dd-639e-4e1a-9269-0cf6a961c2d0
  resourceVersion: "552"
  uid: ccc6af61-1c80-40df-aefc-5b9a2153f421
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
    allotment.dev/tenant-uid: 5dbb4b0e-987d-4f21-8dc3-4738975ed9c1
  creationTimestamp: "2027-01-02T07:43:22Z"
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
    uid: 5dbb4b0e-987d-4f21-8dc3-4738975ed9c1
  resourceVersion: "572"
  uid: 7189a390-1824-446f-9226-fa6dfb8d4544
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
    allotment.dev/tenant-uid: 8d1a702a-3d3d-48f9-8922-be79de3bbbd7
  creationTimestamp: "2027-01-02T07:43:10Z"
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
    uid: 8d1a702a-3d3d-48f9-8922-be79de3bbbd7
  resourceVersion: "481"
  uid: a7e1ba8a-d296-4602-b66e-c394e3ae74a0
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
    allotment.dev/tenant-uid: 7b61d43d-6d4c-4322-b5f9-38191032b0ec
  creationTimestamp: "2027-01-02T07:43:22Z"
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
    uid: 7b61d43d-6d4c-4322-b5f9-38191032b0ec
  resourceVersion: "551"
  uid: 9ea98f1a-ff1f-4c50-ac9c-ca8f57632fa7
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
    allotment.dev/tenant-uid: 4ce9574e-b418-4209-8d9d-212ecbd38677
    contact: ops
  creationTimestamp: "2027-01-02T07:42:48Z"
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
    uid: 4ce9574e-b418-4209-8d9d-212ecbd38677
  resourceVersion: "248"
  uid: a3f5064b-66c4-440a-8fd3-089a99e9e3aa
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
    allotment.dev/tenant-uid: df435339-2900-4922-9f9e-f15175b1dcc1
    contact: ops
  creationTimestamp: "2027-01-02T07:42:49Z"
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
    uid: df435339-2900-4922-9f9e-f15175b1dcc1
  resourceVersion: "299"
  uid: 96860a9a-a8a5-4c43-bd24-c0a22b0b71b1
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
    allotment.dev/tenant-uid: 70b59794-276e-41ee-aaa9-dda38515a06c
  creationTimestamp: "2027-01-02T07:42:55Z"
  labels:
    allotment.dev/protected: "true"
    allotment.dev/tenant: production
    kubernetes.io/metadata.name: tenant-production
    production.tree.allotment.dev/depth: "0"
  name: tenant-production
  resourceVersion: "379"
  uid: 355635a2-a011-4d98-8a9c-962f61147bc8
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
    allotment.dev/tenant-uid: 05e4c932-b417-49d4-a702-eab56f4ba675
  creationTimestamp: "2027-01-02T07:43:02Z"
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
    uid: 05e4c932-b417-49d4-a702-eab56f4ba675
  resourceVersion: "438"
  uid: d80161d8-ac51-407e-bf71-a51cf5d865ee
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
    allotment.dev/tenant-uid: b3ae7753-a8d4-4e02-b517-d0d6abaadeec
  creationTimestamp: "2027-01-02T07:43:02Z"
  labels:
    allotment.dev/tenant: retired
    kubernetes.io/metadata.name: tenant-retired
    retired.tree.allotment.dev/depth: "0"
    studio.tree.allotment.dev/depth: "1"
  name: tenant-retired
  resourceVersion: "431"
  uid: 5b3ad298-6991-42b1-a638-a45c00506fd7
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
    allotment.dev/tenant-uid: 95610745-505d-48e6-b2a8-76ffe50d435c
  creationTimestamp: "2027-01-02T07:42:58Z"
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
    uid: 95610745-505d-48e6-b2a8-76ffe50d435c
  resourceVersion: "402"
  uid: 3c5c2a65-8105-4159-a3a9-53601bf5c8a2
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
    allotment.dev/tenant-uid: 3566d5d0-0a5b-49e0-91bb-41437cfb7359
  creationTimestamp: "2027-01-02T07:43:18Z"
  labels:
    allotment.dev/tenant: squad-dev
    division.tree.allotment.dev/depth: "2"
    kubernetes.io/metadata.name: tenant-squad-dev
    squad-dev.tree.allotment.dev/depth: "0"
    squad.tree.allotment.dev/depth: "1"
  name: tenant-squad-dev
  ownerReferences:
  - apiVersion: allotment.dev/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: Tenant
    name: squad-dev
    uid: 3566d5d0-0a5b-49e0-91bb-41437cfb7359
  resourceVersion: "520"
  uid: b5e57d5a-0125-410e-a854-061bc29930f2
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
    allotment.dev/tenant-uid: 0f39ae07-c955-4361-a5f4-8e28a4ddd66f
  creationTimestamp: "2027-01-02T07:43:02Z"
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
    uid: 0f39ae07-c955-4361-a5f4-8e28a4ddd66f
  resourceVersion: "428"
  uid: e0f8ae91-2e8c-44ac-9ea7-cd7ad1f482b8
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
    allotment.dev/tenant-uid: 466880d1-e86a-4ef4-9f73-f4ae86ca70ed
  creationTimestamp: "2027-01-02T07:42:55Z"
  labels:
    allotment.dev/protected: "true"
    allotment.dev/tenant: till
    kubernetes.io/metadata.name: tenant-till
    production.tree.allotment.dev/depth: "1"
    till.tree.allotment.dev/depth: "0"
  name: tenant-till
  resourceVersion: "381"
  uid: f014a297-7d8d-4206-90bf-35352d551ba3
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
    allotment.dev/tenant-uid: 147e5a52-5fb0-408d-8598-9474f3631f26
  creationTimestamp: "2027-01-02T07:42:58Z"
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
    uid: 147e5a52-5fb0-408d-8598-9474f3631f26
  resourceVersion: "403"
  uid: 9168fd1e-c5b2-4ee4-9a8f-783eeec9497e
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
  creationTimestamp: "2027-01-02T07:42:48Z"
  labels:
    allotment.dev/role: runner
  name: runner
  namespace: garden
  resourceVersion: "271"
  uid: 55ee1ace-78e5-4180-86b3-57630614319e
---
apiVersion: v1
imagePullSecrets:
- name: registry
kind: ServiceAccount
metadata:
  annotations:
    allotment.dev/added-pull-secrets: registry
  creationTimestamp: "2027-01-02T07:42:49Z"
  name: builder
  namespace: tenant-acme
  resourceVersion: "300"
  uid: 473fccad-90aa-4167-bfd1-4bfdc32ff896
---
apiVersion: v1
imagePullSecrets:
- name: registry
kind: ServiceAccount
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T07:42:49.022Z"
    allotment.dev/id: tenant-acme/runner
    allotment.dev/kind: serviceaccounts
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/set-pull-secrets: registry
    allotment.dev/source: garden/runner
    allotment.dev/source-namespace-uid: 0a2b2f2a-5909-4dc6-b141-4e50db8f97bd
  creationTimestamp: "2027-01-02T07:42:49Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: runner
  name: runner
  namespace: tenant-acme
  resourceVersion: "283"
  uid: 07e96745-1a1f-45aa-a45e-f7d6f1d311ff
---
apiVersion: v1
imagePullSecrets:
- name: registry
kind: ServiceAccount
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T07:42:49.142Z"
    allotment.dev/id: tenant-payments--api/runner
    allotment.dev/kind: serviceaccounts
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/set-pull-secrets: registry
    allotment.dev/source: garden/runner
    allotment.dev/source-namespace-uid: 0a2b2f2a-5909-4dc6-b141-4e50db8f97bd
  creationTimestamp: "2027-01-02T07:42:49Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: runner
  name: runner
  namespace: tenant-payments--api
  resourceVersion: "303"
  uid: 56d4c112-059a-4ae1-a70e-69cbd42b20c1
---
apiVersion: v1
imagePullSecrets:
- name: registry
kind: ServiceAccount
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T07:42:49.022Z"
    allotment.dev/id: tenant-payments/runner
    allotment.dev/kind: serviceaccounts
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/set-pull-secrets: registry
    allotment.dev/source: garden/runner
    allotment.dev/source-namespace-uid: 0a2b2f2a-5909-4dc6-b141-4e50db8f97bd
  creationTimestamp: "2027-01-02T07:42:49Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: runner
  name: runner
  namespace: tenant-payments
  resourceVersion: "281"
  uid: cdd27362-e4a1-452b-82d0-d84837919a0f
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  annotations:
    allotment.dev/id: tenant-abroad/allotment:abroad:view
    allotment.dev/kind: rolebindings.rbac.authorization.k8s.io
  creationTimestamp: "2027-01-02T07:42:51Z"
  labels:
    allotment.dev/access: abroad
    allotment.dev/copy: "true"
  name: allotment:abroad:view
  namespace: tenant-abroad
  resourceVersion: "345"
  uid: 7bb1d163-6b89-43dd-bb97-bc8a96b4b0c3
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
  creationTimestamp: "2027-01-02T07:42:48Z"
  labels:
    allotment.dev/access: acme
    allotment.dev/copy: "true"
  name: allotment:acme:view
  namespace: tenant-acme
  resourceVersion: "255"
  uid: 1705bc89-ff62-437f-bf8c-c0906575df92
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
  creationTimestamp: "2027-01-02T07:42:49Z"
  labels:
    allotment.dev/access: acme
    allotment.dev/copy: "true"
  name: allotment:acme:view
  namespace: tenant-payments--api
  resourceVersion: "309"
  uid: 27bfa471-7676-48c9-9f05-f80b0d542cd0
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
  creationTimestamp: "2027-01-02T07:42:48Z"
  labels:
    allotment.dev/access: acme
    allotment.dev/copy: "true"
  name: allotment:acme:view
  namespace: tenant-payments
  resourceVersion: "262"
  uid: e6908b86-ced5-435c-b2b2-ec28f40d6ca6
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
  creationTimestamp: "2027-01-02T07:42:58Z"
  labels:
    allotment.dev/record: history
  name: allotment-epochs
  namespace: garden
  resourceVersion: "558"
  uid: 161fe934-7d20-452e-91c5-87c5f2aff94a
stringData:
  epochs.json: '{"garden":"0a2b2f2a-5909-4dc6-b141-4e50db8f97bd","tenants":{"busy":{"holder":"19d5f9dd","epoch":"2"},"former":{"holder":"1e270aaa","gone":true},"shop":{"holder":"95610745"},"trial":{"holder":"147e5a52"}}}'
type: allotment.dev/history
---
apiVersion: v1
kind: Secret
metadata:
  creationTimestamp: "2027-01-02T07:42:48Z"
  labels:
    allotment.dev/record: history
  name: allotment-history
  namespace: garden
  resourceVersion: "347"
  uid: b3a62138-3f9f-494a-8b76-42e2e44aeaf8
stringData:
  history.json: '{"names":[{"kind":"secrets","source":"garden/kept","name":"kept","retained":true},{"kind":"secrets","source":"garden/tls","name":"ca"},{"kind":"secrets","source":"garden/released","name":"released","retained":true}],"members":[{"name":"eu","uid":"822e8ad1-6280-4d27-9fe1-e4573cab8ff2","cluster":"070fc14c-af37-4c2e-b108-e56bc21120e8"}]}'
type: allotment.dev/history
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/substitute: PW=generated:badge
    allotment.dev/tenants: badge
  creationTimestamp: "2027-01-02T07:43:10Z"
  labels:
    allotment.dev/role: badge
  name: badge
  namespace: garden
  resourceVersion: "477"
  uid: 20a33e54-b2d2-43b8-a640-17de722f5c29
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
  creationTimestamp: "2027-01-02T07:42:51Z"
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
    uid: 70d928c9-c63a-490f-8f35-7db45c39d755
  resourceVersion: "350"
  uid: 34a55e64-fff1-420a-8999-3b0b1e8aa6de
stringData:
  username: user-1
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    vault.allotment.dev/id: garden/db.vault-lease
  creationTimestamp: "2027-01-02T07:42:51Z"
  labels:
    vault.allotment.dev/managed: "true"
  name: db.vault-lease
  namespace: garden
  resourceVersion: "349"
  uid: 948e8c7d-cd86-43c6-9f2f-c29703b59704
stringData:
  leases.json: '{"current":{"lease":{"endpoint":{"address":"http://vault.invalid"},"id":"database/creds/app/1","term":{"seconds":3153600000,"expires":"2126-12-09T07:42:51.941562941Z"},"token":{"value":"stand-in","term":{"seconds":3153600000,"expires":"2126-12-09T07:42:51.937541459Z"}}},"origin":{"address":"http://vault.invalid","identity":"token
    vault-token token","path":"database/creds/app"},"engine":"database","data":{"username":"dXNlci0x"}}}'
type: vault.allotment.dev/leases
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/paused: "true"
  creationTimestamp: "2027-01-02T07:42:48Z"
  labels:
    allotment.dev/role: frozen
  name: frozen
  namespace: garden
  resourceVersion: "322"
  uid: 37c9d336-9931-4205-af82-be114101bcec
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
  creationTimestamp: "2027-01-02T07:42:48Z"
  labels:
    allotment.dev/role: kept
  name: kept
  namespace: garden
  resourceVersion: "261"
  uid: 91ad04c7-e0d7-41ce-a875-e6be00ec2d76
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
  creationTimestamp: "2027-01-02T07:42:57Z"
  labels:
    allotment.dev/role: login
  name: login
  namespace: garden
  resourceVersion: "421"
  uid: 7f888c1e-bf61-4e13-a482-6f3ff825c54e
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
  creationTimestamp: "2027-01-02T07:42:55Z"
  labels:
    allotment.dev/role: payroll
  name: payroll
  namespace: garden
  resourceVersion: "383"
  uid: 86be42da-ac69-47bd-b77f-10fa2685f8ef
stringData:
  token: confidential-J4VVOXSBTHAVP652R2WCO7JTUY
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
  creationTimestamp: "2027-01-02T07:42:48Z"
  labels:
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: garden
  resourceVersion: "253"
  uid: 5b51350f-03a2-4afd-8a24-9ea052af0c31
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
  creationTimestamp: "2027-01-02T07:42:48Z"
  name: released
  namespace: garden
  resourceVersion: "321"
  uid: 7e0a9929-4272-491e-9baa-1336ab2ddd1f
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
  creationTimestamp: "2027-01-02T07:42:58Z"
  labels:
    allotment.dev/record: rotation
  name: rotation.secrets.login
  namespace: garden
  resourceVersion: "424"
  uid: 74b4113c-69db-43e4-bc8e-0e39a2810820
stringData:
  checksum: 43fc1a7b0dbebbb00208a2ad2fe394eadcc1e1ac1598dd73ee2db178dc24c85e
  stable.json: '{"type":"allotment.dev/seeded","binary":{"host":"Zmlyc3Q=","password":"UFc=","seed":"MDEyMzQ1Njc4OWFiY2RlZjAxMjM0NTY3ODlhYmNkZWY="}}'
  state.json: '{"stable":{"digest":"2521d51645cc2c14badbb74a34674c43607579347cb338c3356f5d42da2e6b93","shapes":{"":{"name":"login","substitute":"PW=generated:db"}}},"revision":"421","startedAt":"2027-01-02T07:43:00.789585064Z","trial":{"content":{"digest":"c718bb3341ac2c58acaf331163cb92ffe783e8abab4e6d20a28f19ee7c3ad954","shapes":{"":{"name":"login","substitute":"PW=generated:db"}}},"order":"[\"stage=early\"]","open":1,"openedAt":"2027-01-02T07:43:00.789585064Z","lastWave":2,"replaces":true,"wellSince":"2027-01-02T07:43:00.891474009Z"}}'
type: allotment.dev/rotation
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/substitute: PW=generated:db
    allotment.dev/tenants: allotment.dev/tenant=busy
  creationTimestamp: "2027-01-02T07:43:22Z"
  labels:
    allotment.dev/role: session
  name: session
  namespace: garden
  resourceVersion: "579"
  uid: 695126a1-4eb1-4a1d-89d2-4af278103911
stringData:
  host: second
  password: PW
  seed: 0123456789abcdef0123456789abcdef
type: allotment.dev/seeded
---
apiVersion: v1
kind: Secret
metadata:
  creationTimestamp: "2027-01-02T07:43:10Z"
  labels:
    allotment.dev/role: slipped
  name: slipped
  namespace: garden
  resourceVersion: "497"
  uid: ee0875c9-0e72-4428-876b-9c5878134901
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
  creationTimestamp: "2027-01-02T07:42:48Z"
  labels:
    allotment.dev/role: tls
  name: tls
  namespace: garden
  resourceVersion: "259"
  uid: 601a2600-6a61-4099-ab91-04b1a7e9f383
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  creationTimestamp: "2027-01-02T07:42:51Z"
  name: vault-token
  namespace: garden
  resourceVersion: "337"
  uid: d9fbe5c3-9a8d-471b-bb75-7d6a4844678d
stringData:
  token: stand-in
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T07:42:48.914Z"
    allotment.dev/id: old-home/registry
    allotment.dev/kind: secrets
    allotment.dev/pulled-by: builder
    allotment.dev/set-annotations: note
    allotment.dev/set-labels: allotment.dev/role,colour
    allotment.dev/source: garden/registry
    allotment.dev/source-namespace-uid: 0a2b2f2a-5909-4dc6-b141-4e50db8f97bd
    note: passed-on
  creationTimestamp: "2027-01-02T07:42:48Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: old-home
  resourceVersion: "268"
  uid: 43da222d-5a29-40b0-bbd9-b0a7fec6bf6a
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  creationTimestamp: "2027-01-02T07:43:20Z"
  labels:
    allotment.dev/record: digests
  name: allotment-digests
  namespace: own-apps
  resourceVersion: "547"
  uid: cd9b365d-f5ce-48cf-bfce-0ed2613e6754
stringData:
  digests.json: '{"salt":"IWF3CWW7W7UM22W7OT6RH6IM2F","objects":{"secrets/own":{"keys":[{"name":"password","digest":"88JAAG0hfrXOXIU6","at":1798875800000},{"name":"user","digest":"+houZQQnUHbQMg2Q","at":1798875800000}],"others":{"at":1798875800000}}}}'
type: allotment.dev/digests
---
apiVersion: v1
kind: Secret
metadata:
  creationTimestamp: "2027-01-02T07:43:20Z"
  name: own
  namespace: own-apps
  resourceVersion: "545"
  uid: 9e1bc6e0-f25e-471e-aee1-17e6447a1b75
stringData:
  password: first
  user: shop
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T07:42:48.914Z"
    allotment.dev/id: plain/registry
    allotment.dev/kind: secrets
    allotment.dev/pulled-by: builder
    allotment.dev/set-annotations: note
    allotment.dev/set-labels: allotment.dev/role,colour
    allotment.dev/source: garden/registry
    allotment.dev/source-namespace-uid: 0a2b2f2a-5909-4dc6-b141-4e50db8f97bd
    note: passed-on
  creationTimestamp: "2027-01-02T07:42:48Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: plain
  resourceVersion: "267"
  uid: 179ff9ac-b1ff-4522-9da5-e69250aaf197
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T07:42:52.073Z"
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
  resourceVersion: "352"
  uid: 97183387-6ebe-4ff0-957a-233f1d4d0e0a
stringData:
  username: user-1
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T07:42:51.836Z"
    allotment.dev/id: tenant-abroad/registry
    allotment.dev/kind: secrets
    allotment.dev/pulled-by: builder
    allotment.dev/set-annotations: note
    allotment.dev/set-labels: allotment.dev/role,colour
    allotment.dev/source: garden/registry
    allotment.dev/source-namespace-uid: 0a2b2f2a-5909-4dc6-b141-4e50db8f97bd
    note: passed-on
  creationTimestamp: "2027-01-02T07:42:51Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: tenant-abroad
  resourceVersion: "341"
  uid: 80051e48-05c1-434f-bec7-d36a46fd56fe
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T07:42:49.065Z"
    allotment.dev/id: tenant-acme/ca
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/tls
    allotment.dev/source-namespace-uid: 0a2b2f2a-5909-4dc6-b141-4e50db8f97bd
  creationTimestamp: "2027-01-02T07:42:49Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: tls
  name: ca
  namespace: tenant-acme
  resourceVersion: "287"
  uid: e83cd318-cbc4-4b7c-bd53-113ace8f4278
stringData:
  ca: public
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  creationTimestamp: "2027-01-02T07:42:49Z"
  name: foreign
  namespace: tenant-acme
  resourceVersion: "301"
  uid: 701eb23b-fb5b-4208-9ef2-4ddb11b5ded9
stringData:
  token: theirs
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T07:42:49.054Z"
    allotment.dev/id: tenant-acme/frozen
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/frozen
    allotment.dev/source-namespace-uid: 0a2b2f2a-5909-4dc6-b141-4e50db8f97bd
  creationTimestamp: "2027-01-02T07:42:49Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: frozen
  name: frozen
  namespace: tenant-acme
  resourceVersion: "285"
  uid: 7a8aa005-61e4-4782-b0f6-ff16d6df8915
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T07:42:49.003Z"
    allotment.dev/copy-policy: retain
    allotment.dev/id: tenant-acme/kept
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/kept
    allotment.dev/source-namespace-uid: 0a2b2f2a-5909-4dc6-b141-4e50db8f97bd
  creationTimestamp: "2027-01-02T07:42:49Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: kept
  name: kept
  namespace: tenant-acme
  resourceVersion: "280"
  uid: 9463009f-4706-45ca-a252-56c8bd501bf2
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T07:42:48.915Z"
    allotment.dev/id: tenant-acme/registry
    allotment.dev/kind: secrets
    allotment.dev/pulled-by: builder
    allotment.dev/set-annotations: note
    allotment.dev/set-labels: allotment.dev/role,colour
    allotment.dev/source: garden/registry
    allotment.dev/source-namespace-uid: 0a2b2f2a-5909-4dc6-b141-4e50db8f97bd
    note: passed-on
  creationTimestamp: "2027-01-02T07:42:48Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: tenant-acme
  resourceVersion: "270"
  uid: 7f793390-c960-4b57-bfbc-c82d2a723e3b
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
  creationTimestamp: "2027-01-02T07:42:49Z"
  name: released
  namespace: tenant-acme
  resourceVersion: "323"
  uid: 0f5e76c4-5593-4c6a-9e64-fbe36bcc1a14
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  creationTimestamp: "2027-01-02T07:42:49Z"
  labels:
    allotment.dev/role: team
  name: team
  namespace: tenant-acme
  resourceVersion: "294"
  uid: ed3f170e-1ef5-4424-8a14-09acea20fd34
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
    allotment.dev/changed-at: "2027-01-02T07:43:22.874Z"
    allotment.dev/id: tenant-busy/session
    allotment.dev/keys-changed-at: '*=2027-01-02T07:43:22.369Z,host=2027-01-02T07:43:22.874Z'
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/session
    allotment.dev/source-namespace-uid: 0a2b2f2a-5909-4dc6-b141-4e50db8f97bd
  creationTimestamp: "2027-01-02T07:43:22Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: session
  name: session
  namespace: tenant-busy
  resourceVersion: "580"
  uid: f16530ea-e531-4279-80ec-cf899cd0d03c
stringData:
  host: second
  password: annh1v985Vo0BIJxg4TMTeavQSAHL1IH
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T07:42:49.142Z"
    allotment.dev/id: tenant-payments--api/ca
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/tls
    allotment.dev/source-namespace-uid: 0a2b2f2a-5909-4dc6-b141-4e50db8f97bd
  creationTimestamp: "2027-01-02T07:42:49Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: tls
  name: ca
  namespace: tenant-payments--api
  resourceVersion: "305"
  uid: 08fa1397-c696-4e11-9a15-b868f3912d9f
stringData:
  ca: public
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T07:42:49.142Z"
    allotment.dev/id: tenant-payments--api/frozen
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/frozen
    allotment.dev/source-namespace-uid: 0a2b2f2a-5909-4dc6-b141-4e50db8f97bd
  creationTimestamp: "2027-01-02T07:42:49Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: frozen
  name: frozen
  namespace: tenant-payments--api
  resourceVersion: "312"
  uid: f314e6c1-ab23-414e-8af2-bd927f3c2ecf
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T07:42:49.142Z"
    allotment.dev/copy-policy: retain
    allotment.dev/id: tenant-payments--api/kept
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/kept
    allotment.dev/source-namespace-uid: 0a2b2f2a-5909-4dc6-b141-4e50db8f97bd
  creationTimestamp: "2027-01-02T07:42:49Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: kept
  name: kept
  namespace: tenant-payments--api
  resourceVersion: "306"
  uid: 92dbbd9c-0c89-4f37-9a11-a6263f8b79bf
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T07:42:49.144Z"
    allotment.dev/id: tenant-payments--api/registry
    allotment.dev/kind: secrets
    allotment.dev/pulled-by: builder
    allotment.dev/set-annotations: note
    allotment.dev/set-labels: allotment.dev/role,colour
    allotment.dev/source: garden/registry
    allotment.dev/source-namespace-uid: 0a2b2f2a-5909-4dc6-b141-4e50db8f97bd
    note: passed-on
  creationTimestamp: "2027-01-02T07:42:49Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: tenant-payments--api
  resourceVersion: "307"
  uid: c2efd738-ae15-4d6a-a340-f7555ade8b4a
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
  creationTimestamp: "2027-01-02T07:42:49Z"
  name: released
  namespace: tenant-payments--api
  resourceVersion: "325"
  uid: abdbec97-3b8d-4d14-add7-3940ca2748ef
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T07:42:49.190Z"
    allotment.dev/id: tenant-payments--api/team
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: tenant-acme/team
    allotment.dev/source-namespace-uid: d131c92c-a16e-4190-8d51-141bbea48a1b
    allotment.dev/source-tenant: acme
  creationTimestamp: "2027-01-02T07:42:49Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: team
  name: team
  namespace: tenant-payments--api
  resourceVersion: "314"
  uid: e0f46102-e3b3-4734-8c51-95088ec491d9
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T07:42:49.066Z"
    allotment.dev/id: tenant-payments/ca
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/tls
    allotment.dev/source-namespace-uid: 0a2b2f2a-5909-4dc6-b141-4e50db8f97bd
  creationTimestamp: "2027-01-02T07:42:49Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: tls
  name: ca
  namespace: tenant-payments
  resourceVersion: "289"
  uid: ff20a876-a76b-4764-9c1d-486f6b7f450d
stringData:
  ca: public
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T07:42:49.055Z"
    allotment.dev/id: tenant-payments/frozen
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/frozen
    allotment.dev/source-namespace-uid: 0a2b2f2a-5909-4dc6-b141-4e50db8f97bd
  creationTimestamp: "2027-01-02T07:42:49Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: frozen
  name: frozen
  namespace: tenant-payments
  resourceVersion: "286"
  uid: 5eceb910-8231-497b-a3dc-563e0aef208e
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T07:42:49.065Z"
    allotment.dev/copy-policy: retain
    allotment.dev/id: tenant-payments/kept
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/kept
    allotment.dev/source-namespace-uid: 0a2b2f2a-5909-4dc6-b141-4e50db8f97bd
  creationTimestamp: "2027-01-02T07:42:49Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: kept
  name: kept
  namespace: tenant-payments
  resourceVersion: "288"
  uid: 4dac7c31-e347-4138-80ca-55e1dafe1c61
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T07:42:48.915Z"
    allotment.dev/id: tenant-payments/registry
    allotment.dev/kind: secrets
    allotment.dev/pulled-by: builder
    allotment.dev/set-annotations: note
    allotment.dev/set-labels: allotment.dev/role,colour
    allotment.dev/source: garden/registry
    allotment.dev/source-namespace-uid: 0a2b2f2a-5909-4dc6-b141-4e50db8f97bd
    note: passed-on
  creationTimestamp: "2027-01-02T07:42:48Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: tenant-payments
  resourceVersion: "269"
  uid: b58b4e42-1a5c-4437-aab0-050c32f61af9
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
  creationTimestamp: "2027-01-02T07:42:49Z"
  name: released
  namespace: tenant-payments
  resourceVersion: "324"
  uid: 84d18444-7cca-4203-8dba-1ccaf33207f9
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T07:42:49.189Z"
    allotment.dev/id: tenant-payments/team
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: tenant-acme/team
    allotment.dev/source-namespace-uid: d131c92c-a16e-4190-8d51-141bbea48a1b
    allotment.dev/source-tenant: acme
  creationTimestamp: "2027-01-02T07:42:49Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: team
  name: team
  namespace: tenant-payments
  resourceVersion: "311"
  uid: 1ba4260e-cf45-469e-a708-ea3ae3e6ab5c
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T07:42:58.095Z"
    allotment.dev/id: tenant-shop/login
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/login
    allotment.dev/source-namespace-uid: 0a2b2f2a-5909-4dc6-b141-4e50db8f97bd
  creationTimestamp: "2027-01-02T07:42:58Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: login
  name: login
  namespace: tenant-shop
  resourceVersion: "411"
  uid: d0f8a133-d4d4-4dba-8c5d-c716ee1144f8
stringData:
  host: first
  password: mJjDmcAGIEFxr1OLseKogIwp0wI9NymT
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T07:42:55.210Z"
    allotment.dev/copy-policy: protected
    allotment.dev/id: tenant-till/lost
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/share: .
    allotment.dev/source: garden/lost
    allotment.dev/source-namespace-uid: 0a2b2f2a-5909-4dc6-b141-4e50db8f97bd
  creationTimestamp: "2027-01-02T07:42:55Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: lost
  name: lost
  namespace: tenant-till
  resourceVersion: "390"
  uid: a39a725f-3c03-4f15-81a0-549b4de615b6
stringData:
  token: confidential-7QYZTKBF5PRYVLM7ZRLFI23WUR
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T07:42:55.178Z"
    allotment.dev/copy-policy: protected
    allotment.dev/id: tenant-till/payroll
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/share: .
    allotment.dev/source: garden/payroll
    allotment.dev/source-namespace-uid: 0a2b2f2a-5909-4dc6-b141-4e50db8f97bd
  creationTimestamp: "2027-01-02T07:42:55Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: payroll
  name: payroll
  namespace: tenant-till
  resourceVersion: "387"
  uid: 9c569cc9-ae6a-4dd9-829a-5e08ddab39c1
stringData:
  token: confidential-J4VVOXSBTHAVP652R2WCO7JTUY
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/change: updated
    allotment.dev/changed-at: "2027-01-02T07:43:00.802Z"
    allotment.dev/id: tenant-trial/login
    allotment.dev/keys-changed-at: '*=2027-01-02T07:42:58.095Z,host=2027-01-02T07:43:00.802Z'
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/login
    allotment.dev/source-namespace-uid: 0a2b2f2a-5909-4dc6-b141-4e50db8f97bd
  creationTimestamp: "2027-01-02T07:42:58Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: login
  name: login
  namespace: tenant-trial
  resourceVersion: "423"
  uid: 45e7ba9d-7e58-4cf8-94f2-9edd6c525503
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
  creationTimestamp: "2027-01-02T07:42:48Z"
  labels:
    allotment.dev/role: policy
  name: policy
  namespace: garden
  resourceVersion: "266"
  uid: 6254a638-fb93-4945-84bf-5830a22d463e
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T07:42:48.977Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: old-home/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 0a2b2f2a-5909-4dc6-b141-4e50db8f97bd
  creationTimestamp: "2027-01-02T07:42:48Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: old-home
  resourceVersion: "279"
  uid: b2a20ac1-4716-4274-b1e5-e1e45ce3ce77
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T07:42:51.836Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-abroad/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 0a2b2f2a-5909-4dc6-b141-4e50db8f97bd
  creationTimestamp: "2027-01-02T07:42:51Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-abroad
  resourceVersion: "343"
  uid: c3354f50-5b03-46a3-9faa-667bbc2efcbb
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T07:42:48.977Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-acme/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 0a2b2f2a-5909-4dc6-b141-4e50db8f97bd
  creationTimestamp: "2027-01-02T07:42:48Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-acme
  resourceVersion: "276"
  uid: 3dd7f59f-fc54-4073-a494-328a8cd9ecf2
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T07:42:48.977Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-archive/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 0a2b2f2a-5909-4dc6-b141-4e50db8f97bd
  creationTimestamp: "2027-01-02T07:42:48Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-archive
  resourceVersion: "277"
  uid: 457f96fa-a19b-4040-b2f9-0c1c4d1c3136
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T07:43:18.350Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-before/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 0a2b2f2a-5909-4dc6-b141-4e50db8f97bd
  creationTimestamp: "2027-01-02T07:43:18Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-before
  resourceVersion: "527"
  uid: 03b373e3-d403-4958-8ed8-bb13b359302b
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T07:43:22.717Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-busy--renewed/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 0a2b2f2a-5909-4dc6-b141-4e50db8f97bd
  creationTimestamp: "2027-01-02T07:43:22Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-busy--renewed
  resourceVersion: "575"
  uid: a0a14640-0ab6-434e-b05e-4f26f936bd02
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T07:43:22.237Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-busy/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 0a2b2f2a-5909-4dc6-b141-4e50db8f97bd
  creationTimestamp: "2027-01-02T07:43:22Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-busy
  resourceVersion: "557"
  uid: cf49bb05-583d-4d2d-8f6b-26cba419cc66
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T07:43:10.288Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-careless/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 0a2b2f2a-5909-4dc6-b141-4e50db8f97bd
  creationTimestamp: "2027-01-02T07:43:10Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-careless
  resourceVersion: "486"
  uid: dbe9e465-df7f-4e55-80e5-dac25ca01af7
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T07:43:22.179Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-growing/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 0a2b2f2a-5909-4dc6-b141-4e50db8f97bd
  creationTimestamp: "2027-01-02T07:43:22Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-growing
  resourceVersion: "553"
  uid: 70b3d222-d6bb-4557-b723-b5d6d4d1d1ac
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T07:42:49.142Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-payments--api/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 0a2b2f2a-5909-4dc6-b141-4e50db8f97bd
  creationTimestamp: "2027-01-02T07:42:49Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-payments--api
  resourceVersion: "304"
  uid: 327fe90a-b83d-402a-8426-3599dc3d240a
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T07:42:48.977Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-payments/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 0a2b2f2a-5909-4dc6-b141-4e50db8f97bd
  creationTimestamp: "2027-01-02T07:42:49Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-payments
  resourceVersion: "278"
  uid: ff7bf540-9d1b-49a4-a984-11ce513c5771
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T07:42:55.122Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-production/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 0a2b2f2a-5909-4dc6-b141-4e50db8f97bd
  creationTimestamp: "2027-01-02T07:42:55Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-production
  resourceVersion: "382"
  uid: 183f9aff-c246-4a5c-abe5-306dc80e5dd9
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T07:43:02.646Z"
    allotment.dev/copy-policy: required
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
  resourceVersion: "445"
  uid: 1f84db6c-7978-4d07-9687-90ce0a39f352
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T07:43:02.597Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-retired/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 0a2b2f2a-5909-4dc6-b141-4e50db8f97bd
  creationTimestamp: "2027-01-02T07:43:02Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-retired
  resourceVersion: "435"
  uid: d710fa05-f69c-4100-9ea6-942b24e80bc3
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T07:42:58.046Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-shop/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 0a2b2f2a-5909-4dc6-b141-4e50db8f97bd
  creationTimestamp: "2027-01-02T07:42:58Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-shop
  resourceVersion: "407"
  uid: b55a7408-6076-4aff-8765-a636f8e1adc4
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T07:43:18.285Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-squad-dev/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 0a2b2f2a-5909-4dc6-b141-4e50db8f97bd
  creationTimestamp: "2027-01-02T07:43:18Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-squad-dev
  resourceVersion: "524"
  uid: e3d0b54a-b977-4612-82be-fbf67d1463c6
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T07:43:02.535Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-studio/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 0a2b2f2a-5909-4dc6-b141-4e50db8f97bd
  creationTimestamp: "2027-01-02T07:43:02Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-studio
  resourceVersion: "433"
  uid: b3c95e12-3e4d-415c-acad-efd85bdfdd73
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T07:42:55.137Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-till/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 0a2b2f2a-5909-4dc6-b141-4e50db8f97bd
  creationTimestamp: "2027-01-02T07:42:55Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-till
  resourceVersion: "389"
  uid: 603b060b-28d2-41f4-bff5-d4a63e7ae886
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T07:42:58.053Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-trial/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 0a2b2f2a-5909-4dc6-b141-4e50db8f97bd
  creationTimestamp: "2027-01-02T07:42:58Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-trial
  resourceVersion: "414"
  uid: 6d178ef1-9414-4a5f-a877-914842e657c7
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  annotations:
    allotment.dev/remembered: required
  creationTimestamp: "2027-01-02T07:42:49Z"
  generation: 11
  name: configmap.policy
  namespace: garden
  resourceVersion: "581"
  uid: fdb034ac-5923-433e-84b6-64d9e7d1c618
status:
  audience:
    required: true
    shares:
    - {}
  conditions:
  - lastTransitionTime: "2027-01-02T07:42:49Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  current: 20
  deliveredAt: "2027-01-02T07:42:49.033439Z"
  failed: 0
  role: policy
  sourceVersion: "266"
  wanted: 20
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  annotations:
    allotment.dev/remembered: substitute,tenants,token:PW
  creationTimestamp: "2027-01-02T07:43:10Z"
  generation: 2
  name: secret.badge
  namespace: garden
  resourceVersion: "506"
  uid: 98012b90-a5f7-4536-a7e8-797cd8e957ab
status:
  audience:
    shares:
    - tenants: badge
  conditions:
  - lastTransitionTime: "2027-01-02T07:43:10Z"
    message: No tenant or namespace is entitled to this source
    reason: Delivered
    status: "True"
    type: Ready
  current: 0
  deliveredAt: "2027-01-02T07:43:10.548479Z"
  failed: 0
  role: badge
  sourceVersion: "477"
  wanted: 0
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  annotations:
    allotment.dev/remembered: tenants
  creationTimestamp: "2027-01-02T07:42:52Z"
  generation: 1
  name: secret.db
  namespace: garden
  resourceVersion: "358"
  uid: ee5f1d8b-d44b-47f0-8dbd-114a97798fbc
status:
  audience:
    shares:
    - tenants: allotment.dev/tenant=abroad
  conditions:
  - lastTransitionTime: "2027-01-02T07:42:52Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  current: 2
  deliveredAt: "2027-01-02T07:42:52.368732Z"
  failed: 0
  role: db
  sourceVersion: "350"
  wanted: 2
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  creationTimestamp: "2027-01-02T07:42:49Z"
  generation: 2
  name: secret.frozen
  namespace: garden
  ownerReferences:
  - apiVersion: v1
    kind: Secret
    name: frozen
    uid: 37c9d336-9931-4205-af82-be114101bcec
  resourceVersion: "333"
  uid: 641be783-3526-46f7-a09f-32380f089689
status:
  audience:
    shares:
    - {}
  conditions:
  - lastTransitionTime: "2027-01-02T07:42:50Z"
    message: Secret "frozen" is paused; remove its annotation allotment.dev/paused
    reason: Paused
    status: "False"
    type: Ready
  current: 0
  failed: 0
  role: frozen
  sourceVersion: "322"
  wanted: 3
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  annotations:
    allotment.dev/remembered: deletion-policy
  creationTimestamp: "2027-01-02T07:42:49Z"
  generation: 1
  name: secret.kept
  namespace: garden
  resourceVersion: "320"
  uid: e7f6e3bc-cdbe-4d54-ab97-a0647459d5af
status:
  audience:
    shares:
    - {}
  conditions:
  - lastTransitionTime: "2027-01-02T07:42:49Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  current: 3
  deliveredAt: "2027-01-02T07:42:49.260900Z"
  failed: 0
  role: kept
  sourceVersion: "261"
  wanted: 3
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  annotations:
    allotment.dev/record: rotation.secrets.login
    allotment.dev/remembered: soak,substitute,tenants,token:PW,waves
  creationTimestamp: "2027-01-02T07:42:58Z"
  generation: 3
  name: secret.login
  namespace: garden
  resourceVersion: "425"
  uid: 4ff83b42-ef74-4f84-bb59-ebd6ac249537
status:
  audience:
    shares:
    - tenants: stage
  conditions:
  - lastTransitionTime: "2027-01-02T07:43:00Z"
    message: Wave 1 of 2 is done, but proved nothing (no workload in it has run with
      the new value); open the next with `allotment promote secret/login --wave 2`
    reason: AwaitingPromotion
    status: "False"
    type: Ready
  current: 1
  failed: 0
  role: login
  sourceVersion: "421"
  wanted: 2
  wave:
    open: 1
    revision: "421"
    startedAt: "2027-01-02T07:43:00Z"
    total: 2
    waiting: 1
    wellSince: "2027-01-02T07:43:00.891474Z"
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  annotations:
    allotment.dev/remembered: protected,tenants
  creationTimestamp: "2027-01-02T07:42:55Z"
  generation: 2
  name: secret.lost
  namespace: garden
  resourceVersion: "397"
  uid: a1edf2e4-6cf4-44c4-ae28-867e860d5efc
status:
  conditions:
  - lastTransitionTime: "2027-01-02T07:42:56Z"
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
  annotations:
    allotment.dev/remembered: protected,tenants
  creationTimestamp: "2027-01-02T07:42:55Z"
  generation: 1
  name: secret.payroll
  namespace: garden
  resourceVersion: "391"
  uid: 5b522727-7f90-48d7-9f34-472f329a3c93
status:
  audience:
    shares:
    - tenants: allotment.dev/tenant=till
  conditions:
  - lastTransitionTime: "2027-01-02T07:42:55Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  current: 1
  deliveredAt: "2027-01-02T07:42:55.228062Z"
  failed: 0
  role: payroll
  sourceVersion: "383"
  wanted: 1
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  annotations:
    allotment.dev/remembered: image-pull-secret-for,namespaces,tenants
  creationTimestamp: "2027-01-02T07:42:48Z"
  generation: 4
  name: secret.registry
  namespace: garden
  resourceVersion: "470"
  uid: 8f2b8a4b-bdba-4cfa-a41d-60e36709102f
status:
  audience:
    shares:
    - namespaces: plain
      tenants: '*'
  conditions:
  - lastTransitionTime: "2027-01-02T07:42:48Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  current: 8
  deliveredAt: "2027-01-02T07:42:48.965004Z"
  failed: 0
  role: registry
  sourceVersion: "253"
  wanted: 8
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  annotations:
    allotment.dev/remembered: substitute,tenants,token:PW
  creationTimestamp: "2027-01-02T07:43:22Z"
  generation: 2
  name: secret.session
  namespace: garden
  resourceVersion: "582"
  uid: b60e10b2-df57-4b97-87ab-e7cf215d47d3
status:
  audience:
    shares:
    - tenants: allotment.dev/tenant=busy
  conditions:
  - lastTransitionTime: "2027-01-02T07:43:22Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  current: 1
  deliveredAt: "2027-01-02T07:43:23.460666Z"
  failed: 0
  role: session
  sourceVersion: "579"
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
  creationTimestamp: "2027-01-02T07:43:10Z"
  generation: 2
  name: secret.slipped
  namespace: garden
  resourceVersion: "504"
  uid: bcb84b64-4651-4a83-bbc5-c04b6a772088
status:
  conditions:
  - lastTransitionTime: "2027-01-02T07:43:11Z"
    message: 'Secret "slipped" is held: it has lost the annotation allotment.dev/tenants;
      put that back, or run `kubectl annotate secret slipped -n garden ''allotment.dev/tenants=*''`
      to share it with all tenants'
    reason: InvalidSource
    status: "False"
    type: Ready
  current: 0
  failed: 0
  role: slipped
  sourceVersion: "497"
  wanted: 0
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  annotations:
    allotment.dev/remembered: keys.ca,rename.ca,tenants.ca
  creationTimestamp: "2027-01-02T07:42:49Z"
  generation: 1
  name: secret.tls
  namespace: garden
  resourceVersion: "318"
  uid: aa0f5e4e-e655-41ef-8a6a-48fd52ca7e92
status:
  audience:
    shares:
    - rename: ca
      suffix: ca
      tenants: '*'
  conditions:
  - lastTransitionTime: "2027-01-02T07:42:49Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  copyNames:
  - ca
  current: 3
  deliveredAt: "2027-01-02T07:42:49.264855Z"
  failed: 0
  role: tls
  sourceVersion: "259"
  wanted: 3
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  creationTimestamp: "2027-01-02T07:42:49Z"
  generation: 2
  name: serviceaccount.runner
  namespace: garden
  ownerReferences:
  - apiVersion: v1
    kind: ServiceAccount
    name: runner
    uid: 55ee1ace-78e5-4180-86b3-57630614319e
  resourceVersion: "332"
  uid: f92badd4-d71d-4c4d-93f6-1a5c30f89096
status:
  audience:
    shares:
    - {}
  conditions:
  - lastTransitionTime: "2027-01-02T07:42:49Z"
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
  annotations:
    allotment.dev/remembered: tenants
  creationTimestamp: "2027-01-02T07:42:51Z"
  generation: 2
  name: widget.base
  namespace: garden
  resourceVersion: "371"
  uid: 72826a6e-2198-4ac7-80be-9393e5592c98
status:
  audience:
    shares:
    - tenants: allotment.dev/tenant=abroad
  conditions:
  - lastTransitionTime: "2027-01-02T07:42:52Z"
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
  creationTimestamp: "2027-01-02T07:42:49Z"
  generation: 1
  name: secret.team
  namespace: tenant-acme
  ownerReferences:
  - apiVersion: v1
    kind: Secret
    name: team
    uid: ed3f170e-1ef5-4424-8a14-09acea20fd34
  resourceVersion: "316"
  uid: 4e3fb38f-ec4f-45f3-9896-d9f51db24329
status:
  audience:
    shares:
    - {}
  conditions:
  - lastTransitionTime: "2027-01-02T07:42:49Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  current: 2
  deliveredAt: "2027-01-02T07:42:49.240431Z"
  failed: 0
  role: team
  sourceVersion: "294"
  wanted: 2
---
apiVersion: allotment.dev/v1alpha1
kind: MemberCluster
metadata:
  annotations:
    allotment.dev/cluster-uid: 070fc14c-af37-4c2e-b108-e56bc21120e8
    allotment.dev/hub: 50b80f15-54c1-483a-981f-de3369d1a653
  creationTimestamp: "2027-01-02T07:42:51Z"
  generation: 1
  name: eu
  resourceVersion: "353"
  uid: 822e8ad1-6280-4d27-9fe1-e4573cab8ff2
spec:
  kubeconfigSecretRef:
    name: eu-kubeconfig
status:
  conditions:
  - lastTransitionTime: "2027-01-02T07:42:52Z"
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
    allotment.dev/renewed-at: "2027-01-02T07:43:25Z"
  creationTimestamp: "2027-01-02T07:43:22Z"
  generation: 1
  name: renewed
  namespace: tenant-busy
  resourceVersion: "585"
  uid: 9b264b1f-6aac-405f-841e-e6fbe281be0a
spec:
  ttl: 99999h0m0s
status:
  conditions:
  - lastTransitionTime: "2027-01-02T07:43:22Z"
    message: The namespace and its copies are in place
    observedGeneration: 1
    reason: Synced
    status: "True"
    type: Ready
  expiresAt: "2038-05-30T22:43:25Z"
  namespace: tenant-busy--renewed
  observedGeneration: 1
  renewal:
    at: "2027-01-02T07:43:25Z"
    value: "2027-01-02T07:43:25Z"
---
apiVersion: allotment.dev/v1alpha1
kind: Subtenant
metadata:
  creationTimestamp: "2027-01-02T07:42:49Z"
  generation: 1
  name: api
  namespace: tenant-payments
  resourceVersion: "319"
  uid: 24941bff-fc90-4209-83a5-78be72397b0d
status:
  conditions:
  - lastTransitionTime: "2027-01-02T07:42:49Z"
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
  creationTimestamp: "2027-01-02T07:43:02Z"
  generation: 2
  name: lapsed
  namespace: tenant-studio
  resourceVersion: "465"
  uid: b2f81e5e-7cce-4abc-8433-2885caa9d315
spec:
  ttl: 1h0m0s
status:
  conditions:
  - lastTransitionTime: "2027-01-02T07:43:03Z"
    message: The tenant was not renewed in time; to make it again, run `allotment
      renew lapsed -n tenant-studio`
    observedGeneration: 2
    reason: Expired
    status: "False"
    type: Ready
  expiresAt: "2027-01-02T07:43:03Z"
  observedGeneration: 2
---
apiVersion: allotment.dev/v1alpha1
kind: Tenant
metadata:
  annotations:
    allotment.dev/members: eu
  creationTimestamp: "2027-01-02T07:42:51Z"
  finalizers:
  - allotment.dev/members
  generation: 1
  name: abroad
  resourceVersion: "355"
  uid: 3412d679-6607-4f3b-b50e-5891250961d0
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
  - lastTransitionTime: "2027-01-02T07:42:52Z"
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
  creationTimestamp: "2027-01-02T07:42:48Z"
  generation: 1
  name: acme
  resourceVersion: "260"
  uid: 6c043850-78f4-4e71-93b1-0611a4c8ac26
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
  - lastTransitionTime: "2027-01-02T07:42:48Z"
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
  annotations:
    allotment.dev/renaming: before:after
  creationTimestamp: "2027-01-02T07:43:18Z"
  generation: 1
  name: after
  resourceVersion: "536"
  uid: 3371cefe-129e-4711-a9cc-1a8465b80dfb
spec:
  namespace: tenant-before
  roles: []
status:
  conditions:
  - lastTransitionTime: "2027-01-02T07:43:18Z"
    message: Tenant "before" is being renamed to "after", so it is paused with all
      below it; if that was interrupted, run `allotment rename before after` again;
      to get another name, rename it once more after that
    observedGeneration: 1
    reason: Paused
    status: "False"
    type: Ready
  observedGeneration: 1
  remembered:
  - roles
---
apiVersion: allotment.dev/v1alpha1
kind: Tenant
metadata:
  creationTimestamp: "2027-01-02T07:42:48Z"
  generation: 1
  name: archive
  resourceVersion: "263"
  uid: eb2106ba-cc96-4663-a929-df25d967f349
spec:
  deletionPolicy: Retain
  roles: []
status:
  conditions:
  - lastTransitionTime: "2027-01-02T07:42:48Z"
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
    allotment.dev/renaming: before:after
  creationTimestamp: "2027-01-02T07:43:18Z"
  generation: 1
  name: before
  resourceVersion: "539"
  uid: a0178bc0-e586-4e7d-bdb2-f3f5f2e57b04
spec:
  roles: []
status:
  conditions:
  - lastTransitionTime: "2027-01-02T07:43:18Z"
    message: Tenant "before" is being renamed to "after", so it is paused with all
      below it; if that was interrupted, run `allotment rename before after` again;
      to get another name, rename it once more after that
    observedGeneration: 1
    reason: Paused
    status: "False"
    type: Ready
  deletionPolicy: Retain
  namespace: tenant-before
  observedGeneration: 1
  remembered:
  - roles
---
apiVersion: allotment.dev/v1alpha1
kind: Tenant
metadata:
  annotations:
    allotment.dev/epoch: "2"
  creationTimestamp: "2027-01-02T07:43:22Z"
  generation: 1
  name: busy
  resourceVersion: "563"
  uid: 19d5f9dd-639e-4e1a-9269-0cf6a961c2d0
spec:
  maxSubtenants: 1
  roles:
  - session
status:
  conditions:
  - lastTransitionTime: "2027-01-02T07:43:22Z"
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
    allotment.dev/source-namespace-uid: ccc6af61-1c80-40df-aefc-5b9a2153f421
    allotment.dev/subtenant-created: "2027-01-02T07:43:22Z"
  creationTimestamp: "2027-01-02T07:43:22Z"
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
    uid: 19d5f9dd-639e-4e1a-9269-0cf6a961c2d0
  resourceVersion: "577"
  uid: 5dbb4b0e-987d-4f21-8dc3-4738975ed9c1
spec:
  parent: busy
status:
  conditions:
  - lastTransitionTime: "2027-01-02T07:43:22Z"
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
  creationTimestamp: "2027-01-02T07:43:10Z"
  generation: 2
  name: careless
  resourceVersion: "500"
  uid: 8d1a702a-3d3d-48f9-8922-be79de3bbbd7
status:
  conditions:
  - lastTransitionTime: "2027-01-02T07:43:10Z"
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
  creationTimestamp: "2027-01-02T07:43:18Z"
  generation: 1
  name: division
  resourceVersion: "516"
  uid: 1963bc2c-6822-4392-8cbe-d778e597265f
spec:
  folder: true
  quota:
    requests.cpu: "10"
  roles:
  - registry
status:
  conditions:
  - lastTransitionTime: "2027-01-02T07:43:18Z"
    message: The folder has its place in the tree
    observedGeneration: 1
    reason: Synced
    status: "True"
    type: Ready
  observedGeneration: 1
  quota:
    free:
      requests.cpu: "10"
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
  creationTimestamp: "2027-01-02T07:43:22Z"
  generation: 2
  name: growing
  resourceVersion: "586"
  uid: 7b61d43d-6d4c-4322-b5f9-38191032b0ec
spec:
  quota:
    pods: "5"
  roles: []
status:
  conditions:
  - lastTransitionTime: "2027-01-02T07:43:22Z"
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
  creationTimestamp: "2027-01-02T07:42:48Z"
  generation: 1
  name: legacy
  resourceVersion: "258"
  uid: c15e68fa-10d0-4f85-91bd-5e098c76a6e3
spec:
  namespace: old-home
  roles:
  - registry
status:
  conditions:
  - lastTransitionTime: "2027-01-02T07:42:48Z"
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
  creationTimestamp: "2027-01-02T07:42:48Z"
  generation: 1
  name: payments
  resourceVersion: "265"
  uid: 4ce9574e-b418-4209-8d9d-212ecbd38677
spec:
  maxSubtenants: 1
  parent: acme
status:
  conditions:
  - lastTransitionTime: "2027-01-02T07:42:48Z"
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
    allotment.dev/source-namespace-uid: a3f5064b-66c4-440a-8fd3-089a99e9e3aa
    allotment.dev/subtenant-created: "2027-01-02T07:42:49Z"
  creationTimestamp: "2027-01-02T07:42:49Z"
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
    uid: 4ce9574e-b418-4209-8d9d-212ecbd38677
  resourceVersion: "315"
  uid: df435339-2900-4922-9f9e-f15175b1dcc1
spec:
  parent: payments
status:
  conditions:
  - lastTransitionTime: "2027-01-02T07:42:49Z"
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
  creationTimestamp: "2027-01-02T07:42:55Z"
  generation: 1
  name: production
  resourceVersion: "386"
  uid: 70b59794-276e-41ee-aaa9-dda38515a06c
spec:
  protected: true
  roles:
  - payroll
  - lost
status:
  conditions:
  - lastTransitionTime: "2027-01-02T07:42:55Z"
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
  creationTimestamp: "2027-01-02T07:43:02Z"
  finalizers:
  - allotment.dev/members
  generation: 1
  name: remote
  resourceVersion: "448"
  uid: 05e4c932-b417-49d4-a702-eab56f4ba675
spec:
  memberSelector: {}
  membersOnly: true
  roles:
  - registry
status:
  conditions:
  - lastTransitionTime: "2027-01-02T07:43:02Z"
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
  creationTimestamp: "2027-01-02T07:42:57Z"
  generation: 1
  labels:
    stage: late
  name: shop
  resourceVersion: "413"
  uid: 95610745-505d-48e6-b2a8-76ffe50d435c
spec:
  roles:
  - login
status:
  conditions:
  - lastTransitionTime: "2027-01-02T07:42:58Z"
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
  creationTimestamp: "2027-01-02T07:43:18Z"
  generation: 1
  name: squad
  resourceVersion: "519"
  uid: 4d34af10-d1cd-4b45-9ee3-513b88c48a15
spec:
  defaultQuota:
    requests.cpu: "1"
  deniedRoles:
  - registry
  folder: true
  parent: division
  quota:
    requests.cpu: "6"
status:
  conditions:
  - lastTransitionTime: "2027-01-02T07:43:18Z"
    message: The folder has its place in the tree
    observedGeneration: 1
    reason: Synced
    status: "True"
    type: Ready
  observedGeneration: 1
  quota:
    free:
      requests.cpu: "6"
    granted:
      requests.cpu: "6"
    used:
      requests.cpu: "0"
  remembered:
  - deniedRoles
  - parent
  - quota
---
apiVersion: allotment.dev/v1alpha1
kind: Tenant
metadata:
  creationTimestamp: "2027-01-02T07:43:18Z"
  generation: 1
  name: squad-dev
  resourceVersion: "532"
  uid: 3566d5d0-0a5b-49e0-91bb-41437cfb7359
spec:
  parent: squad
status:
  conditions:
  - lastTransitionTime: "2027-01-02T07:43:18Z"
    message: The namespace and its copies are in place
    observedGeneration: 1
    reason: Synced
    status: "True"
    type: Ready
  deletionPolicy: Delete
  namespace: tenant-squad-dev
  observedGeneration: 1
  quota:
    granted:
      requests.cpu: "1"
  remembered:
  - parent
---
apiVersion: allotment.dev/v1alpha1
kind: Tenant
metadata:
  creationTimestamp: "2027-01-02T07:43:02Z"
  generation: 1
  name: studio
  resourceVersion: "449"
  uid: 0f39ae07-c955-4361-a5f4-8e28a4ddd66f
spec:
  maxSubtenants: 1
  quota:
    requests.cpu: "10"
  roles: []
status:
  conditions:
  - lastTransitionTime: "2027-01-02T07:43:02Z"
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
  creationTimestamp: "2027-01-02T07:42:55Z"
  generation: 1
  name: till
  resourceVersion: "392"
  uid: 466880d1-e86a-4ef4-9f73-f4ae86ca70ed
spec:
  parent: production
status:
  conditions:
  - lastTransitionTime: "2027-01-02T07:42:55Z"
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
  creationTimestamp: "2027-01-02T07:42:57Z"
  generation: 1
  labels:
    stage: early
  name: trial
  resourceVersion: "415"
  uid: 147e5a52-5fb0-408d-8598-9474f3631f26
spec:
  roles:
  - login
status:
  conditions:
  - lastTransitionTime: "2027-01-02T07:42:58Z"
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
  creationTimestamp: "2027-01-02T07:42:51Z"
  generation: 1
  name: db
  namespace: garden
  resourceVersion: "351"
  uid: 70d928c9-c63a-490f-8f35-7db45c39d755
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
  - lastTransitionTime: "2027-01-02T07:42:51Z"
    message: Secret "db" is up to date
    observedGeneration: 1
    reason: Synced
    status: "True"
    type: Ready
  engine: database
  leaseExpiresAt: "2126-12-09T07:42:51Z"
  observedGeneration: 1
---
apiVersion: example.com/v1
kind: Widget
metadata:
  annotations:
    allotment.dev/tenants: allotment.dev/tenant=abroad
  creationTimestamp: "2027-01-02T07:42:51Z"
  generation: 1
  labels:
    allotment.dev/role: widget
  name: base
  namespace: garden
  resourceVersion: "336"
  uid: a4cc2745-baf1-4062-b6d0-ffb36cfa4418
spec:
  size: 1
---
apiVersion: example.com/v1
kind: Widget
metadata:
  annotations:
    allotment.dev/change: updated
    allotment.dev/changed-at: "2027-01-02T07:42:53.141Z"
    allotment.dev/filled-in: '[["spec","address"]]'
    allotment.dev/id: tenant-abroad/base
    allotment.dev/kind: widgets.example.com
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/base
    allotment.dev/source-namespace-uid: 0a2b2f2a-5909-4dc6-b141-4e50db8f97bd
  creationTimestamp: "2027-01-02T07:42:51Z"
  generation: 16
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: widget
  name: base
  namespace: tenant-abroad
  resourceVersion: "376"
  uid: 657d9ae9-1022-4f8a-a241-db6805efcdf0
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
  creationTimestamp: "2027-01-02T07:43:22Z"
  labels:
    allotment.dev/quota: "true"
  name: allotment
  namespace: tenant-growing
  resourceVersion: "587"
  uid: 53d186ff-be34-41ac-8ef5-5673418c2a0b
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
  creationTimestamp: "2027-01-02T07:43:02Z"
  labels:
    allotment.dev/quota: "true"
  name: allotment
  namespace: tenant-retired
  resourceVersion: "444"
  uid: 87d378fc-b146-4fbc-aa43-e1172010e2fd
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
    allotment.dev/charged-to: squad-dev,squad,division
  creationTimestamp: "2027-01-02T07:43:18Z"
  labels:
    allotment.dev/quota: "true"
  name: allotment
  namespace: tenant-squad-dev
  resourceVersion: "529"
  uid: a119870c-e1a2-4381-b732-be003dda466a
spec:
  hard:
    requests.cpu: "1"
status:
  hard:
    requests.cpu: "1"
  used:
    requests.cpu: "0"
---
apiVersion: v1
kind: ResourceQuota
metadata:
  annotations:
    allotment.dev/charged-to: studio
    allotment.dev/granted: requests.cpu=10
  creationTimestamp: "2027-01-02T07:43:02Z"
  labels:
    allotment.dev/quota: "true"
  name: allotment
  namespace: tenant-studio
  resourceVersion: "446"
  uid: 3043311a-b9ac-4f35-a6db-51fc04ce8972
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
  creationTimestamp: "2027-01-02T07:43:20Z"
  generation: 1
  labels:
    allotment.dev/on-rotation: restart-any
  name: api
  namespace: own-apps
  resourceVersion: "546"
  uid: 0f10f235-927c-4b3c-a9dc-5bb765360efe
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
      labels:
        app: api
    spec:
      containers:
      - envFrom:
        - secretRef:
            name: own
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
apiVersion: apps/v1
kind: Deployment
metadata:
  creationTimestamp: "2027-01-02T07:43:22Z"
  generation: 2
  labels:
    allotment.dev/on-rotation: restart
  name: api
  namespace: tenant-busy
  resourceVersion: "583"
  uid: 1900e0e7-8699-4509-98a8-7a1551c6eda1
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
        allotment.dev/restarted-for: "2027-01-02T07:43:22.874Z"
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
  creationTimestamp: "2027-01-02T07:42:28Z"
  labels:
    kubernetes.io/metadata.name: kube-system
  name: kube-system
  resourceVersion: "22"
  uid: 50b80f15-54c1-483a-981f-de3369d1a653
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
