# What one version of Allotment left in a cluster. Every later version must take it over: never edit this file.
---
apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: "2027-01-02T11:33:17Z"
  labels:
    kubernetes.io/metadata.name: garden
  name: garden
  resourceVersion: "231"
  uid: 8d4379dd-5084-4027-9c92-62911f903ac7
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
    allotment.dev/tenant-uid: e105b693-ebae-437c-ac87-f953f3cf7b26
  creationTimestamp: "2027-01-02T11:33:17Z"
  labels:
    allotment.dev/tenant: legacy
    kubernetes.io/metadata.name: old-home
    legacy.tree.allotment.dev/depth: "0"
  name: old-home
  resourceVersion: "253"
  uid: 8def6b47-d170-479d-b29e-5c0c12161729
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
---
apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: "2027-01-02T11:33:46Z"
  labels:
    kubernetes.io/metadata.name: own-apps
  name: own-apps
  resourceVersion: "541"
  uid: de24eec9-f34a-4577-9eb6-50408e73a67e
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
---
apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: "2027-01-02T11:33:17Z"
  labels:
    kubernetes.io/metadata.name: plain
  name: plain
  resourceVersion: "239"
  uid: f4e30c34-7c5b-4a59-bed5-9934be287dd3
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
    allotment.dev/tenant-uid: 920c56f4-ef56-4e76-91fe-63d8ebac1426
  creationTimestamp: "2027-01-02T11:33:20Z"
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
    uid: 920c56f4-ef56-4e76-91fe-63d8ebac1426
  resourceVersion: "332"
  uid: 6bfe57ad-e117-4b1f-bae5-ae40200e8b5a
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
    allotment.dev/tenant-uid: e2066208-43a6-4c7d-8155-127b88b0d2c8
    contact: ops
  creationTimestamp: "2027-01-02T11:33:17Z"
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
    uid: e2066208-43a6-4c7d-8155-127b88b0d2c8
  resourceVersion: "245"
  uid: feca612d-aa5d-49bd-9617-e6739fae5264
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
    allotment.dev/tenant-uid: 8829aec7-71cd-49f5-a32f-54399511cd5e
  creationTimestamp: "2027-01-02T11:33:17Z"
  labels:
    allotment.dev/tenant: archive
    archive.tree.allotment.dev/depth: "0"
    kubernetes.io/metadata.name: tenant-archive
  name: tenant-archive
  resourceVersion: "255"
  uid: a27fc849-c4cb-4e57-a719-35163a031abc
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
    allotment.dev/tenant-uid: f2a13b40-1156-4a1d-b55b-3f0770e179ca
  creationTimestamp: "2027-01-02T11:33:48Z"
  labels:
    allotment.dev/tenant: audited
    audited.tree.allotment.dev/depth: "0"
    kubernetes.io/metadata.name: tenant-audited
  name: tenant-audited
  ownerReferences:
  - apiVersion: allotment.dev/v1alpha1
    blockOwnerDeletion: true
    controller: true
    kind: Tenant
    name: audited
    uid: f2a13b40-1156-4a1d-b55b-3f0770e179ca
  resourceVersion: "547"
  uid: 3ade8fdf-366f-44c1-aab5-856cd0de81b2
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
    allotment.dev/tenant-uid: c6c7f402-09be-4950-ac79-2243d53009cb
  creationTimestamp: "2027-01-02T11:33:44Z"
  labels:
    allotment.dev/tenant: before
    before.tree.allotment.dev/depth: "0"
    kubernetes.io/metadata.name: tenant-before
  name: tenant-before
  resourceVersion: "537"
  uid: 4ae23c54-6fb6-475e-8b6c-3f76a41b0c19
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
    allotment.dev/tenant-uid: 6584c55b-809e-4f71-9778-6d40cb028b84
  creationTimestamp: "2027-01-02T11:33:56Z"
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
    uid: 6584c55b-809e-4f71-9778-6d40cb028b84
  resourceVersion: "588"
  uid: 1a783335-2a21-4af0-a052-4a360bdfc576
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
    allotment.dev/tenant-uid: 3b5d6bb8-2f67-4d3b-8ca5-54b37f0ab95d
  creationTimestamp: "2027-01-02T11:33:56Z"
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
    uid: 3b5d6bb8-2f67-4d3b-8ca5-54b37f0ab95d
  resourceVersion: "604"
  uid: fd9a03f8-bce2-439b-8c12-b97a16af7393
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
    allotment.dev/tenant-uid: 55e515aa-17b6-4b4a-964c-137b02bd3954
  creationTimestamp: "2027-01-02T11:33:37Z"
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
    uid: 55e515aa-17b6-4b4a-964c-137b02bd3954
  resourceVersion: "479"
  uid: 9fa15b63-ded1-4834-8c20-0513918497dd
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
    allotment.dev/tenant-uid: 4cce8d0b-dda9-4898-9a5c-ed792ba00e69
  creationTimestamp: "2027-01-02T11:33:56Z"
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
    uid: 4cce8d0b-dda9-4898-9a5c-ed792ba00e69
  resourceVersion: "583"
  uid: e48186f0-2207-4aae-8f5f-d14ec363f9a4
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
    allotment.dev/tenant-uid: e7c300cb-bac1-4ac6-91a6-8cba2d6ef21d
    contact: ops
  creationTimestamp: "2027-01-02T11:33:17Z"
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
    uid: e7c300cb-bac1-4ac6-91a6-8cba2d6ef21d
  resourceVersion: "248"
  uid: cd2abe35-8729-423c-81f9-5163451273c4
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
    allotment.dev/tenant-uid: 4b5ae894-3b39-4bec-a438-52c69a13e06d
    contact: ops
  creationTimestamp: "2027-01-02T11:33:17Z"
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
    uid: 4b5ae894-3b39-4bec-a438-52c69a13e06d
  resourceVersion: "295"
  uid: f84e5419-8bc6-4774-878b-9d23501ef5cf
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
    allotment.dev/tenant-uid: 8c6094ce-7eab-458c-a018-bb3c75c18463
  creationTimestamp: "2027-01-02T11:33:23Z"
  labels:
    allotment.dev/protected: "true"
    allotment.dev/tenant: production
    kubernetes.io/metadata.name: tenant-production
    production.tree.allotment.dev/depth: "0"
  name: tenant-production
  resourceVersion: "377"
  uid: 14c2d421-da84-422a-95aa-2e1a3d53e6df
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
    allotment.dev/tenant-uid: d4b1b925-477e-4f7e-a3b7-3a7ee118e3a3
  creationTimestamp: "2027-01-02T11:33:29Z"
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
    uid: d4b1b925-477e-4f7e-a3b7-3a7ee118e3a3
  resourceVersion: "432"
  uid: 8d7ec5e0-be98-4da0-8f50-17ac96a782f7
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
    allotment.dev/tenant-uid: 1b9c409f-6611-4f86-ba6e-316eeae2d148
  creationTimestamp: "2027-01-02T11:33:29Z"
  labels:
    allotment.dev/tenant: retired
    kubernetes.io/metadata.name: tenant-retired
    retired.tree.allotment.dev/depth: "0"
    studio.tree.allotment.dev/depth: "1"
  name: tenant-retired
  resourceVersion: "429"
  uid: 8a40de94-c348-44fe-9bd0-2c5334dfd062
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
    allotment.dev/tenant-uid: 54553d29-b150-4107-ac9c-fb7dc283de4c
  creationTimestamp: "2027-01-02T11:33:25Z"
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
    uid: 54553d29-b150-4107-ac9c-fb7dc283de4c
  resourceVersion: "402"
  uid: cd9074cf-ffb3-43ed-838b-c2be2433f0c5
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
    allotment.dev/tenant-uid: 7fbfc74f-3827-4311-8a7d-b589bb116eaa
  creationTimestamp: "2027-01-02T11:33:44Z"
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
    uid: 7fbfc74f-3827-4311-8a7d-b589bb116eaa
  resourceVersion: "517"
  uid: d14b4642-db14-4523-95ef-ce1c98b41390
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
    allotment.dev/tenant-uid: d9bb2c2a-76bc-4030-89cc-99da7803b66d
  creationTimestamp: "2027-01-02T11:33:29Z"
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
    uid: d9bb2c2a-76bc-4030-89cc-99da7803b66d
  resourceVersion: "425"
  uid: 6dc7e72f-d2ed-43a9-a0bb-8a9236df9194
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
    allotment.dev/tenant-uid: e69149d3-5869-4463-a2d3-8666a3eae6e5
  creationTimestamp: "2027-01-02T11:33:23Z"
  labels:
    allotment.dev/protected: "true"
    allotment.dev/tenant: till
    kubernetes.io/metadata.name: tenant-till
    production.tree.allotment.dev/depth: "1"
    till.tree.allotment.dev/depth: "0"
  name: tenant-till
  resourceVersion: "378"
  uid: 2c246496-cf05-4cdf-9bbf-afd6ee4e15c8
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
    allotment.dev/tenant-uid: 546ccd2f-522f-4b44-900c-3ee6dfb11e57
  creationTimestamp: "2027-01-02T11:33:25Z"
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
    uid: 546ccd2f-522f-4b44-900c-3ee6dfb11e57
  resourceVersion: "399"
  uid: 872224fd-c243-4e0d-8022-8fab23b7d827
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
  creationTimestamp: "2027-01-02T11:33:17Z"
  labels:
    allotment.dev/role: runner
  name: runner
  namespace: garden
  resourceVersion: "268"
  uid: 5800bd7c-fe50-4765-b65e-416cfd30160e
---
apiVersion: v1
imagePullSecrets:
- name: registry
kind: ServiceAccount
metadata:
  annotations:
    allotment.dev/added-pull-secrets: registry
  creationTimestamp: "2027-01-02T11:33:17Z"
  name: builder
  namespace: tenant-acme
  resourceVersion: "296"
  uid: 5ce13c67-3b8f-4c3c-a60a-7c89ae894722
---
apiVersion: v1
imagePullSecrets:
- name: registry
kind: ServiceAccount
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T11:33:17.958Z"
    allotment.dev/id: tenant-acme/runner
    allotment.dev/kind: serviceaccounts
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/set-pull-secrets: registry
    allotment.dev/source: garden/runner
    allotment.dev/source-namespace-uid: 8d4379dd-5084-4027-9c92-62911f903ac7
  creationTimestamp: "2027-01-02T11:33:17Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: runner
  name: runner
  namespace: tenant-acme
  resourceVersion: "280"
  uid: 3e0c01cb-567e-4641-8c8e-39ffaeac6d32
---
apiVersion: v1
imagePullSecrets:
- name: registry
kind: ServiceAccount
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T11:33:18.000Z"
    allotment.dev/id: tenant-payments--api/runner
    allotment.dev/kind: serviceaccounts
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/set-pull-secrets: registry
    allotment.dev/source: garden/runner
    allotment.dev/source-namespace-uid: 8d4379dd-5084-4027-9c92-62911f903ac7
  creationTimestamp: "2027-01-02T11:33:18Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: runner
  name: runner
  namespace: tenant-payments--api
  resourceVersion: "297"
  uid: 8c9ba43f-f1f5-4820-bd0f-5be0f910e9f5
---
apiVersion: v1
imagePullSecrets:
- name: registry
kind: ServiceAccount
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T11:33:17.972Z"
    allotment.dev/id: tenant-payments/runner
    allotment.dev/kind: serviceaccounts
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/set-pull-secrets: registry
    allotment.dev/source: garden/runner
    allotment.dev/source-namespace-uid: 8d4379dd-5084-4027-9c92-62911f903ac7
  creationTimestamp: "2027-01-02T11:33:17Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: runner
  name: runner
  namespace: tenant-payments
  resourceVersion: "285"
  uid: 3204417d-9d3d-4f71-abdf-69ca78f5b437
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  annotations:
    allotment.dev/id: tenant-abroad/allotment:abroad:view
    allotment.dev/kind: rolebindings.rbac.authorization.k8s.io
  creationTimestamp: "2027-01-02T11:33:20Z"
  labels:
    allotment.dev/access: abroad
    allotment.dev/copy: "true"
  name: allotment:abroad:view
  namespace: tenant-abroad
  resourceVersion: "336"
  uid: fdef8f26-c6f0-413f-801e-78e594356776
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
  creationTimestamp: "2027-01-02T11:33:17Z"
  labels:
    allotment.dev/access: acme
    allotment.dev/copy: "true"
  name: allotment:acme:view
  namespace: tenant-acme
  resourceVersion: "249"
  uid: b18923d5-d0a7-4f38-ae67-4909f713d40a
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
  creationTimestamp: "2027-01-02T11:33:18Z"
  labels:
    allotment.dev/access: acme
    allotment.dev/copy: "true"
  name: allotment:acme:view
  namespace: tenant-payments--api
  resourceVersion: "305"
  uid: a4bba3a1-19a0-46db-b246-f09442a4b44d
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
  creationTimestamp: "2027-01-02T11:33:17Z"
  labels:
    allotment.dev/access: acme
    allotment.dev/copy: "true"
  name: allotment:acme:view
  namespace: tenant-payments
  resourceVersion: "251"
  uid: 356bce3e-4860-4ac4-92aa-0bd4ea03a830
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
  creationTimestamp: "2027-01-02T11:33:25Z"
  labels:
    allotment.dev/record: history
  name: allotment-epochs
  namespace: garden
  resourceVersion: "589"
  uid: 9ecf2069-8a1e-4d99-a351-107abbf22d35
stringData:
  epochs.json: '{"garden":"8d4379dd-5084-4027-9c92-62911f903ac7","tenants":{"busy":{"holder":"6584c55b","epoch":"2"},"former":{"holder":"b8998e5d","gone":true},"shop":{"holder":"54553d29"},"trial":{"holder":"546ccd2f"}}}'
type: allotment.dev/history
---
apiVersion: v1
kind: Secret
metadata:
  creationTimestamp: "2027-01-02T11:33:17Z"
  labels:
    allotment.dev/record: history
  name: allotment-history
  namespace: garden
  resourceVersion: "343"
  uid: f545014a-a2ea-41fc-ba92-00fe4eef2594
stringData:
  history.json: '{"names":[{"kind":"secrets","source":"garden/kept","name":"kept","retained":true},{"kind":"secrets","source":"garden/tls","name":"ca"},{"kind":"secrets","source":"garden/released","name":"released","retained":true}],"members":[{"name":"eu","uid":"565607c2-f11a-45d1-a8dd-5c377fbee376","cluster":"675a797e-65f8-4105-9cc1-4488fa262191"}]}'
type: allotment.dev/history
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/substitute: PW=generated:badge
    allotment.dev/tenants: badge
  creationTimestamp: "2027-01-02T11:33:37Z"
  labels:
    allotment.dev/role: badge
  name: badge
  namespace: garden
  resourceVersion: "475"
  uid: a1f9d8a6-6998-49e0-a4b7-4071d935800c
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
  creationTimestamp: "2027-01-02T11:33:20Z"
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
    uid: a4b8503e-a093-4cc6-8bdd-089a3f12d145
  resourceVersion: "346"
  uid: 3ffe0b4e-bd17-43be-91de-ec15730286ec
stringData:
  username: user-1
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    vault.allotment.dev/id: garden/db.vault-lease
  creationTimestamp: "2027-01-02T11:33:20Z"
  labels:
    vault.allotment.dev/managed: "true"
  name: db.vault-lease
  namespace: garden
  resourceVersion: "344"
  uid: 47b941e6-bbe7-4b9e-9209-0de22965f08e
stringData:
  leases.json: '{"current":{"lease":{"endpoint":{"address":"http://vault.invalid"},"id":"database/creds/app/1","term":{"seconds":3153600000,"expires":"2126-12-09T11:33:20.864009502Z"},"token":{"value":"stand-in","term":{"seconds":3153600000,"expires":"2126-12-09T11:33:20.850481645Z"}}},"origin":{"address":"http://vault.invalid","identity":"token
    vault-token token","path":"database/creds/app"},"engine":"database","data":{"username":"dXNlci0x"}}}'
type: vault.allotment.dev/leases
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/paused: "true"
  creationTimestamp: "2027-01-02T11:33:17Z"
  labels:
    allotment.dev/role: frozen
  name: frozen
  namespace: garden
  resourceVersion: "313"
  uid: 0bc0670c-7174-4a0a-bfd4-0f7350814a4e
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
  creationTimestamp: "2027-01-02T11:33:17Z"
  labels:
    allotment.dev/role: kept
  name: kept
  namespace: garden
  resourceVersion: "263"
  uid: 67cecd9f-f9f9-452b-99a0-78066433681d
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/expires-at: "2021-01-01"
    allotment.dev/max-age: 1s
    allotment.dev/tenants: allotment.dev/tenant=audited
  creationTimestamp: "2027-01-02T11:33:48Z"
  labels:
    allotment.dev/role: licence
  name: licence
  namespace: garden
  resourceVersion: "559"
  uid: 9f95a00d-0d8d-48c5-ba28-6c69f0136a9e
stringData:
  ca: public
  token: second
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
  creationTimestamp: "2027-01-02T11:33:25Z"
  labels:
    allotment.dev/role: login
  name: login
  namespace: garden
  resourceVersion: "418"
  uid: 698587a0-f0a0-4789-b276-dfe3e378e31e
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
  creationTimestamp: "2027-01-02T11:33:23Z"
  labels:
    allotment.dev/role: payroll
  name: payroll
  namespace: garden
  resourceVersion: "379"
  uid: f4c49bc7-7d12-4ba1-a51a-62c771bbe616
stringData:
  token: confidential-XWIF2E33HPEUGMQALEINU7XPJ5
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/expires-at: "2021-01-01"
    allotment.dev/max-age: 1s
    allotment.dev/tenants: allotment.dev/tenant=audited
  creationTimestamp: "2027-01-02T11:33:50Z"
  labels:
    allotment.dev/role: permit
  name: permit
  namespace: garden
  resourceVersion: "570"
  uid: bfba9c4c-adbf-4e6a-8399-3a9b26991f35
stringData:
  ca: public
  token: second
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
  creationTimestamp: "2027-01-02T11:33:17Z"
  labels:
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: garden
  resourceVersion: "254"
  uid: 3bc33afc-5c41-4e50-a03a-4c3436e5931f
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
  creationTimestamp: "2027-01-02T11:33:17Z"
  name: released
  namespace: garden
  resourceVersion: "312"
  uid: 3c8b83eb-a4a5-4f91-8b47-8877d5337684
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
  creationTimestamp: "2027-01-02T11:33:25Z"
  labels:
    allotment.dev/record: rotation
  name: rotation.secrets.login
  namespace: garden
  resourceVersion: "421"
  uid: a93c5fec-fa1a-4e09-b0ed-eaabc69046b9
stringData:
  checksum: d1d8a07b815ba39356b955c8bfa00cee9379cdbd4c51c64eed5db219d88ba683
  stable.json: '{"type":"allotment.dev/seeded","binary":{"host":"Zmlyc3Q=","password":"UFc=","seed":"MDEyMzQ1Njc4OWFiY2RlZjAxMjM0NTY3ODlhYmNkZWY="}}'
  state.json: '{"stable":{"digest":"2521d51645cc2c14badbb74a34674c43607579347cb338c3356f5d42da2e6b93","shapes":{"":{"name":"login","substitute":"PW=generated:db"}}},"revision":"418","startedAt":"2027-01-02T11:33:27.994502342Z","trial":{"content":{"digest":"c718bb3341ac2c58acaf331163cb92ffe783e8abab4e6d20a28f19ee7c3ad954","shapes":{"":{"name":"login","substitute":"PW=generated:db"}}},"order":"[\"stage=early\"]","open":1,"openedAt":"2027-01-02T11:33:27.994502342Z","lastWave":2,"replaces":true,"wellSince":"2027-01-02T11:33:28.095115454Z"}}'
type: allotment.dev/rotation
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/substitute: PW=generated:db
    allotment.dev/tenants: allotment.dev/tenant=busy
  creationTimestamp: "2027-01-02T11:33:56Z"
  labels:
    allotment.dev/role: session
  name: session
  namespace: garden
  resourceVersion: "611"
  uid: e9a0c59c-b50b-497f-8176-2357300c47ba
stringData:
  host: second
  password: PW
  seed: 0123456789abcdef0123456789abcdef
type: allotment.dev/seeded
---
apiVersion: v1
kind: Secret
metadata:
  creationTimestamp: "2027-01-02T11:33:37Z"
  labels:
    allotment.dev/role: slipped
  name: slipped
  namespace: garden
  resourceVersion: "493"
  uid: fc0b9f0f-42a8-4424-bccc-0e1622c75308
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
  creationTimestamp: "2027-01-02T11:33:17Z"
  labels:
    allotment.dev/role: tls
  name: tls
  namespace: garden
  resourceVersion: "257"
  uid: c4bb78f8-c177-4a30-8008-6dce6a51583c
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  creationTimestamp: "2027-01-02T11:33:20Z"
  name: vault-token
  namespace: garden
  resourceVersion: "340"
  uid: 02f03359-0043-40f1-8833-feea30144775
stringData:
  token: stand-in
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T11:33:17.907Z"
    allotment.dev/id: old-home/registry
    allotment.dev/kind: secrets
    allotment.dev/pulled-by: builder
    allotment.dev/set-annotations: note
    allotment.dev/set-labels: allotment.dev/role,colour
    allotment.dev/source: garden/registry
    allotment.dev/source-namespace-uid: 8d4379dd-5084-4027-9c92-62911f903ac7
    note: passed-on
  creationTimestamp: "2027-01-02T11:33:17Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: old-home
  resourceVersion: "269"
  uid: 0fc3fba2-d598-4f21-b9b8-4f63025c0e9a
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  creationTimestamp: "2027-01-02T11:33:46Z"
  labels:
    allotment.dev/record: digests
  name: allotment-digests
  namespace: own-apps
  resourceVersion: "545"
  uid: 8d9b29b5-8053-4b29-8304-f27d3e08ade2
stringData:
  digests.json: '{"salt":"SDWP72XJOOCAMA6RGJZRPV6JVW","objects":{"secrets/own":{"keys":[{"name":"password","digest":"Lym58RG4N2vcLszG","at":1798889626000},{"name":"user","digest":"eJ1HabBNPgcLop3A","at":1798889626000}],"others":{"at":1798889626000}}}}'
type: allotment.dev/digests
---
apiVersion: v1
kind: Secret
metadata:
  creationTimestamp: "2027-01-02T11:33:46Z"
  name: own
  namespace: own-apps
  resourceVersion: "543"
  uid: c29536c9-14e9-4767-9cec-3b406b52bf1e
stringData:
  password: first
  user: shop
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T11:33:17.894Z"
    allotment.dev/id: plain/registry
    allotment.dev/kind: secrets
    allotment.dev/pulled-by: builder
    allotment.dev/set-annotations: note
    allotment.dev/set-labels: allotment.dev/role,colour
    allotment.dev/source: garden/registry
    allotment.dev/source-namespace-uid: 8d4379dd-5084-4027-9c92-62911f903ac7
    note: passed-on
  creationTimestamp: "2027-01-02T11:33:17Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: plain
  resourceVersion: "266"
  uid: d3c0af92-b2f0-419d-8ee6-498530a98dfa
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T11:33:20.917Z"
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
  resourceVersion: "350"
  uid: 1dd5f9be-ab32-41f1-afd7-5fb221adb06d
stringData:
  username: user-1
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T11:33:20.808Z"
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
  resourceVersion: "338"
  uid: 3ad79633-7325-4a71-9ac5-5d8d15fffe20
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T11:33:17.948Z"
    allotment.dev/id: tenant-acme/ca
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/tls
    allotment.dev/source-namespace-uid: 8d4379dd-5084-4027-9c92-62911f903ac7
  creationTimestamp: "2027-01-02T11:33:17Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: tls
  name: ca
  namespace: tenant-acme
  resourceVersion: "276"
  uid: ee6f5c65-0b61-4efa-8dde-32f6bed8c26f
stringData:
  ca: public
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  creationTimestamp: "2027-01-02T11:33:18Z"
  name: foreign
  namespace: tenant-acme
  resourceVersion: "303"
  uid: 65e88f9e-15ee-46bf-b23d-005c424eede2
stringData:
  token: theirs
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T11:33:17.964Z"
    allotment.dev/id: tenant-acme/frozen
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/frozen
    allotment.dev/source-namespace-uid: 8d4379dd-5084-4027-9c92-62911f903ac7
  creationTimestamp: "2027-01-02T11:33:17Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: frozen
  name: frozen
  namespace: tenant-acme
  resourceVersion: "283"
  uid: 7ebff2d4-0272-4389-a8c1-f52d8ead1d0c
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T11:33:17.935Z"
    allotment.dev/copy-policy: retain
    allotment.dev/id: tenant-acme/kept
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/kept
    allotment.dev/source-namespace-uid: 8d4379dd-5084-4027-9c92-62911f903ac7
  creationTimestamp: "2027-01-02T11:33:17Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: kept
  name: kept
  namespace: tenant-acme
  resourceVersion: "273"
  uid: ff3f17f5-12ba-43c7-b33c-322de5839781
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T11:33:17.894Z"
    allotment.dev/id: tenant-acme/registry
    allotment.dev/kind: secrets
    allotment.dev/pulled-by: builder
    allotment.dev/set-annotations: note
    allotment.dev/set-labels: allotment.dev/role,colour
    allotment.dev/source: garden/registry
    allotment.dev/source-namespace-uid: 8d4379dd-5084-4027-9c92-62911f903ac7
    note: passed-on
  creationTimestamp: "2027-01-02T11:33:17Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: tenant-acme
  resourceVersion: "265"
  uid: 8d367e84-a9fe-46cd-9529-d226950c6dae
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
  creationTimestamp: "2027-01-02T11:33:17Z"
  name: released
  namespace: tenant-acme
  resourceVersion: "315"
  uid: 29e53f7b-7865-495d-9c3e-09dbfb48b972
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  creationTimestamp: "2027-01-02T11:33:17Z"
  labels:
    allotment.dev/role: team
  name: team
  namespace: tenant-acme
  resourceVersion: "288"
  uid: 120166a3-1834-44da-b592-4b39f0708c4d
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
    allotment.dev/changed-at: "2027-01-02T11:33:49.500Z"
    allotment.dev/id: tenant-audited/licence
    allotment.dev/keys-changed-at: '*=2027-01-02T11:33:48.345Z,token=2027-01-02T11:33:49.500Z'
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/licence
    allotment.dev/source-namespace-uid: 8d4379dd-5084-4027-9c92-62911f903ac7
  creationTimestamp: "2027-01-02T11:33:48Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: licence
  name: licence
  namespace: tenant-audited
  resourceVersion: "560"
  uid: 4f82e0db-b499-4877-80c5-613f5f081627
stringData:
  ca: public
  token: second
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T11:33:54.054Z"
    allotment.dev/id: tenant-audited/permit
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/permit
    allotment.dev/source-namespace-uid: 8d4379dd-5084-4027-9c92-62911f903ac7
  creationTimestamp: "2027-01-02T11:33:54Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: permit
  name: permit
  namespace: tenant-audited
  resourceVersion: "577"
  uid: a3d7831f-e2a2-4c73-a75c-a92b39f7fed7
stringData:
  ca: public
  token: second
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/change: updated
    allotment.dev/changed-at: "2027-01-02T11:33:56.343Z"
    allotment.dev/id: tenant-busy/session
    allotment.dev/keys-changed-at: '*=2027-01-02T11:33:56.213Z,host=2027-01-02T11:33:56.343Z'
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/session
    allotment.dev/source-namespace-uid: 8d4379dd-5084-4027-9c92-62911f903ac7
  creationTimestamp: "2027-01-02T11:33:56Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: session
  name: session
  namespace: tenant-busy
  resourceVersion: "612"
  uid: 13d6765a-5ba8-4c6b-91fd-0b8b0d5e1b77
stringData:
  host: second
  password: annh1v985Vo0BIJxg4TMTeavQSAHL1IH
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T11:33:17.999Z"
    allotment.dev/id: tenant-payments--api/ca
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/tls
    allotment.dev/source-namespace-uid: 8d4379dd-5084-4027-9c92-62911f903ac7
  creationTimestamp: "2027-01-02T11:33:18Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: tls
  name: ca
  namespace: tenant-payments--api
  resourceVersion: "301"
  uid: aa419f58-1dfd-4bca-aa52-329f817406c3
stringData:
  ca: public
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T11:33:18.000Z"
    allotment.dev/id: tenant-payments--api/frozen
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/frozen
    allotment.dev/source-namespace-uid: 8d4379dd-5084-4027-9c92-62911f903ac7
  creationTimestamp: "2027-01-02T11:33:18Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: frozen
  name: frozen
  namespace: tenant-payments--api
  resourceVersion: "304"
  uid: 1d8e7aab-d01c-496b-b0ec-7e0c6aae3389
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T11:33:17.999Z"
    allotment.dev/copy-policy: retain
    allotment.dev/id: tenant-payments--api/kept
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/kept
    allotment.dev/source-namespace-uid: 8d4379dd-5084-4027-9c92-62911f903ac7
  creationTimestamp: "2027-01-02T11:33:18Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: kept
  name: kept
  namespace: tenant-payments--api
  resourceVersion: "302"
  uid: e8511111-bb26-4238-be68-e32eb52959f3
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T11:33:18.000Z"
    allotment.dev/id: tenant-payments--api/registry
    allotment.dev/kind: secrets
    allotment.dev/pulled-by: builder
    allotment.dev/set-annotations: note
    allotment.dev/set-labels: allotment.dev/role,colour
    allotment.dev/source: garden/registry
    allotment.dev/source-namespace-uid: 8d4379dd-5084-4027-9c92-62911f903ac7
    note: passed-on
  creationTimestamp: "2027-01-02T11:33:18Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: tenant-payments--api
  resourceVersion: "299"
  uid: 4c258aac-5a61-4d8c-bf47-02289d25bfb8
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
  creationTimestamp: "2027-01-02T11:33:18Z"
  name: released
  namespace: tenant-payments--api
  resourceVersion: "316"
  uid: ce719cfb-6ca1-46b8-8df5-89f9b94ff196
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T11:33:18.035Z"
    allotment.dev/id: tenant-payments--api/team
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: tenant-acme/team
    allotment.dev/source-namespace-uid: feca612d-aa5d-49bd-9617-e6739fae5264
    allotment.dev/source-tenant: acme
  creationTimestamp: "2027-01-02T11:33:18Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: team
  name: team
  namespace: tenant-payments--api
  resourceVersion: "307"
  uid: 645b259d-8322-4752-8417-477a1b2fd6dc
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T11:33:17.947Z"
    allotment.dev/id: tenant-payments/ca
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/tls
    allotment.dev/source-namespace-uid: 8d4379dd-5084-4027-9c92-62911f903ac7
  creationTimestamp: "2027-01-02T11:33:17Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: tls
  name: ca
  namespace: tenant-payments
  resourceVersion: "278"
  uid: b9ce1632-7f5f-412a-a6e7-850ccd5830b5
stringData:
  ca: public
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T11:33:17.984Z"
    allotment.dev/id: tenant-payments/frozen
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/frozen
    allotment.dev/source-namespace-uid: 8d4379dd-5084-4027-9c92-62911f903ac7
  creationTimestamp: "2027-01-02T11:33:17Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: frozen
  name: frozen
  namespace: tenant-payments
  resourceVersion: "290"
  uid: 5fae7945-7265-452f-bfd8-06ccb6d90800
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T11:33:17.947Z"
    allotment.dev/copy-policy: retain
    allotment.dev/id: tenant-payments/kept
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/kept
    allotment.dev/source-namespace-uid: 8d4379dd-5084-4027-9c92-62911f903ac7
  creationTimestamp: "2027-01-02T11:33:17Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: kept
  name: kept
  namespace: tenant-payments
  resourceVersion: "277"
  uid: e7b5d7bc-9b2d-4155-8651-8fb4ba0f646d
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T11:33:17.894Z"
    allotment.dev/id: tenant-payments/registry
    allotment.dev/kind: secrets
    allotment.dev/pulled-by: builder
    allotment.dev/set-annotations: note
    allotment.dev/set-labels: allotment.dev/role,colour
    allotment.dev/source: garden/registry
    allotment.dev/source-namespace-uid: 8d4379dd-5084-4027-9c92-62911f903ac7
    note: passed-on
  creationTimestamp: "2027-01-02T11:33:17Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: tenant-payments
  resourceVersion: "267"
  uid: 6a488193-946a-4301-a40f-2c7a45892a9c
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
  creationTimestamp: "2027-01-02T11:33:17Z"
  name: released
  namespace: tenant-payments
  resourceVersion: "317"
  uid: 1c9d47dc-019d-4382-b4f3-787ddef96533
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T11:33:18.035Z"
    allotment.dev/id: tenant-payments/team
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: tenant-acme/team
    allotment.dev/source-namespace-uid: feca612d-aa5d-49bd-9617-e6739fae5264
    allotment.dev/source-tenant: acme
  creationTimestamp: "2027-01-02T11:33:18Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: team
  name: team
  namespace: tenant-payments
  resourceVersion: "308"
  uid: 2554d398-5fe3-48b4-a3b6-2d4b19a886b3
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T11:33:25.369Z"
    allotment.dev/id: tenant-shop/login
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/login
    allotment.dev/source-namespace-uid: 8d4379dd-5084-4027-9c92-62911f903ac7
  creationTimestamp: "2027-01-02T11:33:25Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: login
  name: login
  namespace: tenant-shop
  resourceVersion: "410"
  uid: 51037f22-2d25-489c-b03f-8ef3658501d7
stringData:
  host: first
  password: mJjDmcAGIEFxr1OLseKogIwp0wI9NymT
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T11:33:23.744Z"
    allotment.dev/copy-policy: protected
    allotment.dev/id: tenant-till/lost
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/share: .
    allotment.dev/source: garden/lost
    allotment.dev/source-namespace-uid: 8d4379dd-5084-4027-9c92-62911f903ac7
  creationTimestamp: "2027-01-02T11:33:23Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: lost
  name: lost
  namespace: tenant-till
  resourceVersion: "389"
  uid: 72d3eb9b-007c-4195-8e4c-bd6dcf801ebe
stringData:
  token: confidential-5RLFNOIUSFZJFHWZB77DANYWN2
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T11:33:23.733Z"
    allotment.dev/copy-policy: protected
    allotment.dev/id: tenant-till/payroll
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/share: .
    allotment.dev/source: garden/payroll
    allotment.dev/source-namespace-uid: 8d4379dd-5084-4027-9c92-62911f903ac7
  creationTimestamp: "2027-01-02T11:33:23Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: payroll
  name: payroll
  namespace: tenant-till
  resourceVersion: "387"
  uid: ad7329ff-46d2-4e67-9039-6a09a76a87ad
stringData:
  token: confidential-XWIF2E33HPEUGMQALEINU7XPJ5
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/change: updated
    allotment.dev/changed-at: "2027-01-02T11:33:27.999Z"
    allotment.dev/id: tenant-trial/login
    allotment.dev/keys-changed-at: '*=2027-01-02T11:33:25.368Z,host=2027-01-02T11:33:27.999Z'
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/login
    allotment.dev/source-namespace-uid: 8d4379dd-5084-4027-9c92-62911f903ac7
  creationTimestamp: "2027-01-02T11:33:25Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: login
  name: login
  namespace: tenant-trial
  resourceVersion: "420"
  uid: 7a45f424-ab18-4a91-aa09-488bf44813dc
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
  creationTimestamp: "2027-01-02T11:33:17Z"
  labels:
    allotment.dev/role: policy
  name: policy
  namespace: garden
  resourceVersion: "264"
  uid: 19de9bd5-3cd5-4dcd-a7f7-43ca8f910f1b
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T11:33:17.958Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: old-home/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 8d4379dd-5084-4027-9c92-62911f903ac7
  creationTimestamp: "2027-01-02T11:33:17Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: old-home
  resourceVersion: "279"
  uid: 752c8571-184a-4ccd-8dcd-ecb15df890ea
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T11:33:20.808Z"
    allotment.dev/copy-policy: required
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
  resourceVersion: "335"
  uid: 3f9e0fda-52b7-400f-94b6-9c96adcf6727
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T11:33:17.984Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-acme/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 8d4379dd-5084-4027-9c92-62911f903ac7
  creationTimestamp: "2027-01-02T11:33:17Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-acme
  resourceVersion: "292"
  uid: ee394e64-e461-4de4-906e-8576aefa4dd5
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T11:33:17.966Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-archive/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 8d4379dd-5084-4027-9c92-62911f903ac7
  creationTimestamp: "2027-01-02T11:33:17Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-archive
  resourceVersion: "282"
  uid: a328bc71-6a89-45db-aa7f-ddeba9e92f40
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T11:33:48.331Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-audited/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 8d4379dd-5084-4027-9c92-62911f903ac7
  creationTimestamp: "2027-01-02T11:33:48Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-audited
  resourceVersion: "551"
  uid: 19b012d5-0098-4ffa-9f81-dfaa6d76ec71
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T11:33:44.689Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-before/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 8d4379dd-5084-4027-9c92-62911f903ac7
  creationTimestamp: "2027-01-02T11:33:44Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-before
  resourceVersion: "524"
  uid: a0c534dd-824e-482c-90b8-f0913e063bca
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T11:33:56.316Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-busy--renewed/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 8d4379dd-5084-4027-9c92-62911f903ac7
  creationTimestamp: "2027-01-02T11:33:56Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-busy--renewed
  resourceVersion: "605"
  uid: 7eb54426-7093-4c60-8906-51ce2866808c
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T11:33:56.212Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-busy/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 8d4379dd-5084-4027-9c92-62911f903ac7
  creationTimestamp: "2027-01-02T11:33:56Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-busy
  resourceVersion: "593"
  uid: a908f28e-5914-41ca-90b0-cf28069b338e
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T11:33:37.853Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-careless/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 8d4379dd-5084-4027-9c92-62911f903ac7
  creationTimestamp: "2027-01-02T11:33:37Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-careless
  resourceVersion: "483"
  uid: 5baaebd5-a9e2-4901-b302-152a43b5a76d
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T11:33:56.201Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-growing/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 8d4379dd-5084-4027-9c92-62911f903ac7
  creationTimestamp: "2027-01-02T11:33:56Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-growing
  resourceVersion: "598"
  uid: 3ce79caf-a1d8-470a-bc0f-2f775feea44d
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T11:33:17.999Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-payments--api/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 8d4379dd-5084-4027-9c92-62911f903ac7
  creationTimestamp: "2027-01-02T11:33:18Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-payments--api
  resourceVersion: "298"
  uid: f7ae7498-2ec3-440a-b48d-f901e3c3c485
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T11:33:17.985Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-payments/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 8d4379dd-5084-4027-9c92-62911f903ac7
  creationTimestamp: "2027-01-02T11:33:17Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-payments
  resourceVersion: "291"
  uid: 0450c598-69e6-4aa8-8980-18138c47f07a
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T11:33:23.716Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-production/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 8d4379dd-5084-4027-9c92-62911f903ac7
  creationTimestamp: "2027-01-02T11:33:23Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-production
  resourceVersion: "381"
  uid: dd1e5230-6eb0-4c62-9a26-c4a03e8f8f7c
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T11:33:29.876Z"
    allotment.dev/copy-policy: required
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
  resourceVersion: "445"
  uid: 813d0368-99c9-4046-bd51-d2745adc9ea5
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T11:33:29.873Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-retired/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 8d4379dd-5084-4027-9c92-62911f903ac7
  creationTimestamp: "2027-01-02T11:33:29Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-retired
  resourceVersion: "435"
  uid: 9d575c6a-0ed2-4ed2-8424-d1ff5c2d6674
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T11:33:25.366Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-shop/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 8d4379dd-5084-4027-9c92-62911f903ac7
  creationTimestamp: "2027-01-02T11:33:25Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-shop
  resourceVersion: "406"
  uid: 21ee81a3-e301-4115-bcdc-705b8c5c961b
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T11:33:44.679Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-squad-dev/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 8d4379dd-5084-4027-9c92-62911f903ac7
  creationTimestamp: "2027-01-02T11:33:44Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-squad-dev
  resourceVersion: "528"
  uid: c131dfa0-baa3-4208-91e2-d8b1d7f1ead6
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T11:33:29.856Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-studio/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 8d4379dd-5084-4027-9c92-62911f903ac7
  creationTimestamp: "2027-01-02T11:33:29Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-studio
  resourceVersion: "431"
  uid: baab7331-d78a-44e7-9c21-3875a18fed9e
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T11:33:23.717Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-till/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 8d4379dd-5084-4027-9c92-62911f903ac7
  creationTimestamp: "2027-01-02T11:33:23Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-till
  resourceVersion: "382"
  uid: ec6f634d-2e14-4626-9a0e-6e16ba0e32e9
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T11:33:25.354Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-trial/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 8d4379dd-5084-4027-9c92-62911f903ac7
  creationTimestamp: "2027-01-02T11:33:25Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-trial
  resourceVersion: "413"
  uid: 9e41af61-ddeb-4f3c-986b-2ddb0381b6ed
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  annotations:
    allotment.dev/remembered: required
  creationTimestamp: "2027-01-02T11:33:18Z"
  generation: 12
  name: configmap.policy
  namespace: garden
  resourceVersion: "615"
  uid: dda69115-ff43-4793-9732-fb3a7fdcf283
status:
  audience:
    required: true
    shares:
    - {}
  changedAt: "2027-01-02T11:33:17Z"
  conditions:
  - lastTransitionTime: "2027-01-02T11:33:18Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  contentSeenAt: "2027-01-02T11:33:57.306684Z"
  current: 21
  deliveredAt: "2027-01-02T11:33:18.076239Z"
  failed: 0
  mayBeOlder: true
  role: policy
  sourceVersion: "264"
  wanted: 21
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  annotations:
    allotment.dev/remembered: substitute,tenants,token:PW
  creationTimestamp: "2027-01-02T11:33:37Z"
  generation: 2
  name: secret.badge
  namespace: garden
  resourceVersion: "502"
  uid: c0109349-6562-4471-8bfb-2e0b986fed96
status:
  audience:
    shares:
    - tenants: badge
  changedAt: "2027-01-02T11:33:37Z"
  conditions:
  - lastTransitionTime: "2027-01-02T11:33:37Z"
    message: No tenant or namespace is entitled to this source
    reason: Delivered
    status: "True"
    type: Ready
  contentSeenAt: "2027-01-02T11:33:38.890820Z"
  current: 0
  deliveredAt: "2027-01-02T11:33:37.889678Z"
  failed: 0
  mayBeOlder: true
  role: badge
  sourceVersion: "475"
  wanted: 0
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  annotations:
    allotment.dev/remembered: tenants
  creationTimestamp: "2027-01-02T11:33:21Z"
  generation: 1
  name: secret.db
  namespace: garden
  resourceVersion: "352"
  uid: 679db7c9-d4bc-4f2a-87da-f0dea75dafe6
status:
  audience:
    shares:
    - tenants: allotment.dev/tenant=abroad
  changedAt: "2027-01-02T11:33:20Z"
  conditions:
  - lastTransitionTime: "2027-01-02T11:33:21Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  contentSeenAt: "2027-01-02T11:33:21.017598Z"
  current: 2
  deliveredAt: "2027-01-02T11:33:21.017644Z"
  expiresAt: "2126-12-09T11:33:20Z"
  expiresBy: Lease
  expiringAt: "2126-12-09T11:33:20Z"
  failed: 0
  mayBeOlder: true
  role: db
  sourceVersion: "346"
  wanted: 2
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  creationTimestamp: "2027-01-02T11:33:18Z"
  generation: 2
  name: secret.frozen
  namespace: garden
  ownerReferences:
  - apiVersion: v1
    kind: Secret
    name: frozen
    uid: 0bc0670c-7174-4a0a-bfd4-0f7350814a4e
  resourceVersion: "329"
  uid: b833072c-4d7e-433c-a137-bd3d2edce2e5
status:
  audience:
    shares:
    - {}
  changedAt: "2027-01-02T11:33:18Z"
  conditions:
  - lastTransitionTime: "2027-01-02T11:33:19Z"
    message: Secret "frozen" is paused; remove its annotation allotment.dev/paused
    reason: Paused
    status: "False"
    type: Ready
  contentSeenAt: "2027-01-02T11:33:19.085282Z"
  current: 0
  failed: 0
  role: frozen
  sourceVersion: "313"
  wanted: 3
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  annotations:
    allotment.dev/remembered: deletion-policy
  creationTimestamp: "2027-01-02T11:33:18Z"
  generation: 1
  name: secret.kept
  namespace: garden
  resourceVersion: "319"
  uid: 9b1d45ae-4525-449a-ad1a-f7b18a58a325
status:
  audience:
    shares:
    - {}
  changedAt: "2027-01-02T11:33:17Z"
  conditions:
  - lastTransitionTime: "2027-01-02T11:33:18Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  contentSeenAt: "2027-01-02T11:33:18.085244Z"
  current: 3
  deliveredAt: "2027-01-02T11:33:18.085267Z"
  failed: 0
  mayBeOlder: true
  role: kept
  sourceVersion: "263"
  wanted: 3
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  annotations:
    allotment.dev/remembered: tenants
  creationTimestamp: "2027-01-02T11:33:48Z"
  generation: 3
  name: secret.licence
  namespace: garden
  resourceVersion: "561"
  uid: 15b35648-f82d-4276-9eb3-8b47aeaa208d
status:
  audience:
    shares:
    - tenants: allotment.dev/tenant=audited
  changedAt: "2027-01-02T11:33:49Z"
  conditions:
  - lastTransitionTime: "2027-01-02T11:33:48Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  - lastTransitionTime: "2027-01-02T11:33:48Z"
    message: The content ended at 2021-01-01T00:00:00Z; replace it, and move allotment.dev/expires-at
    reason: Expiring
    status: "True"
    type: Expiring
  - lastTransitionTime: "2027-01-02T11:33:49Z"
    message: The content has not changed since 2027-01-02T11:33:49Z, and its max-age
      is 1 second; rotate it
    reason: Overdue
    status: "True"
    type: Overdue
  contentSeenAt: "2027-01-02T11:33:50.397384Z"
  current: 1
  deliveredAt: "2027-01-02T11:33:50.397407Z"
  earlier:
  - expiresAt: "2020-01-01T00:00:00Z"
    replacedAt: "2027-01-02T11:33:49Z"
  expiresAt: "2021-01-01T00:00:00Z"
  expiresBy: Annotation
  expiringAt: "2020-12-18T00:00:00Z"
  failed: 0
  overdueAt: "2027-01-02T11:33:50Z"
  role: licence
  sourceVersion: "559"
  wanted: 1
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  annotations:
    allotment.dev/record: rotation.secrets.login
    allotment.dev/remembered: soak,substitute,tenants,token:PW,waves
  creationTimestamp: "2027-01-02T11:33:25Z"
  generation: 3
  name: secret.login
  namespace: garden
  resourceVersion: "422"
  uid: 7d7dc9a0-cde7-4a47-a9cf-60e44b718583
status:
  audience:
    shares:
    - tenants: stage
  changedAt: "2027-01-02T11:33:27Z"
  conditions:
  - lastTransitionTime: "2027-01-02T11:33:28Z"
    message: Wave 1 of 2 is done, but proved nothing (no workload in it has run with
      the new value); open the next with `allotment promote secret/login --wave 2`
    reason: AwaitingPromotion
    status: "False"
    type: Ready
  contentSeenAt: "2027-01-02T11:33:28.152055Z"
  current: 1
  failed: 0
  role: login
  sourceVersion: "418"
  wanted: 2
  wave:
    open: 1
    revision: "418"
    startedAt: "2027-01-02T11:33:27Z"
    total: 2
    waiting: 1
    wellSince: "2027-01-02T11:33:28.095115Z"
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  annotations:
    allotment.dev/remembered: protected,tenants
  creationTimestamp: "2027-01-02T11:33:23Z"
  generation: 1
  name: secret.lost
  namespace: garden
  resourceVersion: "394"
  uid: 0ff02b29-59ab-4025-9b8a-4a1c7caca09d
status:
  conditions:
  - lastTransitionTime: "2027-01-02T11:33:23Z"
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
  creationTimestamp: "2027-01-02T11:33:23Z"
  generation: 1
  name: secret.payroll
  namespace: garden
  resourceVersion: "393"
  uid: 04958357-5bda-4a1a-b4a4-5a9d551898ec
status:
  audience:
    shares:
    - tenants: allotment.dev/tenant=till
  changedAt: "2027-01-02T11:33:23Z"
  conditions:
  - lastTransitionTime: "2027-01-02T11:33:23Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  contentSeenAt: "2027-01-02T11:33:23.783569Z"
  current: 1
  deliveredAt: "2027-01-02T11:33:23.783629Z"
  failed: 0
  mayBeOlder: true
  role: payroll
  sourceVersion: "379"
  wanted: 1
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  annotations:
    allotment.dev/remembered: tenants
  creationTimestamp: "2027-01-02T11:33:50Z"
  generation: 4
  name: secret.permit
  namespace: garden
  resourceVersion: "579"
  uid: cb4fa636-0cd2-49e0-9f71-20a7eb774e0d
status:
  audience:
    shares:
    - tenants: allotment.dev/tenant=audited
  changedAt: "2027-01-02T11:33:51Z"
  conditions:
  - lastTransitionTime: "2027-01-02T11:33:50Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  - lastTransitionTime: "2027-01-02T11:33:50Z"
    message: The content ended at 2021-01-01T00:00:00Z; replace it, and move allotment.dev/expires-at
    reason: Expiring
    status: "True"
    type: Expiring
  - lastTransitionTime: "2027-01-02T11:33:51Z"
    message: The content has not changed since 2027-01-02T11:33:51Z, and its max-age
      is 1 second; rotate it
    reason: Overdue
    status: "True"
    type: Overdue
  contentSeenAt: "2027-01-02T11:33:54.104574Z"
  current: 1
  deliveredAt: "2027-01-02T11:33:52.497730Z"
  earlier:
  - expiresAt: "2020-01-01T00:00:00Z"
    replacedAt: "2027-01-02T11:33:51Z"
  expiresAt: "2021-01-01T00:00:00Z"
  expiresBy: Annotation
  expiringAt: "2020-12-18T00:00:00Z"
  failed: 0
  overdueAt: "2027-01-02T11:33:52Z"
  role: permit
  sourceVersion: "570"
  wanted: 1
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  annotations:
    allotment.dev/remembered: image-pull-secret-for,namespaces,tenants
  creationTimestamp: "2027-01-02T11:33:17Z"
  generation: 4
  name: secret.registry
  namespace: garden
  resourceVersion: "460"
  uid: 2f8991ed-44d5-41ab-aa84-5c982ff98de0
status:
  audience:
    shares:
    - namespaces: plain
      tenants: '*'
  changedAt: "2027-01-02T11:33:17Z"
  conditions:
  - lastTransitionTime: "2027-01-02T11:33:17Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  contentSeenAt: "2027-01-02T11:33:30.900764Z"
  current: 8
  deliveredAt: "2027-01-02T11:33:17.944430Z"
  failed: 0
  mayBeOlder: true
  role: registry
  sourceVersion: "254"
  wanted: 8
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  annotations:
    allotment.dev/remembered: substitute,tenants,token:PW
  creationTimestamp: "2027-01-02T11:33:56Z"
  generation: 2
  name: secret.session
  namespace: garden
  resourceVersion: "614"
  uid: 071e2ae7-3728-4670-8327-87d1fd372d09
status:
  audience:
    shares:
    - tenants: allotment.dev/tenant=busy
  changedAt: "2027-01-02T11:33:56Z"
  conditions:
  - lastTransitionTime: "2027-01-02T11:33:56Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  contentSeenAt: "2027-01-02T11:33:57.249448Z"
  current: 1
  deliveredAt: "2027-01-02T11:33:57.249464Z"
  failed: 0
  role: session
  sourceVersion: "611"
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
  creationTimestamp: "2027-01-02T11:33:37Z"
  generation: 2
  name: secret.slipped
  namespace: garden
  resourceVersion: "505"
  uid: 8d5e607d-49b8-4837-acfb-6a70d9d203bb
status:
  changedAt: "2027-01-02T11:33:37Z"
  conditions:
  - lastTransitionTime: "2027-01-02T11:33:38Z"
    message: 'Secret "slipped" is held: it has lost the annotation allotment.dev/tenants;
      put that back, or run `kubectl annotate secret slipped -n garden ''allotment.dev/tenants=*''`
      to share it with all tenants'
    reason: InvalidSource
    status: "False"
    type: Ready
  contentSeenAt: "2027-01-02T11:33:38.899162Z"
  current: 0
  failed: 0
  mayBeOlder: true
  role: slipped
  sourceVersion: "493"
  wanted: 0
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  annotations:
    allotment.dev/remembered: keys.ca,rename.ca,tenants.ca
  creationTimestamp: "2027-01-02T11:33:18Z"
  generation: 1
  name: secret.tls
  namespace: garden
  resourceVersion: "318"
  uid: 4942caba-6ce6-4570-8a3c-cd27fb5d8116
status:
  audience:
    shares:
    - rename: ca
      suffix: ca
      tenants: '*'
  changedAt: "2027-01-02T11:33:17Z"
  conditions:
  - lastTransitionTime: "2027-01-02T11:33:18Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  contentSeenAt: "2027-01-02T11:33:18.084992Z"
  copyNames:
  - ca
  current: 3
  deliveredAt: "2027-01-02T11:33:18.085035Z"
  failed: 0
  mayBeOlder: true
  role: tls
  sourceVersion: "257"
  wanted: 3
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  creationTimestamp: "2027-01-02T11:33:18Z"
  generation: 1
  name: serviceaccount.runner
  namespace: garden
  ownerReferences:
  - apiVersion: v1
    kind: ServiceAccount
    name: runner
    uid: 5800bd7c-fe50-4765-b65e-416cfd30160e
  resourceVersion: "309"
  uid: 27436529-aab6-4466-a227-013c294ffa0f
status:
  audience:
    shares:
    - {}
  changedAt: "2027-01-02T11:33:17Z"
  conditions:
  - lastTransitionTime: "2027-01-02T11:33:18Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  contentSeenAt: "2027-01-02T11:33:18.034451Z"
  current: 3
  failed: 0
  mayBeOlder: true
  role: runner
  sourceVersion: "268"
  wanted: 3
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  annotations:
    allotment.dev/remembered: tenants
  creationTimestamp: "2027-01-02T11:33:20Z"
  generation: 2
  name: widget.base
  namespace: garden
  resourceVersion: "371"
  uid: 51d35aca-4d0a-4ad8-affb-e45638c98082
status:
  audience:
    shares:
    - tenants: allotment.dev/tenant=abroad
  changedAt: "2027-01-02T11:33:20Z"
  conditions:
  - lastTransitionTime: "2027-01-02T11:33:21Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  contentSeenAt: "2027-01-02T11:33:21.880219Z"
  current: 2
  failed: 0
  mayBeOlder: true
  role: widget
  sourceVersion: "333"
  wanted: 2
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  creationTimestamp: "2027-01-02T11:33:18Z"
  generation: 1
  name: secret.team
  namespace: tenant-acme
  ownerReferences:
  - apiVersion: v1
    kind: Secret
    name: team
    uid: 120166a3-1834-44da-b592-4b39f0708c4d
  resourceVersion: "321"
  uid: 170f2798-7994-4687-a74f-4a492fa656a2
status:
  audience:
    shares:
    - {}
  changedAt: "2027-01-02T11:33:17Z"
  conditions:
  - lastTransitionTime: "2027-01-02T11:33:18Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  contentSeenAt: "2027-01-02T11:33:18.093511Z"
  current: 2
  deliveredAt: "2027-01-02T11:33:18.093528Z"
  failed: 0
  mayBeOlder: true
  role: team
  sourceVersion: "288"
  wanted: 2
---
apiVersion: allotment.dev/v1alpha1
kind: MemberCluster
metadata:
  annotations:
    allotment.dev/cluster-uid: 675a797e-65f8-4105-9cc1-4488fa262191
    allotment.dev/hub: f7c84d72-172e-4c03-9d97-078bb1423eaf
  creationTimestamp: "2027-01-02T11:33:20Z"
  generation: 1
  name: eu
  resourceVersion: "348"
  uid: 565607c2-f11a-45d1-a8dd-5c377fbee376
spec:
  kubeconfigSecretRef:
    name: eu-kubeconfig
status:
  conditions:
  - lastTransitionTime: "2027-01-02T11:33:20Z"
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
    allotment.dev/renewed-at: "2027-01-02T11:33:58Z"
  creationTimestamp: "2027-01-02T11:33:56Z"
  generation: 1
  name: renewed
  namespace: tenant-busy
  resourceVersion: "618"
  uid: c5eaa65d-b261-4df4-86c1-a894af7dc375
spec:
  ttl: 99999h0m0s
status:
  conditions:
  - lastTransitionTime: "2027-01-02T11:33:56Z"
    message: The namespace and its copies are in place
    observedGeneration: 1
    reason: Synced
    status: "True"
    type: Ready
  expiresAt: "2038-05-31T02:33:58Z"
  namespace: tenant-busy--renewed
  observedGeneration: 1
  renewal:
    at: "2027-01-02T11:33:58Z"
    value: "2027-01-02T11:33:58Z"
---
apiVersion: allotment.dev/v1alpha1
kind: Subtenant
metadata:
  creationTimestamp: "2027-01-02T11:33:17Z"
  generation: 1
  name: api
  namespace: tenant-payments
  resourceVersion: "311"
  uid: 1bf4e415-8d64-4a37-b30d-b676131ddfb3
status:
  conditions:
  - lastTransitionTime: "2027-01-02T11:33:18Z"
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
  creationTimestamp: "2027-01-02T11:33:29Z"
  generation: 2
  name: lapsed
  namespace: tenant-studio
  resourceVersion: "467"
  uid: 267c7dd2-4036-4d66-a173-c83fd9ed2003
spec:
  ttl: 1h0m0s
status:
  conditions:
  - lastTransitionTime: "2027-01-02T11:33:31Z"
    message: The tenant was not renewed in time; to make it again, run `allotment
      renew lapsed -n tenant-studio`
    observedGeneration: 2
    reason: Expired
    status: "False"
    type: Ready
  expiresAt: "2027-01-02T11:33:31Z"
  observedGeneration: 2
---
apiVersion: allotment.dev/v1alpha1
kind: Tenant
metadata:
  annotations:
    allotment.dev/members: eu
  creationTimestamp: "2027-01-02T11:33:20Z"
  finalizers:
  - allotment.dev/members
  generation: 1
  name: abroad
  resourceVersion: "351"
  uid: 920c56f4-ef56-4e76-91fe-63d8ebac1426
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
  - lastTransitionTime: "2027-01-02T11:33:20Z"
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
  creationTimestamp: "2027-01-02T11:33:17Z"
  generation: 1
  name: acme
  resourceVersion: "262"
  uid: e2066208-43a6-4c7d-8155-127b88b0d2c8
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
  - lastTransitionTime: "2027-01-02T11:33:17Z"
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
  creationTimestamp: "2027-01-02T11:33:44Z"
  generation: 1
  name: after
  resourceVersion: "533"
  uid: ad60c84e-8a94-43f1-9c1d-b99753482117
spec:
  namespace: tenant-before
  roles: []
status:
  conditions:
  - lastTransitionTime: "2027-01-02T11:33:44Z"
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
  creationTimestamp: "2027-01-02T11:33:17Z"
  generation: 1
  name: archive
  resourceVersion: "259"
  uid: 8829aec7-71cd-49f5-a32f-54399511cd5e
spec:
  deletionPolicy: Retain
  roles: []
status:
  conditions:
  - lastTransitionTime: "2027-01-02T11:33:17Z"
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
  creationTimestamp: "2027-01-02T11:33:48Z"
  generation: 2
  name: audited
  resourceVersion: "578"
  uid: f2a13b40-1156-4a1d-b55b-3f0770e179ca
spec:
  roles:
  - licence
  - permit
status:
  conditions:
  - lastTransitionTime: "2027-01-02T11:33:48Z"
    message: The namespace and its copies are in place
    observedGeneration: 2
    reason: Synced
    status: "True"
    type: Ready
  deletionPolicy: Delete
  namespace: tenant-audited
  observedGeneration: 2
  remembered:
  - roles
---
apiVersion: allotment.dev/v1alpha1
kind: Tenant
metadata:
  annotations:
    allotment.dev/renaming: before:after
  creationTimestamp: "2027-01-02T11:33:44Z"
  generation: 1
  name: before
  resourceVersion: "538"
  uid: c6c7f402-09be-4950-ac79-2243d53009cb
spec:
  roles: []
status:
  conditions:
  - lastTransitionTime: "2027-01-02T11:33:44Z"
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
  creationTimestamp: "2027-01-02T11:33:56Z"
  generation: 1
  name: busy
  resourceVersion: "594"
  uid: 6584c55b-809e-4f71-9778-6d40cb028b84
spec:
  maxSubtenants: 1
  roles:
  - session
status:
  conditions:
  - lastTransitionTime: "2027-01-02T11:33:56Z"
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
    allotment.dev/source-namespace-uid: 1a783335-2a21-4af0-a052-4a360bdfc576
    allotment.dev/subtenant-created: "2027-01-02T11:33:56Z"
  creationTimestamp: "2027-01-02T11:33:56Z"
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
    uid: 6584c55b-809e-4f71-9778-6d40cb028b84
  resourceVersion: "608"
  uid: 3b5d6bb8-2f67-4d3b-8ca5-54b37f0ab95d
spec:
  parent: busy
status:
  conditions:
  - lastTransitionTime: "2027-01-02T11:33:56Z"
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
  creationTimestamp: "2027-01-02T11:33:37Z"
  generation: 2
  name: careless
  resourceVersion: "495"
  uid: 55e515aa-17b6-4b4a-964c-137b02bd3954
status:
  conditions:
  - lastTransitionTime: "2027-01-02T11:33:37Z"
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
  creationTimestamp: "2027-01-02T11:33:44Z"
  generation: 1
  name: division
  resourceVersion: "516"
  uid: 19d38431-5bf1-43de-a006-674e3c2f1d8f
spec:
  folder: true
  quota:
    requests.cpu: "10"
  roles:
  - registry
status:
  conditions:
  - lastTransitionTime: "2027-01-02T11:33:44Z"
    message: The folder has its place in the tree
    observedGeneration: 1
    reason: Synced
    status: "True"
    type: Ready
  observedGeneration: 1
  quota:
    free:
      requests.cpu: "4"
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
  creationTimestamp: "2027-01-02T11:33:56Z"
  generation: 2
  name: growing
  resourceVersion: "619"
  uid: 4cce8d0b-dda9-4898-9a5c-ed792ba00e69
spec:
  quota:
    pods: "5"
  roles: []
status:
  conditions:
  - lastTransitionTime: "2027-01-02T11:33:56Z"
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
  creationTimestamp: "2027-01-02T11:33:17Z"
  generation: 1
  name: legacy
  resourceVersion: "258"
  uid: e105b693-ebae-437c-ac87-f953f3cf7b26
spec:
  namespace: old-home
  roles:
  - registry
status:
  conditions:
  - lastTransitionTime: "2027-01-02T11:33:17Z"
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
  creationTimestamp: "2027-01-02T11:33:17Z"
  generation: 1
  name: payments
  resourceVersion: "260"
  uid: e7c300cb-bac1-4ac6-91a6-8cba2d6ef21d
spec:
  maxSubtenants: 1
  parent: acme
status:
  conditions:
  - lastTransitionTime: "2027-01-02T11:33:17Z"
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
    allotment.dev/source-namespace-uid: cd2abe35-8729-423c-81f9-5163451273c4
    allotment.dev/subtenant-created: "2027-01-02T11:33:17Z"
  creationTimestamp: "2027-01-02T11:33:17Z"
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
    uid: e7c300cb-bac1-4ac6-91a6-8cba2d6ef21d
  resourceVersion: "310"
  uid: 4b5ae894-3b39-4bec-a438-52c69a13e06d
spec:
  parent: payments
status:
  conditions:
  - lastTransitionTime: "2027-01-02T11:33:18Z"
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
  creationTimestamp: "2027-01-02T11:33:23Z"
  generation: 1
  name: production
  resourceVersion: "385"
  uid: 8c6094ce-7eab-458c-a018-bb3c75c18463
spec:
  protected: true
  roles:
  - payroll
  - lost
status:
  conditions:
  - lastTransitionTime: "2027-01-02T11:33:23Z"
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
  creationTimestamp: "2027-01-02T11:33:29Z"
  finalizers:
  - allotment.dev/members
  generation: 1
  name: remote
  resourceVersion: "446"
  uid: d4b1b925-477e-4f7e-a3b7-3a7ee118e3a3
spec:
  memberSelector: {}
  membersOnly: true
  roles:
  - registry
status:
  conditions:
  - lastTransitionTime: "2027-01-02T11:33:29Z"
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
  creationTimestamp: "2027-01-02T11:33:25Z"
  generation: 1
  labels:
    stage: late
  name: shop
  resourceVersion: "411"
  uid: 54553d29-b150-4107-ac9c-fb7dc283de4c
spec:
  roles:
  - login
status:
  conditions:
  - lastTransitionTime: "2027-01-02T11:33:25Z"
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
  creationTimestamp: "2027-01-02T11:33:44Z"
  generation: 1
  name: squad
  resourceVersion: "580"
  uid: 26fed6c3-576b-45f9-8692-08309eede6b1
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
  - lastTransitionTime: "2027-01-02T11:33:44Z"
    message: The folder has its place in the tree
    observedGeneration: 1
    reason: Synced
    status: "True"
    type: Ready
  observedGeneration: 1
  quota:
    free:
      requests.cpu: "5"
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
  creationTimestamp: "2027-01-02T11:33:44Z"
  generation: 1
  name: squad-dev
  resourceVersion: "531"
  uid: 7fbfc74f-3827-4311-8a7d-b589bb116eaa
spec:
  parent: squad
status:
  conditions:
  - lastTransitionTime: "2027-01-02T11:33:44Z"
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
  creationTimestamp: "2027-01-02T11:33:29Z"
  generation: 1
  name: studio
  resourceVersion: "443"
  uid: d9bb2c2a-76bc-4030-89cc-99da7803b66d
spec:
  maxSubtenants: 1
  quota:
    requests.cpu: "10"
  roles: []
status:
  conditions:
  - lastTransitionTime: "2027-01-02T11:33:29Z"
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
  creationTimestamp: "2027-01-02T11:33:23Z"
  generation: 1
  name: till
  resourceVersion: "390"
  uid: e69149d3-5869-4463-a2d3-8666a3eae6e5
spec:
  parent: production
status:
  conditions:
  - lastTransitionTime: "2027-01-02T11:33:23Z"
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
  creationTimestamp: "2027-01-02T11:33:25Z"
  generation: 1
  labels:
    stage: early
  name: trial
  resourceVersion: "414"
  uid: 546ccd2f-522f-4b44-900c-3ee6dfb11e57
spec:
  roles:
  - login
status:
  conditions:
  - lastTransitionTime: "2027-01-02T11:33:25Z"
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
  creationTimestamp: "2027-01-02T11:33:20Z"
  generation: 1
  name: db
  namespace: garden
  resourceVersion: "347"
  uid: a4b8503e-a093-4cc6-8bdd-089a3f12d145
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
  - lastTransitionTime: "2027-01-02T11:33:20Z"
    message: Secret "db" is up to date
    observedGeneration: 1
    reason: Synced
    status: "True"
    type: Ready
  engine: database
  leaseExpiresAt: "2126-12-09T11:33:20Z"
  observedGeneration: 1
---
apiVersion: example.com/v1
kind: Widget
metadata:
  annotations:
    allotment.dev/tenants: allotment.dev/tenant=abroad
  creationTimestamp: "2027-01-02T11:33:20Z"
  generation: 1
  labels:
    allotment.dev/role: widget
  name: base
  namespace: garden
  resourceVersion: "333"
  uid: 6c60724e-a8b1-4cfe-93ed-5d6082240ca7
spec:
  size: 1
---
apiVersion: example.com/v1
kind: Widget
metadata:
  annotations:
    allotment.dev/change: updated
    allotment.dev/changed-at: "2027-01-02T11:33:21.787Z"
    allotment.dev/filled-in: '[["spec","address"]]'
    allotment.dev/id: tenant-abroad/base
    allotment.dev/kind: widgets.example.com
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/base
    allotment.dev/source-namespace-uid: 8d4379dd-5084-4027-9c92-62911f903ac7
  creationTimestamp: "2027-01-02T11:33:20Z"
  generation: 16
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: widget
  name: base
  namespace: tenant-abroad
  resourceVersion: "370"
  uid: f9623b3d-76d6-4647-9ede-148ef2cc07e7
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
  creationTimestamp: "2027-01-02T11:33:56Z"
  labels:
    allotment.dev/quota: "true"
  name: allotment
  namespace: tenant-growing
  resourceVersion: "620"
  uid: 1295e315-bc1e-40a3-bd11-ef10c49acda2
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
  creationTimestamp: "2027-01-02T11:33:29Z"
  labels:
    allotment.dev/quota: "true"
  name: allotment
  namespace: tenant-retired
  resourceVersion: "440"
  uid: 2cdc9d30-5cb6-4639-8223-ad943ee695b7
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
  creationTimestamp: "2027-01-02T11:33:44Z"
  labels:
    allotment.dev/quota: "true"
  name: allotment
  namespace: tenant-squad-dev
  resourceVersion: "530"
  uid: c4622606-ce41-46f4-8c6d-414c92b8c4a6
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
  creationTimestamp: "2027-01-02T11:33:29Z"
  labels:
    allotment.dev/quota: "true"
  name: allotment
  namespace: tenant-studio
  resourceVersion: "442"
  uid: b02861fd-869b-4064-ba7d-50b279ed13c3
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
  creationTimestamp: "2027-01-02T11:33:46Z"
  generation: 1
  labels:
    allotment.dev/on-rotation: restart-any
  name: api
  namespace: own-apps
  resourceVersion: "544"
  uid: 49b4c21e-1552-4088-b858-65cfb1246694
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
  creationTimestamp: "2027-01-02T11:33:56Z"
  generation: 2
  labels:
    allotment.dev/on-rotation: restart
  name: api
  namespace: tenant-busy
  resourceVersion: "616"
  uid: 46ac5eb3-9a52-42f6-832a-d753b1a2b806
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
        allotment.dev/restarted-for: "2027-01-02T11:33:56.343Z"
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
  creationTimestamp: "2027-01-02T11:33:11Z"
  labels:
    kubernetes.io/metadata.name: kube-system
  name: kube-system
  resourceVersion: "4"
  uid: f7c84d72-172e-4c03-9d97-078bb1423eaf
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
