# What one version of Allotment left in a cluster. Every later version must take it over: never edit this file.
---
apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: "2027-01-02T04:44:09Z"
  labels:
    kubernetes.io/metadata.name: garden
  name: garden
  resourceVersion: "231"
  uid: 19b94fcf-7230-4af3-b47e-c96e5b9b0d3b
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
    allotment.dev/tenant-uid: d4edca2d-a515-49be-9694-e0148671f200
  creationTimestamp: "2027-01-02T04:44:13Z"
  labels:
    allotment.dev/tenant: legacy
    kubernetes.io/metadata.name: old-home
    legacy.tree.allotment.dev/depth: "0"
  name: old-home
  resourceVersion: "254"
  uid: 5f4f2999-4bcd-4faf-bfea-95963d7ddbe8
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
---
apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: "2027-01-02T04:44:13Z"
  labels:
    kubernetes.io/metadata.name: plain
  name: plain
  resourceVersion: "239"
  uid: 615b82ee-a8c4-468f-8a41-0e6f927fd7f3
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
    allotment.dev/tenant-uid: 7d7b1acd-338a-4c77-b579-34fb2b83d2f4
  creationTimestamp: "2027-01-02T04:44:17Z"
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
    uid: 7d7b1acd-338a-4c77-b579-34fb2b83d2f4
  resourceVersion: "335"
  uid: c02ed677-ac6e-4fea-a143-c8fe8cd6e434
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
    allotment.dev/tenant-uid: 88e4ffbd-3ce0-49fc-ae5c-30db206c2edc
    contact: ops
  creationTimestamp: "2027-01-02T04:44:14Z"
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
    uid: 88e4ffbd-3ce0-49fc-ae5c-30db206c2edc
  resourceVersion: "252"
  uid: 4327f744-4920-494a-b724-a57bc5577979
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
    allotment.dev/tenant-uid: e3436360-efb1-4785-8fe1-767c6d601553
  creationTimestamp: "2027-01-02T04:44:14Z"
  labels:
    allotment.dev/tenant: archive
    archive.tree.allotment.dev/depth: "0"
    kubernetes.io/metadata.name: tenant-archive
  name: tenant-archive
  resourceVersion: "251"
  uid: 2f3d6bac-c341-46f4-8ed1-ead5d3a7f8a4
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
    allotment.dev/tenant-uid: 45d8fa48-7735-4c8f-9224-a9a6f6336518
  creationTimestamp: "2027-01-02T04:44:43Z"
  labels:
    allotment.dev/tenant: before
    before.tree.allotment.dev/depth: "0"
    kubernetes.io/metadata.name: tenant-before
  name: tenant-before
  resourceVersion: "539"
  uid: a5ef0b68-56bc-4331-9b6b-ff870a4ccf4e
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
    allotment.dev/tenant-uid: 718a4762-f327-4728-a87a-3775e8b0f372
  creationTimestamp: "2027-01-02T04:44:44Z"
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
    uid: 718a4762-f327-4728-a87a-3775e8b0f372
  resourceVersion: "549"
  uid: a7199436-1b12-4a36-b681-e18cc62ea573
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
    allotment.dev/tenant-uid: b4982d14-0bbe-4dee-b2cd-a1e0bf32ddab
  creationTimestamp: "2027-01-02T04:44:45Z"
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
    uid: b4982d14-0bbe-4dee-b2cd-a1e0bf32ddab
  resourceVersion: "568"
  uid: 5a6ca0f1-c737-49d1-bc85-c53e4ca2681a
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
    allotment.dev/tenant-uid: 01c917af-8763-433a-855f-f29b4262e47c
  creationTimestamp: "2027-01-02T04:44:36Z"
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
    uid: 01c917af-8763-433a-855f-f29b4262e47c
  resourceVersion: "483"
  uid: 60e13743-df66-425a-982e-3132b22eb307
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
    allotment.dev/tenant-uid: 37ac6601-e4ff-401f-9f2a-d0808db5ff3b
  creationTimestamp: "2027-01-02T04:44:44Z"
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
    uid: 37ac6601-e4ff-401f-9f2a-d0808db5ff3b
  resourceVersion: "547"
  uid: 6587ff3d-3750-4aa4-9437-28d48b66b7de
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
    allotment.dev/tenant-uid: 78961f0c-3fa1-4fff-8b21-3ba44cd276a6
    contact: ops
  creationTimestamp: "2027-01-02T04:44:14Z"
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
    uid: 78961f0c-3fa1-4fff-8b21-3ba44cd276a6
  resourceVersion: "250"
  uid: f3d89655-46b8-452e-8f4a-ba7afab632cd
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
    allotment.dev/tenant-uid: 74ce989a-b430-4534-bc25-9d7bdccaf398
    contact: ops
  creationTimestamp: "2027-01-02T04:44:14Z"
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
    uid: 74ce989a-b430-4534-bc25-9d7bdccaf398
  resourceVersion: "296"
  uid: 480ca785-fc1e-494e-ab00-fe46e8ec86dc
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
    allotment.dev/tenant-uid: b5be787c-3f69-4ec4-b3c3-08ea850c14cc
  creationTimestamp: "2027-01-02T04:44:20Z"
  labels:
    allotment.dev/protected: "true"
    allotment.dev/tenant: production
    kubernetes.io/metadata.name: tenant-production
    production.tree.allotment.dev/depth: "0"
  name: tenant-production
  resourceVersion: "377"
  uid: c2f40a86-568b-4983-b45b-35fd3287f978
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
    allotment.dev/tenant-uid: 3e601909-7356-4c22-856a-3debb46d71cc
  creationTimestamp: "2027-01-02T04:44:28Z"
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
    uid: 3e601909-7356-4c22-856a-3debb46d71cc
  resourceVersion: "436"
  uid: 9af8b5ef-2f33-4f9f-bec1-2864044a7f09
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
    allotment.dev/tenant-uid: cbd995cd-4ade-4241-893f-5cae4ecc771d
  creationTimestamp: "2027-01-02T04:44:28Z"
  labels:
    allotment.dev/tenant: retired
    kubernetes.io/metadata.name: tenant-retired
    retired.tree.allotment.dev/depth: "0"
    studio.tree.allotment.dev/depth: "1"
  name: tenant-retired
  resourceVersion: "433"
  uid: 37d32424-afe5-4b4e-a21f-9945a2f847d9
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
    allotment.dev/tenant-uid: 8ab2b01e-c521-4dfb-85de-b8724e3ce1c7
  creationTimestamp: "2027-01-02T04:44:23Z"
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
    uid: 8ab2b01e-c521-4dfb-85de-b8724e3ce1c7
  resourceVersion: "408"
  uid: eec56be8-47bf-48a3-b109-f64678deaf3a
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
    allotment.dev/tenant-uid: 218ca0f1-03b8-412e-b305-dfbb0613be54
  creationTimestamp: "2027-01-02T04:44:43Z"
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
    uid: 218ca0f1-03b8-412e-b305-dfbb0613be54
  resourceVersion: "521"
  uid: 6fa9d702-3faa-4455-b8df-95fa5a19646f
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
    allotment.dev/tenant-uid: 7baf08e5-c8d3-4b4c-892a-12ff8a51f8a8
  creationTimestamp: "2027-01-02T04:44:28Z"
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
    uid: 7baf08e5-c8d3-4b4c-892a-12ff8a51f8a8
  resourceVersion: "430"
  uid: e457fa8b-75b6-4e93-9bb0-79732e7c8604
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
    allotment.dev/tenant-uid: f09b218d-da8c-4b9c-87a2-beef0e5d1e11
  creationTimestamp: "2027-01-02T04:44:20Z"
  labels:
    allotment.dev/protected: "true"
    allotment.dev/tenant: till
    kubernetes.io/metadata.name: tenant-till
    production.tree.allotment.dev/depth: "1"
    till.tree.allotment.dev/depth: "0"
  name: tenant-till
  resourceVersion: "383"
  uid: 18101106-a5e9-4837-8475-f74b55811137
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
    allotment.dev/tenant-uid: 1ca29587-d89c-45b8-b548-31ff43d1fc4b
  creationTimestamp: "2027-01-02T04:44:23Z"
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
    uid: 1ca29587-d89c-45b8-b548-31ff43d1fc4b
  resourceVersion: "401"
  uid: 4b2033b3-8223-4402-b441-1645daa8511d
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
  creationTimestamp: "2027-01-02T04:44:14Z"
  labels:
    allotment.dev/role: runner
  name: runner
  namespace: garden
  resourceVersion: "261"
  uid: 7267354c-d318-4dcb-adf7-8adb87ae2d4d
---
apiVersion: v1
imagePullSecrets:
- name: registry
kind: ServiceAccount
metadata:
  annotations:
    allotment.dev/added-pull-secrets: registry
  creationTimestamp: "2027-01-02T04:44:14Z"
  name: builder
  namespace: tenant-acme
  resourceVersion: "308"
  uid: dff5b6db-c7a0-4be4-880f-0ea3973fff64
---
apiVersion: v1
imagePullSecrets:
- name: registry
kind: ServiceAccount
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T04:44:14.194Z"
    allotment.dev/id: tenant-acme/runner
    allotment.dev/kind: serviceaccounts
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/set-pull-secrets: registry
    allotment.dev/source: garden/runner
    allotment.dev/source-namespace-uid: 19b94fcf-7230-4af3-b47e-c96e5b9b0d3b
  creationTimestamp: "2027-01-02T04:44:14Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: runner
  name: runner
  namespace: tenant-acme
  resourceVersion: "284"
  uid: 58f06f73-f690-4843-b771-b1fa2409f983
---
apiVersion: v1
imagePullSecrets:
- name: registry
kind: ServiceAccount
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T04:44:14.241Z"
    allotment.dev/id: tenant-payments--api/runner
    allotment.dev/kind: serviceaccounts
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/set-pull-secrets: registry
    allotment.dev/source: garden/runner
    allotment.dev/source-namespace-uid: 19b94fcf-7230-4af3-b47e-c96e5b9b0d3b
  creationTimestamp: "2027-01-02T04:44:14Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: runner
  name: runner
  namespace: tenant-payments--api
  resourceVersion: "307"
  uid: a5289a55-12a5-4bb4-976b-8292d875457a
---
apiVersion: v1
imagePullSecrets:
- name: registry
kind: ServiceAccount
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T04:44:14.195Z"
    allotment.dev/id: tenant-payments/runner
    allotment.dev/kind: serviceaccounts
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/set-pull-secrets: registry
    allotment.dev/source: garden/runner
    allotment.dev/source-namespace-uid: 19b94fcf-7230-4af3-b47e-c96e5b9b0d3b
  creationTimestamp: "2027-01-02T04:44:14Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: runner
  name: runner
  namespace: tenant-payments
  resourceVersion: "287"
  uid: b26a0f43-8c7b-4bd5-8b7c-2ffd4de709ba
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  annotations:
    allotment.dev/id: tenant-abroad/allotment:abroad:view
    allotment.dev/kind: rolebindings.rbac.authorization.k8s.io
  creationTimestamp: "2027-01-02T04:44:17Z"
  labels:
    allotment.dev/access: abroad
    allotment.dev/copy: "true"
  name: allotment:abroad:view
  namespace: tenant-abroad
  resourceVersion: "344"
  uid: adc29182-b255-4cc7-85bd-97003439521b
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
  creationTimestamp: "2027-01-02T04:44:14Z"
  labels:
    allotment.dev/access: acme
    allotment.dev/copy: "true"
  name: allotment:acme:view
  namespace: tenant-acme
  resourceVersion: "258"
  uid: f446a2d6-9a3f-4f9f-9547-70b0fc9c1b6d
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
  creationTimestamp: "2027-01-02T04:44:14Z"
  labels:
    allotment.dev/access: acme
    allotment.dev/copy: "true"
  name: allotment:acme:view
  namespace: tenant-payments--api
  resourceVersion: "309"
  uid: 9c3279d8-bab6-4eb2-b0c7-4202bc93c97b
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
  creationTimestamp: "2027-01-02T04:44:14Z"
  labels:
    allotment.dev/access: acme
    allotment.dev/copy: "true"
  name: allotment:acme:view
  namespace: tenant-payments
  resourceVersion: "257"
  uid: e438588f-8ecf-4185-910f-e572e4a8297b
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
  creationTimestamp: "2027-01-02T04:44:23Z"
  labels:
    allotment.dev/record: history
  name: allotment-epochs
  namespace: garden
  resourceVersion: "551"
  uid: b0db9e23-0869-4c33-a896-36000bd03b48
stringData:
  epochs.json: '{"garden":"19b94fcf-7230-4af3-b47e-c96e5b9b0d3b","tenants":{"busy":{"holder":"718a4762","epoch":"2"},"former":{"holder":"aabd44d4","gone":true},"shop":{"holder":"8ab2b01e"},"trial":{"holder":"1ca29587"}}}'
type: allotment.dev/history
---
apiVersion: v1
kind: Secret
metadata:
  creationTimestamp: "2027-01-02T04:44:14Z"
  labels:
    allotment.dev/record: history
  name: allotment-history
  namespace: garden
  resourceVersion: "342"
  uid: 2ee9ec34-5812-48ac-b87b-06ee29b2665c
stringData:
  history.json: '{"names":[{"kind":"secrets","source":"garden/kept","name":"kept","retained":true},{"kind":"secrets","source":"garden/tls","name":"ca"},{"kind":"secrets","source":"garden/released","name":"released","retained":true}],"members":[{"name":"eu","uid":"d0c88968-607a-4eff-af5b-bcc77ca84184","cluster":"3767404d-8196-489b-81c6-0fa8baf42f5d"}]}'
type: allotment.dev/history
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/substitute: PW=generated:badge
    allotment.dev/tenants: badge
  creationTimestamp: "2027-01-02T04:44:36Z"
  labels:
    allotment.dev/role: badge
  name: badge
  namespace: garden
  resourceVersion: "480"
  uid: 7404c3d3-4990-4cd8-bf7d-1254aaddd051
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
  creationTimestamp: "2027-01-02T04:44:17Z"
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
    uid: 64d8f269-dd71-4667-b5c5-afd6606a5b03
  resourceVersion: "347"
  uid: 6002cbc9-d8ec-440e-815c-fcf410e054cb
stringData:
  username: user-1
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    vault.allotment.dev/id: garden/db.vault-lease
  creationTimestamp: "2027-01-02T04:44:17Z"
  labels:
    vault.allotment.dev/managed: "true"
  name: db.vault-lease
  namespace: garden
  resourceVersion: "343"
  uid: 9bebf9f7-97f5-49b7-aaae-8e906d382514
stringData:
  leases.json: '{"current":{"lease":{"endpoint":{"address":"http://vault.invalid"},"id":"database/creds/app/1","term":{"seconds":3153600000,"expires":"2126-12-09T04:44:17.065335846Z"},"token":{"value":"stand-in","term":{"seconds":3153600000,"expires":"2126-12-09T04:44:17.063856774Z"}}},"origin":{"address":"http://vault.invalid","identity":"token
    vault-token token","path":"database/creds/app"},"engine":"database","data":{"username":"dXNlci0x"}}}'
type: vault.allotment.dev/leases
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/paused: "true"
  creationTimestamp: "2027-01-02T04:44:14Z"
  labels:
    allotment.dev/role: frozen
  name: frozen
  namespace: garden
  resourceVersion: "316"
  uid: d302ed50-b1d9-41bd-8b6f-d976f9512b10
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
  creationTimestamp: "2027-01-02T04:44:14Z"
  labels:
    allotment.dev/role: kept
  name: kept
  namespace: garden
  resourceVersion: "249"
  uid: 197350d6-3b44-4741-a45d-3be28bb5c1f4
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
  creationTimestamp: "2027-01-02T04:44:23Z"
  labels:
    allotment.dev/role: login
  name: login
  namespace: garden
  resourceVersion: "423"
  uid: 63fa176c-be1b-4fe6-ae84-cd632a112a5b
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
  creationTimestamp: "2027-01-02T04:44:20Z"
  labels:
    allotment.dev/role: payroll
  name: payroll
  namespace: garden
  resourceVersion: "381"
  uid: fb7a56dd-30c6-4075-b154-c9a6b3888544
stringData:
  token: confidential-SG6SODTZTCDURY24FRPX4VPIUU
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
  creationTimestamp: "2027-01-02T04:44:14Z"
  labels:
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: garden
  resourceVersion: "247"
  uid: f1635bac-ba43-486d-8fbc-fac63bd65aa9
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
  creationTimestamp: "2027-01-02T04:44:14Z"
  name: released
  namespace: garden
  resourceVersion: "312"
  uid: 494205bd-df13-4ed4-bf4f-dd90dca84c60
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
  creationTimestamp: "2027-01-02T04:44:23Z"
  labels:
    allotment.dev/record: rotation
  name: rotation.secrets.login
  namespace: garden
  resourceVersion: "426"
  uid: 9320ae2e-b144-4527-b0b0-42381234d2af
stringData:
  checksum: cc68eb452c97388c3d97f5aa319067561c46df893df2fb9ec27ef2046d948eff
  stable.json: '{"type":"allotment.dev/seeded","binary":{"host":"Zmlyc3Q=","password":"UFc=","seed":"MDEyMzQ1Njc4OWFiY2RlZjAxMjM0NTY3ODlhYmNkZWY="}}'
  state.json: '{"stable":{"digest":"2521d51645cc2c14badbb74a34674c43607579347cb338c3356f5d42da2e6b93","shapes":{"":{"name":"login","substitute":"PW=generated:db"}}},"revision":"423","startedAt":"2027-01-02T04:44:26.545159681Z","trial":{"content":{"digest":"c718bb3341ac2c58acaf331163cb92ffe783e8abab4e6d20a28f19ee7c3ad954","shapes":{"":{"name":"login","substitute":"PW=generated:db"}}},"order":"[\"stage=early\"]","open":1,"openedAt":"2027-01-02T04:44:26.545159681Z","lastWave":2,"replaces":true,"wellSince":"2027-01-02T04:44:26.652226639Z"}}'
type: allotment.dev/rotation
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/substitute: PW=generated:db
    allotment.dev/tenants: allotment.dev/tenant=busy
  creationTimestamp: "2027-01-02T04:44:44Z"
  labels:
    allotment.dev/role: session
  name: session
  namespace: garden
  resourceVersion: "572"
  uid: d1f96330-a9aa-47e7-a554-c70a6d536004
stringData:
  host: second
  password: PW
  seed: 0123456789abcdef0123456789abcdef
type: allotment.dev/seeded
---
apiVersion: v1
kind: Secret
metadata:
  creationTimestamp: "2027-01-02T04:44:36Z"
  labels:
    allotment.dev/role: slipped
  name: slipped
  namespace: garden
  resourceVersion: "497"
  uid: cef2bcf0-6d0a-4196-80a7-289b3906f228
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
  creationTimestamp: "2027-01-02T04:44:14Z"
  labels:
    allotment.dev/role: tls
  name: tls
  namespace: garden
  resourceVersion: "248"
  uid: c0c20c90-748e-4b45-bd2e-d5f05ffbbf17
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  creationTimestamp: "2027-01-02T04:44:17Z"
  name: vault-token
  namespace: garden
  resourceVersion: "337"
  uid: 513a546f-d807-4a86-804f-aa1fc1c8c990
stringData:
  token: stand-in
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T04:44:14.123Z"
    allotment.dev/id: old-home/registry
    allotment.dev/kind: secrets
    allotment.dev/pulled-by: builder
    allotment.dev/set-annotations: note
    allotment.dev/set-labels: allotment.dev/role,colour
    allotment.dev/source: garden/registry
    allotment.dev/source-namespace-uid: 19b94fcf-7230-4af3-b47e-c96e5b9b0d3b
    note: passed-on
  creationTimestamp: "2027-01-02T04:44:14Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: old-home
  resourceVersion: "268"
  uid: c06410c3-33d3-4904-9d59-cc25b8384328
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T04:44:14.138Z"
    allotment.dev/id: plain/registry
    allotment.dev/kind: secrets
    allotment.dev/pulled-by: builder
    allotment.dev/set-annotations: note
    allotment.dev/set-labels: allotment.dev/role,colour
    allotment.dev/source: garden/registry
    allotment.dev/source-namespace-uid: 19b94fcf-7230-4af3-b47e-c96e5b9b0d3b
    note: passed-on
  creationTimestamp: "2027-01-02T04:44:14Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: plain
  resourceVersion: "273"
  uid: 785692e0-db75-4ff0-9de6-9dcc129fa05c
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T04:44:17.137Z"
    allotment.dev/id: tenant-abroad/db
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role,engine
    allotment.dev/source: garden/db
    allotment.dev/source-namespace-uid: 19b94fcf-7230-4af3-b47e-c96e5b9b0d3b
  creationTimestamp: "2027-01-02T04:44:17Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: db
    engine: postgres
  name: db
  namespace: tenant-abroad
  resourceVersion: "350"
  uid: a22c58d7-7bf4-459b-aed9-3d5b0741683f
stringData:
  username: user-1
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T04:44:17.019Z"
    allotment.dev/id: tenant-abroad/registry
    allotment.dev/kind: secrets
    allotment.dev/pulled-by: builder
    allotment.dev/set-annotations: note
    allotment.dev/set-labels: allotment.dev/role,colour
    allotment.dev/source: garden/registry
    allotment.dev/source-namespace-uid: 19b94fcf-7230-4af3-b47e-c96e5b9b0d3b
    note: passed-on
  creationTimestamp: "2027-01-02T04:44:17Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: tenant-abroad
  resourceVersion: "346"
  uid: 9d2800da-c74c-4c33-b022-aa210b09021b
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T04:44:14.178Z"
    allotment.dev/id: tenant-acme/ca
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/tls
    allotment.dev/source-namespace-uid: 19b94fcf-7230-4af3-b47e-c96e5b9b0d3b
  creationTimestamp: "2027-01-02T04:44:14Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: tls
  name: ca
  namespace: tenant-acme
  resourceVersion: "281"
  uid: 44d648ce-2814-4246-a52f-cdbdddf6776f
stringData:
  ca: public
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  creationTimestamp: "2027-01-02T04:44:14Z"
  name: foreign
  namespace: tenant-acme
  resourceVersion: "298"
  uid: 77fabbd4-7853-4faf-970d-750d6c492a2f
stringData:
  token: theirs
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T04:44:14.195Z"
    allotment.dev/id: tenant-acme/frozen
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/frozen
    allotment.dev/source-namespace-uid: 19b94fcf-7230-4af3-b47e-c96e5b9b0d3b
  creationTimestamp: "2027-01-02T04:44:14Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: frozen
  name: frozen
  namespace: tenant-acme
  resourceVersion: "289"
  uid: 837bdb8b-deb6-4d16-8971-df2c8a39a5da
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T04:44:14.171Z"
    allotment.dev/copy-policy: retain
    allotment.dev/id: tenant-acme/kept
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/kept
    allotment.dev/source-namespace-uid: 19b94fcf-7230-4af3-b47e-c96e5b9b0d3b
  creationTimestamp: "2027-01-02T04:44:14Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: kept
  name: kept
  namespace: tenant-acme
  resourceVersion: "276"
  uid: 8b6dfac7-4f46-4255-9fbc-f287b6e22058
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T04:44:14.123Z"
    allotment.dev/id: tenant-acme/registry
    allotment.dev/kind: secrets
    allotment.dev/pulled-by: builder
    allotment.dev/set-annotations: note
    allotment.dev/set-labels: allotment.dev/role,colour
    allotment.dev/source: garden/registry
    allotment.dev/source-namespace-uid: 19b94fcf-7230-4af3-b47e-c96e5b9b0d3b
    note: passed-on
  creationTimestamp: "2027-01-02T04:44:14Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: tenant-acme
  resourceVersion: "267"
  uid: 15b9a7c1-619a-4652-a01e-81a1bd0ab556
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
  creationTimestamp: "2027-01-02T04:44:14Z"
  name: released
  namespace: tenant-acme
  resourceVersion: "317"
  uid: dd086b12-e0cc-4ec3-b5f0-7abe5d666748
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  creationTimestamp: "2027-01-02T04:44:14Z"
  labels:
    allotment.dev/role: team
  name: team
  namespace: tenant-acme
  resourceVersion: "293"
  uid: 000d8a47-917d-4b79-a493-5f3aa7e2b0b6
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
    allotment.dev/changed-at: "2027-01-02T04:44:45.276Z"
    allotment.dev/id: tenant-busy/session
    allotment.dev/keys-changed-at: '*=2027-01-02T04:44:44.971Z,host=2027-01-02T04:44:45.276Z'
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/session
    allotment.dev/source-namespace-uid: 19b94fcf-7230-4af3-b47e-c96e5b9b0d3b
  creationTimestamp: "2027-01-02T04:44:44Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: session
  name: session
  namespace: tenant-busy
  resourceVersion: "577"
  uid: 19336ccd-6a1e-4d53-a397-01fa083662b1
stringData:
  host: second
  password: annh1v985Vo0BIJxg4TMTeavQSAHL1IH
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T04:44:14.241Z"
    allotment.dev/id: tenant-payments--api/ca
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/tls
    allotment.dev/source-namespace-uid: 19b94fcf-7230-4af3-b47e-c96e5b9b0d3b
  creationTimestamp: "2027-01-02T04:44:14Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: tls
  name: ca
  namespace: tenant-payments--api
  resourceVersion: "303"
  uid: fb0162c8-01b0-423d-a2fd-cd88fd2053ae
stringData:
  ca: public
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T04:44:14.241Z"
    allotment.dev/id: tenant-payments--api/frozen
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/frozen
    allotment.dev/source-namespace-uid: 19b94fcf-7230-4af3-b47e-c96e5b9b0d3b
  creationTimestamp: "2027-01-02T04:44:14Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: frozen
  name: frozen
  namespace: tenant-payments--api
  resourceVersion: "299"
  uid: 5848211b-c16d-4fad-95b4-323c479fa0a8
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T04:44:14.241Z"
    allotment.dev/copy-policy: retain
    allotment.dev/id: tenant-payments--api/kept
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/kept
    allotment.dev/source-namespace-uid: 19b94fcf-7230-4af3-b47e-c96e5b9b0d3b
  creationTimestamp: "2027-01-02T04:44:14Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: kept
  name: kept
  namespace: tenant-payments--api
  resourceVersion: "306"
  uid: b6bd2c14-c007-4cea-a4fe-64ea7ef3e9b7
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T04:44:14.241Z"
    allotment.dev/id: tenant-payments--api/registry
    allotment.dev/kind: secrets
    allotment.dev/pulled-by: builder
    allotment.dev/set-annotations: note
    allotment.dev/set-labels: allotment.dev/role,colour
    allotment.dev/source: garden/registry
    allotment.dev/source-namespace-uid: 19b94fcf-7230-4af3-b47e-c96e5b9b0d3b
    note: passed-on
  creationTimestamp: "2027-01-02T04:44:14Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: tenant-payments--api
  resourceVersion: "297"
  uid: 3f45c2be-ebd0-40cb-b284-e676c86283f2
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
  creationTimestamp: "2027-01-02T04:44:14Z"
  name: released
  namespace: tenant-payments--api
  resourceVersion: "320"
  uid: d32e8294-6e69-4d46-aa53-bfae71651be5
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T04:44:14.245Z"
    allotment.dev/id: tenant-payments--api/team
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: tenant-acme/team
    allotment.dev/source-namespace-uid: 4327f744-4920-494a-b724-a57bc5577979
    allotment.dev/source-tenant: acme
  creationTimestamp: "2027-01-02T04:44:14Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: team
  name: team
  namespace: tenant-payments--api
  resourceVersion: "305"
  uid: 815a2577-88ed-4803-805a-e1361f5bbc47
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T04:44:14.179Z"
    allotment.dev/id: tenant-payments/ca
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/tls
    allotment.dev/source-namespace-uid: 19b94fcf-7230-4af3-b47e-c96e5b9b0d3b
  creationTimestamp: "2027-01-02T04:44:14Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: tls
  name: ca
  namespace: tenant-payments
  resourceVersion: "282"
  uid: 785c237e-c26d-4319-bc5d-3bcd28b8ecc9
stringData:
  ca: public
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T04:44:14.195Z"
    allotment.dev/id: tenant-payments/frozen
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/frozen
    allotment.dev/source-namespace-uid: 19b94fcf-7230-4af3-b47e-c96e5b9b0d3b
  creationTimestamp: "2027-01-02T04:44:14Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: frozen
  name: frozen
  namespace: tenant-payments
  resourceVersion: "288"
  uid: 8ecd34d9-32ef-4c4b-a08f-164534911f92
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T04:44:14.178Z"
    allotment.dev/copy-policy: retain
    allotment.dev/id: tenant-payments/kept
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/kept
    allotment.dev/source-namespace-uid: 19b94fcf-7230-4af3-b47e-c96e5b9b0d3b
  creationTimestamp: "2027-01-02T04:44:14Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: kept
  name: kept
  namespace: tenant-payments
  resourceVersion: "280"
  uid: b97e6ea2-ae7a-4258-8336-fc4e3228c79f
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T04:44:14.123Z"
    allotment.dev/id: tenant-payments/registry
    allotment.dev/kind: secrets
    allotment.dev/pulled-by: builder
    allotment.dev/set-annotations: note
    allotment.dev/set-labels: allotment.dev/role,colour
    allotment.dev/source: garden/registry
    allotment.dev/source-namespace-uid: 19b94fcf-7230-4af3-b47e-c96e5b9b0d3b
    note: passed-on
  creationTimestamp: "2027-01-02T04:44:14Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: tenant-payments
  resourceVersion: "266"
  uid: 2bb272e9-5807-4803-b649-524166901291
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
  creationTimestamp: "2027-01-02T04:44:14Z"
  name: released
  namespace: tenant-payments
  resourceVersion: "319"
  uid: df1a53ec-78a8-4433-b66d-3d6e2ea30381
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T04:44:14.245Z"
    allotment.dev/id: tenant-payments/team
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: tenant-acme/team
    allotment.dev/source-namespace-uid: 4327f744-4920-494a-b724-a57bc5577979
    allotment.dev/source-tenant: acme
  creationTimestamp: "2027-01-02T04:44:14Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: team
  name: team
  namespace: tenant-payments
  resourceVersion: "304"
  uid: a0ce5edb-4991-49fc-8da1-5f2ea6a92f50
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T04:44:23.900Z"
    allotment.dev/id: tenant-shop/login
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/login
    allotment.dev/source-namespace-uid: 19b94fcf-7230-4af3-b47e-c96e5b9b0d3b
  creationTimestamp: "2027-01-02T04:44:23Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: login
  name: login
  namespace: tenant-shop
  resourceVersion: "412"
  uid: cd19e0ac-3534-4d24-8949-598c5f6f081f
stringData:
  host: first
  password: mJjDmcAGIEFxr1OLseKogIwp0wI9NymT
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T04:44:21.024Z"
    allotment.dev/copy-policy: protected
    allotment.dev/id: tenant-till/lost
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/share: .
    allotment.dev/source: garden/lost
    allotment.dev/source-namespace-uid: 19b94fcf-7230-4af3-b47e-c96e5b9b0d3b
  creationTimestamp: "2027-01-02T04:44:21Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: lost
  name: lost
  namespace: tenant-till
  resourceVersion: "389"
  uid: 30c9acf3-cff0-4b52-8da7-aba430dfbfb3
stringData:
  token: confidential-BELTS55MJE7VAGWVCY5P7JVJLP
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T04:44:20.998Z"
    allotment.dev/copy-policy: protected
    allotment.dev/id: tenant-till/payroll
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/share: .
    allotment.dev/source: garden/payroll
    allotment.dev/source-namespace-uid: 19b94fcf-7230-4af3-b47e-c96e5b9b0d3b
  creationTimestamp: "2027-01-02T04:44:21Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: payroll
  name: payroll
  namespace: tenant-till
  resourceVersion: "388"
  uid: 60a2831e-e16a-4b77-8f49-f65e2b6e93ac
stringData:
  token: confidential-SG6SODTZTCDURY24FRPX4VPIUU
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/change: updated
    allotment.dev/changed-at: "2027-01-02T04:44:26.552Z"
    allotment.dev/id: tenant-trial/login
    allotment.dev/keys-changed-at: '*=2027-01-02T04:44:23.851Z,host=2027-01-02T04:44:26.552Z'
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/login
    allotment.dev/source-namespace-uid: 19b94fcf-7230-4af3-b47e-c96e5b9b0d3b
  creationTimestamp: "2027-01-02T04:44:23Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: login
  name: login
  namespace: tenant-trial
  resourceVersion: "425"
  uid: e29bb9c9-b005-4960-8def-eaa2929c8129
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
  creationTimestamp: "2027-01-02T04:44:14Z"
  labels:
    allotment.dev/role: policy
  name: policy
  namespace: garden
  resourceVersion: "253"
  uid: 47ee605d-fb59-48d0-9ec9-ac7de5e3e421
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T04:44:14.175Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: old-home/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 19b94fcf-7230-4af3-b47e-c96e5b9b0d3b
  creationTimestamp: "2027-01-02T04:44:14Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: old-home
  resourceVersion: "279"
  uid: 882834f5-ec86-4dc8-9145-66fbbb9a4ebe
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T04:44:17.018Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-abroad/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 19b94fcf-7230-4af3-b47e-c96e5b9b0d3b
  creationTimestamp: "2027-01-02T04:44:17Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-abroad
  resourceVersion: "345"
  uid: c817a7cf-2a9e-45ee-aeac-fee9ecb28c62
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T04:44:14.140Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-acme/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 19b94fcf-7230-4af3-b47e-c96e5b9b0d3b
  creationTimestamp: "2027-01-02T04:44:14Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-acme
  resourceVersion: "269"
  uid: 7d041551-67a9-444e-a6a2-e5ebfd7e728b
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T04:44:14.195Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-archive/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 19b94fcf-7230-4af3-b47e-c96e5b9b0d3b
  creationTimestamp: "2027-01-02T04:44:14Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-archive
  resourceVersion: "285"
  uid: 3efd709b-68d1-44eb-9d1f-e1f0a45b90ad
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T04:44:43.175Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-before/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 19b94fcf-7230-4af3-b47e-c96e5b9b0d3b
  creationTimestamp: "2027-01-02T04:44:43Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-before
  resourceVersion: "527"
  uid: 0d76c7cb-7634-4991-ae4c-ae23badb16a6
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T04:44:45.170Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-busy--renewed/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 19b94fcf-7230-4af3-b47e-c96e5b9b0d3b
  creationTimestamp: "2027-01-02T04:44:45Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-busy--renewed
  resourceVersion: "573"
  uid: 106320c1-e1e3-4a26-a0a1-b492f2aa5fd8
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T04:44:44.954Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-busy/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 19b94fcf-7230-4af3-b47e-c96e5b9b0d3b
  creationTimestamp: "2027-01-02T04:44:45Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-busy
  resourceVersion: "559"
  uid: 75b1d958-90d0-4c37-b8a8-f954c8d20d44
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T04:44:36.066Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-careless/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 19b94fcf-7230-4af3-b47e-c96e5b9b0d3b
  creationTimestamp: "2027-01-02T04:44:36Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-careless
  resourceVersion: "487"
  uid: b422a9bc-e0c8-4170-afa9-6b6d291d417d
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T04:44:44.945Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-growing/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 19b94fcf-7230-4af3-b47e-c96e5b9b0d3b
  creationTimestamp: "2027-01-02T04:44:44Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-growing
  resourceVersion: "553"
  uid: 6ce3a18e-abff-4cfe-8eb2-00a4d3b71906
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T04:44:14.241Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-payments--api/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 19b94fcf-7230-4af3-b47e-c96e5b9b0d3b
  creationTimestamp: "2027-01-02T04:44:14Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-payments--api
  resourceVersion: "302"
  uid: f47b0cb6-1430-4e95-8319-2f8cc2942ef9
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T04:44:14.158Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-payments/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 19b94fcf-7230-4af3-b47e-c96e5b9b0d3b
  creationTimestamp: "2027-01-02T04:44:14Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-payments
  resourceVersion: "275"
  uid: 8ba5e664-e993-47f9-833a-365ef253b9eb
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T04:44:20.911Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-production/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 19b94fcf-7230-4af3-b47e-c96e5b9b0d3b
  creationTimestamp: "2027-01-02T04:44:20Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-production
  resourceVersion: "379"
  uid: c4a9cd07-5dc1-43b6-a265-4b90d720571e
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T04:44:28.498Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-remote/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 19b94fcf-7230-4af3-b47e-c96e5b9b0d3b
  creationTimestamp: "2027-01-02T04:44:28Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-remote
  resourceVersion: "441"
  uid: 59eee188-62de-45a4-b573-1164ba642f06
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T04:44:28.475Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-retired/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 19b94fcf-7230-4af3-b47e-c96e5b9b0d3b
  creationTimestamp: "2027-01-02T04:44:28Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-retired
  resourceVersion: "439"
  uid: 92dc5f81-c640-45f2-a7dd-aa9f3c533a66
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T04:44:23.890Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-shop/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 19b94fcf-7230-4af3-b47e-c96e5b9b0d3b
  creationTimestamp: "2027-01-02T04:44:23Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-shop
  resourceVersion: "415"
  uid: fd435693-331f-49a1-b87b-4ae7daf1b1f7
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T04:44:43.145Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-squad-dev/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 19b94fcf-7230-4af3-b47e-c96e5b9b0d3b
  creationTimestamp: "2027-01-02T04:44:43Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-squad-dev
  resourceVersion: "530"
  uid: 9ff70ef0-e979-4f61-b3a9-e145a688d281
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T04:44:28.445Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-studio/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 19b94fcf-7230-4af3-b47e-c96e5b9b0d3b
  creationTimestamp: "2027-01-02T04:44:28Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-studio
  resourceVersion: "434"
  uid: 341d930b-b8cc-4c64-a2c4-9c790e4464a6
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T04:44:20.995Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-till/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 19b94fcf-7230-4af3-b47e-c96e5b9b0d3b
  creationTimestamp: "2027-01-02T04:44:20Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-till
  resourceVersion: "387"
  uid: dd8944ac-3f6b-4164-aa65-b72c7ab27423
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T04:44:23.850Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-trial/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 19b94fcf-7230-4af3-b47e-c96e5b9b0d3b
  creationTimestamp: "2027-01-02T04:44:23Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-trial
  resourceVersion: "407"
  uid: fa9eef75-23b4-426c-9207-986f9f975272
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  annotations:
    allotment.dev/remembered: required
  creationTimestamp: "2027-01-02T04:44:14Z"
  generation: 11
  name: configmap.policy
  namespace: garden
  resourceVersion: "579"
  uid: 2a4bc9fc-4d08-4a1f-9c98-2e3b2015247d
status:
  audience:
    required: true
    shares:
    - {}
  conditions:
  - lastTransitionTime: "2027-01-02T04:44:14Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  current: 20
  deliveredAt: "2027-01-02T04:44:14.271256Z"
  failed: 0
  role: policy
  sourceVersion: "253"
  wanted: 20
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  annotations:
    allotment.dev/remembered: substitute,tenants,token:PW
  creationTimestamp: "2027-01-02T04:44:36Z"
  generation: 1
  name: secret.badge
  namespace: garden
  resourceVersion: "488"
  uid: 8a5cc535-b2fb-426e-9be6-52c59fe21b81
status:
  audience:
    shares:
    - tenants: badge
  conditions:
  - lastTransitionTime: "2027-01-02T04:44:36Z"
    message: No tenant or namespace is entitled to this source
    reason: Delivered
    status: "True"
    type: Ready
  current: 0
  deliveredAt: "2027-01-02T04:44:36.085129Z"
  failed: 0
  role: badge
  sourceVersion: "480"
  wanted: 0
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  annotations:
    allotment.dev/remembered: tenants
  creationTimestamp: "2027-01-02T04:44:17Z"
  generation: 1
  name: secret.db
  namespace: garden
  resourceVersion: "354"
  uid: c52a1260-e8b1-4b23-ae84-1eae03063326
status:
  audience:
    shares:
    - tenants: allotment.dev/tenant=abroad
  conditions:
  - lastTransitionTime: "2027-01-02T04:44:17Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  current: 2
  deliveredAt: "2027-01-02T04:44:17.301660Z"
  failed: 0
  role: db
  sourceVersion: "347"
  wanted: 2
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  creationTimestamp: "2027-01-02T04:44:14Z"
  generation: 2
  name: secret.frozen
  namespace: garden
  ownerReferences:
  - apiVersion: v1
    kind: Secret
    name: frozen
    uid: d302ed50-b1d9-41bd-8b6f-d976f9512b10
  resourceVersion: "331"
  uid: 69a7c4ae-0ccb-4440-9e3d-2774940aea87
status:
  audience:
    shares:
    - {}
  conditions:
  - lastTransitionTime: "2027-01-02T04:44:15Z"
    message: Secret "frozen" is paused; remove its annotation allotment.dev/paused
    reason: Paused
    status: "False"
    type: Ready
  current: 0
  failed: 0
  role: frozen
  sourceVersion: "316"
  wanted: 3
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  annotations:
    allotment.dev/remembered: deletion-policy
  creationTimestamp: "2027-01-02T04:44:14Z"
  generation: 2
  name: secret.kept
  namespace: garden
  resourceVersion: "330"
  uid: 3074cc3f-cd73-42f0-9539-119781d66bbe
status:
  audience:
    shares:
    - {}
  conditions:
  - lastTransitionTime: "2027-01-02T04:44:14Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  current: 3
  deliveredAt: "2027-01-02T04:44:14.194725Z"
  failed: 0
  role: kept
  sourceVersion: "249"
  wanted: 3
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  annotations:
    allotment.dev/record: rotation.secrets.login
    allotment.dev/remembered: soak,substitute,tenants,token:PW,waves
  creationTimestamp: "2027-01-02T04:44:23Z"
  generation: 3
  name: secret.login
  namespace: garden
  resourceVersion: "427"
  uid: 84fe8ad1-1954-44ee-a03a-182a9614a74b
status:
  audience:
    shares:
    - tenants: stage
  conditions:
  - lastTransitionTime: "2027-01-02T04:44:26Z"
    message: Wave 1 of 2 is done, but proved nothing (no workload in it has run with
      the new value); open the next with `allotment promote secret/login --wave 2`
    reason: AwaitingPromotion
    status: "False"
    type: Ready
  current: 1
  failed: 0
  role: login
  sourceVersion: "423"
  wanted: 2
  wave:
    open: 1
    revision: "423"
    startedAt: "2027-01-02T04:44:26Z"
    total: 2
    waiting: 1
    wellSince: "2027-01-02T04:44:26.652226Z"
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  annotations:
    allotment.dev/remembered: protected,tenants
  creationTimestamp: "2027-01-02T04:44:21Z"
  generation: 2
  name: secret.lost
  namespace: garden
  resourceVersion: "396"
  uid: 076972b6-651d-4d90-a923-9a4e93a168e5
status:
  conditions:
  - lastTransitionTime: "2027-01-02T04:44:22Z"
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
  creationTimestamp: "2027-01-02T04:44:21Z"
  generation: 1
  name: secret.payroll
  namespace: garden
  resourceVersion: "391"
  uid: b74bba04-abd3-4af8-b12b-dc5d0074d5d0
status:
  audience:
    shares:
    - tenants: allotment.dev/tenant=till
  conditions:
  - lastTransitionTime: "2027-01-02T04:44:21Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  current: 1
  deliveredAt: "2027-01-02T04:44:21.048933Z"
  failed: 0
  role: payroll
  sourceVersion: "381"
  wanted: 1
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  annotations:
    allotment.dev/remembered: image-pull-secret-for,namespaces,tenants
  creationTimestamp: "2027-01-02T04:44:14Z"
  generation: 4
  name: secret.registry
  namespace: garden
  resourceVersion: "473"
  uid: 6757afcc-ecf7-46cf-b83a-f2cdc4d6341a
status:
  audience:
    shares:
    - namespaces: plain
      tenants: '*'
  conditions:
  - lastTransitionTime: "2027-01-02T04:44:14Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  current: 8
  deliveredAt: "2027-01-02T04:44:14.177027Z"
  failed: 0
  role: registry
  sourceVersion: "247"
  wanted: 8
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  annotations:
    allotment.dev/remembered: substitute,tenants,token:PW
  creationTimestamp: "2027-01-02T04:44:45Z"
  generation: 2
  name: secret.session
  namespace: garden
  resourceVersion: "578"
  uid: 9263dfb6-a38a-44bf-a7d3-cc1c05b664a1
status:
  audience:
    shares:
    - tenants: allotment.dev/tenant=busy
  conditions:
  - lastTransitionTime: "2027-01-02T04:44:45Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  current: 1
  deliveredAt: "2027-01-02T04:44:46.040461Z"
  failed: 0
  role: session
  sourceVersion: "572"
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
  creationTimestamp: "2027-01-02T04:44:36Z"
  generation: 2
  name: secret.slipped
  namespace: garden
  resourceVersion: "508"
  uid: 9b8513fa-ab4a-4539-81ce-1c3ad066db79
status:
  conditions:
  - lastTransitionTime: "2027-01-02T04:44:37Z"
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
  creationTimestamp: "2027-01-02T04:44:14Z"
  generation: 1
  name: secret.tls
  namespace: garden
  resourceVersion: "322"
  uid: 90282bb8-ade2-44db-8e4a-c3d64f783b44
status:
  audience:
    shares:
    - rename: ca
      suffix: ca
      tenants: '*'
  conditions:
  - lastTransitionTime: "2027-01-02T04:44:14Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  copyNames:
  - ca
  current: 3
  deliveredAt: "2027-01-02T04:44:14.304492Z"
  failed: 0
  role: tls
  sourceVersion: "248"
  wanted: 3
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  creationTimestamp: "2027-01-02T04:44:14Z"
  generation: 1
  name: serviceaccount.runner
  namespace: garden
  ownerReferences:
  - apiVersion: v1
    kind: ServiceAccount
    name: runner
    uid: 7267354c-d318-4dcb-adf7-8adb87ae2d4d
  resourceVersion: "314"
  uid: 12150cd5-3cd4-47da-a388-fd5578371a51
status:
  audience:
    shares:
    - {}
  conditions:
  - lastTransitionTime: "2027-01-02T04:44:14Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  current: 3
  failed: 0
  role: runner
  sourceVersion: "261"
  wanted: 3
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  annotations:
    allotment.dev/remembered: tenants
  creationTimestamp: "2027-01-02T04:44:17Z"
  generation: 2
  name: widget.base
  namespace: garden
  resourceVersion: "370"
  uid: f9ad5fec-bab1-419b-a335-303ca45c3b3a
status:
  audience:
    shares:
    - tenants: allotment.dev/tenant=abroad
  conditions:
  - lastTransitionTime: "2027-01-02T04:44:18Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  current: 2
  failed: 0
  role: widget
  sourceVersion: "334"
  wanted: 2
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  creationTimestamp: "2027-01-02T04:44:14Z"
  generation: 1
  name: secret.team
  namespace: tenant-acme
  ownerReferences:
  - apiVersion: v1
    kind: Secret
    name: team
    uid: 000d8a47-917d-4b79-a493-5f3aa7e2b0b6
  resourceVersion: "318"
  uid: be303b4b-44b0-4f38-8b4a-3a224d12a577
status:
  audience:
    shares:
    - {}
  conditions:
  - lastTransitionTime: "2027-01-02T04:44:14Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  current: 2
  deliveredAt: "2027-01-02T04:44:14.295496Z"
  failed: 0
  role: team
  sourceVersion: "293"
  wanted: 2
---
apiVersion: allotment.dev/v1alpha1
kind: MemberCluster
metadata:
  annotations:
    allotment.dev/cluster-uid: 3767404d-8196-489b-81c6-0fa8baf42f5d
    allotment.dev/hub: a6774729-9b50-4131-8430-cd5d44dcaeb9
  creationTimestamp: "2027-01-02T04:44:16Z"
  generation: 1
  name: eu
  resourceVersion: "351"
  uid: d0c88968-607a-4eff-af5b-bcc77ca84184
spec:
  kubeconfigSecretRef:
    name: eu-kubeconfig
status:
  conditions:
  - lastTransitionTime: "2027-01-02T04:44:17Z"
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
    allotment.dev/renewed-at: "2027-01-02T04:44:47Z"
  creationTimestamp: "2027-01-02T04:44:45Z"
  generation: 1
  name: renewed
  namespace: tenant-busy
  resourceVersion: "582"
  uid: ac77334d-7ce7-4abf-8d1a-2dd23748fdad
spec:
  ttl: 99999h0m0s
status:
  conditions:
  - lastTransitionTime: "2027-01-02T04:44:45Z"
    message: The namespace and its copies are in place
    observedGeneration: 1
    reason: Synced
    status: "True"
    type: Ready
  expiresAt: "2038-05-30T19:44:47Z"
  namespace: tenant-busy--renewed
  observedGeneration: 1
  renewal:
    at: "2027-01-02T04:44:47Z"
    value: "2027-01-02T04:44:47Z"
---
apiVersion: allotment.dev/v1alpha1
kind: Subtenant
metadata:
  creationTimestamp: "2027-01-02T04:44:14Z"
  generation: 1
  name: api
  namespace: tenant-payments
  resourceVersion: "313"
  uid: a6468e09-738e-43c1-9540-967347d7ed77
status:
  conditions:
  - lastTransitionTime: "2027-01-02T04:44:14Z"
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
  creationTimestamp: "2027-01-02T04:44:28Z"
  generation: 2
  name: lapsed
  namespace: tenant-studio
  resourceVersion: "471"
  uid: 74b2a634-8653-40d7-ada7-0f7323b76084
spec:
  ttl: 1h0m0s
status:
  conditions:
  - lastTransitionTime: "2027-01-02T04:44:29Z"
    message: The tenant was not renewed in time; to make it again, run `allotment
      renew lapsed -n tenant-studio`
    observedGeneration: 2
    reason: Expired
    status: "False"
    type: Ready
  expiresAt: "2027-01-02T04:44:29Z"
  observedGeneration: 2
---
apiVersion: allotment.dev/v1alpha1
kind: Tenant
metadata:
  annotations:
    allotment.dev/members: eu
  creationTimestamp: "2027-01-02T04:44:17Z"
  finalizers:
  - allotment.dev/members
  generation: 1
  name: abroad
  resourceVersion: "353"
  uid: 7d7b1acd-338a-4c77-b579-34fb2b83d2f4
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
  - lastTransitionTime: "2027-01-02T04:44:17Z"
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
  creationTimestamp: "2027-01-02T04:44:13Z"
  generation: 1
  name: acme
  resourceVersion: "271"
  uid: 88e4ffbd-3ce0-49fc-ae5c-30db206c2edc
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
  - lastTransitionTime: "2027-01-02T04:44:14Z"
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
  creationTimestamp: "2027-01-02T04:44:43Z"
  generation: 1
  name: after
  resourceVersion: "538"
  uid: b3927588-ebff-4d29-93b7-48307dfba91c
spec:
  namespace: tenant-before
  roles: []
status:
  conditions:
  - lastTransitionTime: "2027-01-02T04:44:43Z"
    message: Tenant "before" is being renamed to "after", so it is paused with all
      below it; if that was interrupted, run `allotment rename before after` again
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
  creationTimestamp: "2027-01-02T04:44:14Z"
  generation: 1
  name: archive
  resourceVersion: "255"
  uid: e3436360-efb1-4785-8fe1-767c6d601553
spec:
  deletionPolicy: Retain
  roles: []
status:
  conditions:
  - lastTransitionTime: "2027-01-02T04:44:14Z"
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
  creationTimestamp: "2027-01-02T04:44:43Z"
  generation: 1
  name: before
  resourceVersion: "540"
  uid: 45d8fa48-7735-4c8f-9224-a9a6f6336518
spec:
  roles: []
status:
  conditions:
  - lastTransitionTime: "2027-01-02T04:44:43Z"
    message: Tenant "before" is being renamed to "after", so it is paused with all
      below it; if that was interrupted, run `allotment rename before after` again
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
  creationTimestamp: "2027-01-02T04:44:44Z"
  generation: 1
  name: busy
  resourceVersion: "561"
  uid: 718a4762-f327-4728-a87a-3775e8b0f372
spec:
  maxSubtenants: 1
  roles:
  - session
status:
  conditions:
  - lastTransitionTime: "2027-01-02T04:44:45Z"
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
    allotment.dev/source-namespace-uid: a7199436-1b12-4a36-b681-e18cc62ea573
    allotment.dev/subtenant-created: "2027-01-02T04:44:45Z"
  creationTimestamp: "2027-01-02T04:44:45Z"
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
    uid: 718a4762-f327-4728-a87a-3775e8b0f372
  resourceVersion: "575"
  uid: b4982d14-0bbe-4dee-b2cd-a1e0bf32ddab
spec:
  parent: busy
status:
  conditions:
  - lastTransitionTime: "2027-01-02T04:44:45Z"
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
  creationTimestamp: "2027-01-02T04:44:36Z"
  generation: 2
  name: careless
  resourceVersion: "500"
  uid: 01c917af-8763-433a-855f-f29b4262e47c
status:
  conditions:
  - lastTransitionTime: "2027-01-02T04:44:36Z"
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
  creationTimestamp: "2027-01-02T04:44:43Z"
  generation: 1
  name: division
  resourceVersion: "519"
  uid: 69e95bd8-78db-4436-bbc9-fcf2d8b486e9
spec:
  folder: true
  quota:
    requests.cpu: "10"
  roles:
  - registry
status:
  conditions:
  - lastTransitionTime: "2027-01-02T04:44:43Z"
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
  creationTimestamp: "2027-01-02T04:44:44Z"
  generation: 2
  name: growing
  resourceVersion: "583"
  uid: 37ac6601-e4ff-401f-9f2a-d0808db5ff3b
spec:
  quota:
    pods: "5"
  roles: []
status:
  conditions:
  - lastTransitionTime: "2027-01-02T04:44:45Z"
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
  creationTimestamp: "2027-01-02T04:44:13Z"
  generation: 1
  name: legacy
  resourceVersion: "265"
  uid: d4edca2d-a515-49be-9694-e0148671f200
spec:
  namespace: old-home
  roles:
  - registry
status:
  conditions:
  - lastTransitionTime: "2027-01-02T04:44:14Z"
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
  creationTimestamp: "2027-01-02T04:44:13Z"
  generation: 1
  name: payments
  resourceVersion: "270"
  uid: 78961f0c-3fa1-4fff-8b21-3ba44cd276a6
spec:
  maxSubtenants: 1
  parent: acme
status:
  conditions:
  - lastTransitionTime: "2027-01-02T04:44:14Z"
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
    allotment.dev/source-namespace-uid: f3d89655-46b8-452e-8f4a-ba7afab632cd
    allotment.dev/subtenant-created: "2027-01-02T04:44:14Z"
  creationTimestamp: "2027-01-02T04:44:14Z"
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
    uid: 78961f0c-3fa1-4fff-8b21-3ba44cd276a6
  resourceVersion: "310"
  uid: 74ce989a-b430-4534-bc25-9d7bdccaf398
spec:
  parent: payments
status:
  conditions:
  - lastTransitionTime: "2027-01-02T04:44:14Z"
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
  creationTimestamp: "2027-01-02T04:44:20Z"
  generation: 1
  name: production
  resourceVersion: "386"
  uid: b5be787c-3f69-4ec4-b3c3-08ea850c14cc
spec:
  protected: true
  roles:
  - payroll
  - lost
status:
  conditions:
  - lastTransitionTime: "2027-01-02T04:44:20Z"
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
  creationTimestamp: "2027-01-02T04:44:28Z"
  finalizers:
  - allotment.dev/members
  generation: 1
  name: remote
  resourceVersion: "446"
  uid: 3e601909-7356-4c22-856a-3debb46d71cc
spec:
  memberSelector: {}
  membersOnly: true
  roles:
  - registry
status:
  conditions:
  - lastTransitionTime: "2027-01-02T04:44:28Z"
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
  creationTimestamp: "2027-01-02T04:44:23Z"
  generation: 1
  labels:
    stage: late
  name: shop
  resourceVersion: "416"
  uid: 8ab2b01e-c521-4dfb-85de-b8724e3ce1c7
spec:
  roles:
  - login
status:
  conditions:
  - lastTransitionTime: "2027-01-02T04:44:23Z"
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
  creationTimestamp: "2027-01-02T04:44:43Z"
  generation: 1
  name: squad
  resourceVersion: "520"
  uid: 42e51214-972e-4eec-9333-aea40cff88d3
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
  - lastTransitionTime: "2027-01-02T04:44:43Z"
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
  creationTimestamp: "2027-01-02T04:44:43Z"
  generation: 1
  name: squad-dev
  resourceVersion: "534"
  uid: 218ca0f1-03b8-412e-b305-dfbb0613be54
spec:
  parent: squad
status:
  conditions:
  - lastTransitionTime: "2027-01-02T04:44:43Z"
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
  creationTimestamp: "2027-01-02T04:44:28Z"
  generation: 1
  name: studio
  resourceVersion: "450"
  uid: 7baf08e5-c8d3-4b4c-892a-12ff8a51f8a8
spec:
  maxSubtenants: 1
  quota:
    requests.cpu: "10"
  roles: []
status:
  conditions:
  - lastTransitionTime: "2027-01-02T04:44:28Z"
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
  creationTimestamp: "2027-01-02T04:44:20Z"
  generation: 1
  name: till
  resourceVersion: "390"
  uid: f09b218d-da8c-4b9c-87a2-beef0e5d1e11
spec:
  parent: production
status:
  conditions:
  - lastTransitionTime: "2027-01-02T04:44:21Z"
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
  creationTimestamp: "2027-01-02T04:44:23Z"
  generation: 1
  labels:
    stage: early
  name: trial
  resourceVersion: "414"
  uid: 1ca29587-d89c-45b8-b548-31ff43d1fc4b
spec:
  roles:
  - login
status:
  conditions:
  - lastTransitionTime: "2027-01-02T04:44:23Z"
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
  creationTimestamp: "2027-01-02T04:44:17Z"
  generation: 1
  name: db
  namespace: garden
  resourceVersion: "349"
  uid: 64d8f269-dd71-4667-b5c5-afd6606a5b03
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
  - lastTransitionTime: "2027-01-02T04:44:17Z"
    message: Secret "db" is up to date
    observedGeneration: 1
    reason: Synced
    status: "True"
    type: Ready
  engine: database
  leaseExpiresAt: "2126-12-09T04:44:17Z"
  observedGeneration: 1
---
apiVersion: example.com/v1
kind: Widget
metadata:
  annotations:
    allotment.dev/tenants: allotment.dev/tenant=abroad
  creationTimestamp: "2027-01-02T04:44:17Z"
  generation: 1
  labels:
    allotment.dev/role: widget
  name: base
  namespace: garden
  resourceVersion: "334"
  uid: d4136583-ed0c-4a81-aad3-fd0a8b4f7779
spec:
  size: 1
---
apiVersion: example.com/v1
kind: Widget
metadata:
  annotations:
    allotment.dev/change: updated
    allotment.dev/changed-at: "2027-01-02T04:44:18.170Z"
    allotment.dev/filled-in: '[["spec","address"]]'
    allotment.dev/id: tenant-abroad/base
    allotment.dev/kind: widgets.example.com
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/base
    allotment.dev/source-namespace-uid: 19b94fcf-7230-4af3-b47e-c96e5b9b0d3b
  creationTimestamp: "2027-01-02T04:44:17Z"
  generation: 16
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: widget
  name: base
  namespace: tenant-abroad
  resourceVersion: "373"
  uid: 9c026639-388b-4442-90ba-254eb21b7d17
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
  creationTimestamp: "2027-01-02T04:44:44Z"
  labels:
    allotment.dev/quota: "true"
  name: allotment
  namespace: tenant-growing
  resourceVersion: "584"
  uid: 5208af0b-f8ae-4d21-b854-8f8777d6122e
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
  creationTimestamp: "2027-01-02T04:44:28Z"
  labels:
    allotment.dev/quota: "true"
  name: allotment
  namespace: tenant-retired
  resourceVersion: "449"
  uid: c0e359d6-b5d4-4e93-bc10-57047f239bc6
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
  creationTimestamp: "2027-01-02T04:44:43Z"
  labels:
    allotment.dev/quota: "true"
  name: allotment
  namespace: tenant-squad-dev
  resourceVersion: "533"
  uid: cc2a0634-739d-43ad-ba58-922f1c7c7d74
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
  creationTimestamp: "2027-01-02T04:44:28Z"
  labels:
    allotment.dev/quota: "true"
  name: allotment
  namespace: tenant-studio
  resourceVersion: "445"
  uid: 9d507cac-6e5c-431d-88d2-8bff7bf96024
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
  creationTimestamp: "2027-01-02T04:44:45Z"
  generation: 2
  labels:
    allotment.dev/on-rotation: restart
  name: api
  namespace: tenant-busy
  resourceVersion: "580"
  uid: f0caeee8-8c8d-4508-af7c-66ec0c7efb29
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
        allotment.dev/restarted-for: "2027-01-02T04:44:45.276Z"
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
  creationTimestamp: "2027-01-02T04:44:03Z"
  labels:
    kubernetes.io/metadata.name: kube-system
  name: kube-system
  resourceVersion: "4"
  uid: a6774729-9b50-4131-8430-cd5d44dcaeb9
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
