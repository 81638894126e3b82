# What one version of Allotment left in a cluster. Every later version must take it over: never edit this file.
---
apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: "2027-01-02T10:57:54Z"
  labels:
    kubernetes.io/metadata.name: garden
  name: garden
  resourceVersion: "232"
  uid: 2b24699a-aa5d-457f-bac1-b11563ea5501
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
    allotment.dev/tenant-uid: 31c2b9d8-d4b4-4ed2-8abc-67eeb89e6bdf
  creationTimestamp: "2027-01-02T10:57:57Z"
  labels:
    allotment.dev/tenant: legacy
    kubernetes.io/metadata.name: old-home
    legacy.tree.allotment.dev/depth: "0"
  name: old-home
  resourceVersion: "251"
  uid: 50a3527d-1e20-4090-9b48-aa7e4c727e76
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
---
apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: "2027-01-02T10:58:35Z"
  labels:
    kubernetes.io/metadata.name: own-apps
  name: own-apps
  resourceVersion: "553"
  uid: e5c2517b-8f11-46a1-b603-2e7856767a71
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
---
apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: "2027-01-02T10:57:57Z"
  labels:
    kubernetes.io/metadata.name: plain
  name: plain
  resourceVersion: "240"
  uid: 0158899c-72f1-4145-b1f7-62d481f00e7d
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
    allotment.dev/tenant-uid: 6816b3bd-c5ee-4f40-a81e-affd9e15f2b8
  creationTimestamp: "2027-01-02T10:58:03Z"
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
    uid: 6816b3bd-c5ee-4f40-a81e-affd9e15f2b8
  resourceVersion: "339"
  uid: e6dc8619-f199-4dda-9111-168113aee3b2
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
    allotment.dev/tenant-uid: d9745f71-53bb-4f57-9fe5-cd2949884e4c
    contact: ops
  creationTimestamp: "2027-01-02T10:57:57Z"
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
    uid: d9745f71-53bb-4f57-9fe5-cd2949884e4c
  resourceVersion: "246"
  uid: bb1f28a4-501f-4fca-9e90-2406381fede0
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
    allotment.dev/tenant-uid: 27c92359-bf5a-4061-a467-49c3fcc1e6e1
  creationTimestamp: "2027-01-02T10:57:58Z"
  labels:
    allotment.dev/tenant: archive
    archive.tree.allotment.dev/depth: "0"
    kubernetes.io/metadata.name: tenant-archive
  name: tenant-archive
  resourceVersion: "260"
  uid: 07501271-a7ea-4fa2-8199-5df64d5b7770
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
    allotment.dev/tenant-uid: a9c5796e-344a-4112-a688-96693ae31d67
  creationTimestamp: "2027-01-02T10:58:37Z"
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
    uid: a9c5796e-344a-4112-a688-96693ae31d67
  resourceVersion: "559"
  uid: 348037f2-fd1d-47eb-90c5-9fd270e62b93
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
    allotment.dev/tenant-uid: 50b2ad62-4088-4ab3-b4ec-abbac65eef97
  creationTimestamp: "2027-01-02T10:58:32Z"
  labels:
    allotment.dev/tenant: before
    before.tree.allotment.dev/depth: "0"
    kubernetes.io/metadata.name: tenant-before
  name: tenant-before
  resourceVersion: "548"
  uid: f7a7a006-9c75-4a9d-a4bd-38d66248b0e1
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
    allotment.dev/tenant-uid: 39b368cb-8ec4-4b64-8392-c98a744904bc
  creationTimestamp: "2027-01-02T10:58:46Z"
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
    uid: 39b368cb-8ec4-4b64-8392-c98a744904bc
  resourceVersion: "601"
  uid: 58f289a1-6f5c-4441-ad10-c105a33a2e3f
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
    allotment.dev/tenant-uid: 08ce4059-adb5-4110-9e90-29ce7906b163
  creationTimestamp: "2027-01-02T10:58:46Z"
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
    uid: 08ce4059-adb5-4110-9e90-29ce7906b163
  resourceVersion: "617"
  uid: 5ca669ea-2258-48bf-8fd6-357d23820e58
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
    allotment.dev/tenant-uid: d1e0294b-00e9-45ff-85e9-956ff1d226ed
  creationTimestamp: "2027-01-02T10:58:24Z"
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
    uid: d1e0294b-00e9-45ff-85e9-956ff1d226ed
  resourceVersion: "489"
  uid: 0e80c2a6-44ab-49fd-8c0f-29a714c6c004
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
    allotment.dev/tenant-uid: c7fa3248-29e0-4fc5-9b97-5eb90a33b5a3
  creationTimestamp: "2027-01-02T10:58:46Z"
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
    uid: c7fa3248-29e0-4fc5-9b97-5eb90a33b5a3
  resourceVersion: "595"
  uid: 54ac9e48-232c-46ad-847e-078f4c74d8b8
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
    allotment.dev/tenant-uid: 176f184a-d0d5-46a5-aa7f-80af3955c820
    contact: ops
  creationTimestamp: "2027-01-02T10:57:58Z"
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
    uid: 176f184a-d0d5-46a5-aa7f-80af3955c820
  resourceVersion: "247"
  uid: 414375d7-6909-4451-bbd0-3246899ba622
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
    allotment.dev/tenant-uid: 303af66f-1ef9-49e5-a04d-c700fa9c65a8
    contact: ops
  creationTimestamp: "2027-01-02T10:57:59Z"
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
    uid: 303af66f-1ef9-49e5-a04d-c700fa9c65a8
  resourceVersion: "303"
  uid: fcc9ab84-7de7-4e67-b4cb-6d05cca34654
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
    allotment.dev/tenant-uid: 8efda632-be0e-4f62-abee-24663a775ad0
  creationTimestamp: "2027-01-02T10:58:07Z"
  labels:
    allotment.dev/protected: "true"
    allotment.dev/tenant: production
    kubernetes.io/metadata.name: tenant-production
    production.tree.allotment.dev/depth: "0"
  name: tenant-production
  resourceVersion: "384"
  uid: 38138df4-958d-4500-9e5b-6cc06da96f93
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
    allotment.dev/tenant-uid: 3cdb8efd-fee1-46fe-bc9b-44abcfe629a2
  creationTimestamp: "2027-01-02T10:58:15Z"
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
    uid: 3cdb8efd-fee1-46fe-bc9b-44abcfe629a2
  resourceVersion: "441"
  uid: 84c87dbc-507c-4868-a254-b7f045cd58be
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
    allotment.dev/tenant-uid: 816252c3-3380-4c16-8347-7ce8dca4770a
  creationTimestamp: "2027-01-02T10:58:15Z"
  labels:
    allotment.dev/tenant: retired
    kubernetes.io/metadata.name: tenant-retired
    retired.tree.allotment.dev/depth: "0"
    studio.tree.allotment.dev/depth: "1"
  name: tenant-retired
  resourceVersion: "439"
  uid: 07ee0f11-9cce-4470-a581-6f20cab37418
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
    allotment.dev/tenant-uid: bea5f220-73dd-46d1-b121-bcb74237a532
  creationTimestamp: "2027-01-02T10:58:10Z"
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
    uid: bea5f220-73dd-46d1-b121-bcb74237a532
  resourceVersion: "409"
  uid: f1276604-8ab1-4d88-a2ec-83005fbd17a2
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
    allotment.dev/tenant-uid: 3054f701-fe1b-4af8-a6a0-861f54c4ce8f
  creationTimestamp: "2027-01-02T10:58:32Z"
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
    uid: 3054f701-fe1b-4af8-a6a0-861f54c4ce8f
  resourceVersion: "528"
  uid: 22f179d2-16f9-4013-8151-198e67da8390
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
    allotment.dev/tenant-uid: cb24ca82-7ad6-45e3-b1a7-8c8604c01b09
  creationTimestamp: "2027-01-02T10:58:15Z"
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
    uid: cb24ca82-7ad6-45e3-b1a7-8c8604c01b09
  resourceVersion: "433"
  uid: 0cd84abf-a46e-4a53-a3c2-bc649b56ce04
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
    allotment.dev/tenant-uid: 85f19441-014d-4d2f-ac94-8b3a8b8121cf
  creationTimestamp: "2027-01-02T10:58:07Z"
  labels:
    allotment.dev/protected: "true"
    allotment.dev/tenant: till
    kubernetes.io/metadata.name: tenant-till
    production.tree.allotment.dev/depth: "1"
    till.tree.allotment.dev/depth: "0"
  name: tenant-till
  resourceVersion: "387"
  uid: 8e51dbfb-cc41-45f0-b741-ab9152caac8f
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
    allotment.dev/tenant-uid: cdda8790-de2f-4b77-a68b-556e3d6faa09
  creationTimestamp: "2027-01-02T10:58:10Z"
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
    uid: cdda8790-de2f-4b77-a68b-556e3d6faa09
  resourceVersion: "407"
  uid: c0d71039-7542-4ccb-95b7-26f21d66f9d1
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
  creationTimestamp: "2027-01-02T10:57:58Z"
  labels:
    allotment.dev/role: runner
  name: runner
  namespace: garden
  resourceVersion: "271"
  uid: 0fc5473e-571e-46dd-9a2e-f6ca96a1f5ea
---
apiVersion: v1
imagePullSecrets:
- name: registry
kind: ServiceAccount
metadata:
  annotations:
    allotment.dev/added-pull-secrets: registry
  creationTimestamp: "2027-01-02T10:57:59Z"
  name: builder
  namespace: tenant-acme
  resourceVersion: "316"
  uid: 9277a781-842b-4274-8093-5b9abadeb827
---
apiVersion: v1
imagePullSecrets:
- name: registry
kind: ServiceAccount
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T10:57:59.165Z"
    allotment.dev/id: tenant-acme/runner
    allotment.dev/kind: serviceaccounts
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/set-pull-secrets: registry
    allotment.dev/source: garden/runner
    allotment.dev/source-namespace-uid: 2b24699a-aa5d-457f-bac1-b11563ea5501
  creationTimestamp: "2027-01-02T10:57:59Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: runner
  name: runner
  namespace: tenant-acme
  resourceVersion: "286"
  uid: 67002297-531b-4907-8fed-2138e0e90f47
---
apiVersion: v1
imagePullSecrets:
- name: registry
kind: ServiceAccount
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T10:57:59.802Z"
    allotment.dev/id: tenant-payments--api/runner
    allotment.dev/kind: serviceaccounts
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/set-pull-secrets: registry
    allotment.dev/source: garden/runner
    allotment.dev/source-namespace-uid: 2b24699a-aa5d-457f-bac1-b11563ea5501
  creationTimestamp: "2027-01-02T10:57:59Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: runner
  name: runner
  namespace: tenant-payments--api
  resourceVersion: "311"
  uid: 620280cf-7a00-440c-b57e-02ac01d6629e
---
apiVersion: v1
imagePullSecrets:
- name: registry
kind: ServiceAccount
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T10:57:59.171Z"
    allotment.dev/id: tenant-payments/runner
    allotment.dev/kind: serviceaccounts
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/set-pull-secrets: registry
    allotment.dev/source: garden/runner
    allotment.dev/source-namespace-uid: 2b24699a-aa5d-457f-bac1-b11563ea5501
  creationTimestamp: "2027-01-02T10:57:59Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: runner
  name: runner
  namespace: tenant-payments
  resourceVersion: "288"
  uid: de2b9e5b-08bf-4c16-81ed-c721e9e057e7
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  annotations:
    allotment.dev/id: tenant-abroad/allotment:abroad:view
    allotment.dev/kind: rolebindings.rbac.authorization.k8s.io
  creationTimestamp: "2027-01-02T10:58:03Z"
  labels:
    allotment.dev/access: abroad
    allotment.dev/copy: "true"
  name: allotment:abroad:view
  namespace: tenant-abroad
  resourceVersion: "347"
  uid: e733f947-db92-4f35-b70b-e9a7199b9735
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
  creationTimestamp: "2027-01-02T10:57:58Z"
  labels:
    allotment.dev/access: acme
    allotment.dev/copy: "true"
  name: allotment:acme:view
  namespace: tenant-acme
  resourceVersion: "248"
  uid: 92943fc5-7d3b-41a8-86fa-d3c9f6cf7520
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
  creationTimestamp: "2027-01-02T10:58:00Z"
  labels:
    allotment.dev/access: acme
    allotment.dev/copy: "true"
  name: allotment:acme:view
  namespace: tenant-payments--api
  resourceVersion: "314"
  uid: 8fcf61b6-4c77-4d93-8f28-8729b9f99093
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
  creationTimestamp: "2027-01-02T10:57:58Z"
  labels:
    allotment.dev/access: acme
    allotment.dev/copy: "true"
  name: allotment:acme:view
  namespace: tenant-payments
  resourceVersion: "255"
  uid: f530b5af-c11f-4486-b98e-0049ba2c7ac0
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
  creationTimestamp: "2027-01-02T10:58:10Z"
  labels:
    allotment.dev/record: history
  name: allotment-epochs
  namespace: garden
  resourceVersion: "603"
  uid: 6082f099-98b8-4ac6-8408-c160e1d0e594
stringData:
  epochs.json: '{"garden":"2b24699a-aa5d-457f-bac1-b11563ea5501","tenants":{"busy":{"holder":"39b368cb","epoch":"2"},"former":{"holder":"c3393ec2","gone":true},"shop":{"holder":"bea5f220"},"trial":{"holder":"cdda8790"}}}'
type: allotment.dev/history
---
apiVersion: v1
kind: Secret
metadata:
  creationTimestamp: "2027-01-02T10:57:59Z"
  labels:
    allotment.dev/record: history
  name: allotment-history
  namespace: garden
  resourceVersion: "350"
  uid: ad924a81-e00e-4d7a-9582-ec9db22c60d9
stringData:
  history.json: '{"names":[{"kind":"secrets","source":"garden/tls","name":"ca"},{"kind":"secrets","source":"garden/kept","name":"kept","retained":true},{"kind":"secrets","source":"garden/released","name":"released","retained":true}],"members":[{"name":"eu","uid":"3ac4386c-86b2-4cb6-a9ff-4e4c28d6be22","cluster":"5b097ed9-97bc-44fc-8795-f4045c91712f"}]}'
type: allotment.dev/history
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/substitute: PW=generated:badge
    allotment.dev/tenants: badge
  creationTimestamp: "2027-01-02T10:58:24Z"
  labels:
    allotment.dev/role: badge
  name: badge
  namespace: garden
  resourceVersion: "485"
  uid: 5c60dfd5-d2b1-4f30-bd7d-d7d24d3f440c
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
  creationTimestamp: "2027-01-02T10:58:03Z"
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
    uid: c5094406-6312-4d77-8d7b-6ebaf445cd60
  resourceVersion: "353"
  uid: 65d67db0-373f-474f-bffa-53d9be149d25
stringData:
  username: user-1
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    vault.allotment.dev/id: garden/db.vault-lease
  creationTimestamp: "2027-01-02T10:58:03Z"
  labels:
    vault.allotment.dev/managed: "true"
  name: db.vault-lease
  namespace: garden
  resourceVersion: "352"
  uid: 3f2ec70d-7a21-409f-91d3-3e7c54c332ff
stringData:
  leases.json: '{"current":{"lease":{"endpoint":{"address":"http://vault.invalid"},"id":"database/creds/app/1","term":{"seconds":3153600000,"expires":"2126-12-09T10:58:03.612725006Z"},"token":{"value":"stand-in","term":{"seconds":3153600000,"expires":"2126-12-09T10:58:03.589262904Z"}}},"origin":{"address":"http://vault.invalid","identity":"token
    vault-token token","path":"database/creds/app"},"engine":"database","data":{"username":"dXNlci0x"}}}'
type: vault.allotment.dev/leases
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/paused: "true"
  creationTimestamp: "2027-01-02T10:57:59Z"
  labels:
    allotment.dev/role: frozen
  name: frozen
  namespace: garden
  resourceVersion: "326"
  uid: e6d57a2b-e201-47e7-b6f4-c8d903c77240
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
  creationTimestamp: "2027-01-02T10:57:58Z"
  labels:
    allotment.dev/role: kept
  name: kept
  namespace: garden
  resourceVersion: "265"
  uid: 4622ae0a-dfbc-4fbc-a305-9b960d6a6a4b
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
  creationTimestamp: "2027-01-02T10:58:37Z"
  labels:
    allotment.dev/role: licence
  name: licence
  namespace: garden
  resourceVersion: "571"
  uid: 26991772-419a-4c04-89d2-184935bdd500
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
  creationTimestamp: "2027-01-02T10:58:10Z"
  labels:
    allotment.dev/role: login
  name: login
  namespace: garden
  resourceVersion: "427"
  uid: b32bb067-6d28-4820-96d0-9fc0ea6a2df6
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
  creationTimestamp: "2027-01-02T10:58:07Z"
  labels:
    allotment.dev/role: payroll
  name: payroll
  namespace: garden
  resourceVersion: "386"
  uid: 30f1b31f-29a3-4864-a9ed-1898301376f5
stringData:
  token: confidential-SKRUYASPGCDSFPJMCLG7G5J23H
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/expires-at: "2021-01-01"
    allotment.dev/max-age: 1s
    allotment.dev/tenants: allotment.dev/tenant=audited
  creationTimestamp: "2027-01-02T10:58:39Z"
  labels:
    allotment.dev/role: permit
  name: permit
  namespace: garden
  resourceVersion: "580"
  uid: fac72ecb-226e-4967-ac55-6dffea8d21a5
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
  creationTimestamp: "2027-01-02T10:57:58Z"
  labels:
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: garden
  resourceVersion: "259"
  uid: 7e0c7eb5-18f0-4e04-a916-921aa8fe3e21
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
  creationTimestamp: "2027-01-02T10:57:58Z"
  name: released
  namespace: garden
  resourceVersion: "325"
  uid: 03ad77e2-b47f-48f7-a1c8-9520ea81e1b5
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
  creationTimestamp: "2027-01-02T10:58:10Z"
  labels:
    allotment.dev/record: rotation
  name: rotation.secrets.login
  namespace: garden
  resourceVersion: "430"
  uid: 88c52465-d6c7-4dcf-b9bc-75f59e4d2baa
stringData:
  checksum: 1e1b73fd821cf7ef159901417f8e1b41ef8ac916e95be47773d9aebad2e53ec5
  stable.json: '{"type":"allotment.dev/seeded","binary":{"host":"Zmlyc3Q=","password":"UFc=","seed":"MDEyMzQ1Njc4OWFiY2RlZjAxMjM0NTY3ODlhYmNkZWY="}}'
  state.json: '{"stable":{"digest":"2521d51645cc2c14badbb74a34674c43607579347cb338c3356f5d42da2e6b93","shapes":{"":{"name":"login","substitute":"PW=generated:db"}}},"revision":"427","startedAt":"2027-01-02T10:58:13.48152773Z","trial":{"content":{"digest":"c718bb3341ac2c58acaf331163cb92ffe783e8abab4e6d20a28f19ee7c3ad954","shapes":{"":{"name":"login","substitute":"PW=generated:db"}}},"order":"[\"stage=early\"]","open":1,"openedAt":"2027-01-02T10:58:13.48152773Z","lastWave":2,"replaces":true,"wellSince":"2027-01-02T10:58:13.596806266Z"}}'
type: allotment.dev/rotation
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/substitute: PW=generated:db
    allotment.dev/tenants: allotment.dev/tenant=busy
  creationTimestamp: "2027-01-02T10:58:46Z"
  labels:
    allotment.dev/role: session
  name: session
  namespace: garden
  resourceVersion: "625"
  uid: 535c1e1f-1a1f-4b05-aab1-1fe175b96391
stringData:
  host: second
  password: PW
  seed: 0123456789abcdef0123456789abcdef
type: allotment.dev/seeded
---
apiVersion: v1
kind: Secret
metadata:
  creationTimestamp: "2027-01-02T10:58:24Z"
  labels:
    allotment.dev/role: slipped
  name: slipped
  namespace: garden
  resourceVersion: "505"
  uid: d12f90f5-a825-41e6-83d0-4698687ef03d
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
  creationTimestamp: "2027-01-02T10:57:58Z"
  labels:
    allotment.dev/role: tls
  name: tls
  namespace: garden
  resourceVersion: "263"
  uid: d6e398f3-510a-4b30-9f9a-ee74c62583e9
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  creationTimestamp: "2027-01-02T10:58:03Z"
  name: vault-token
  namespace: garden
  resourceVersion: "342"
  uid: ab0a7af4-6122-4ce2-8fcb-b7f6e7316578
stringData:
  token: stand-in
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T10:57:58.719Z"
    allotment.dev/id: old-home/registry
    allotment.dev/kind: secrets
    allotment.dev/pulled-by: builder
    allotment.dev/set-annotations: note
    allotment.dev/set-labels: allotment.dev/role,colour
    allotment.dev/source: garden/registry
    allotment.dev/source-namespace-uid: 2b24699a-aa5d-457f-bac1-b11563ea5501
    note: passed-on
  creationTimestamp: "2027-01-02T10:57:58Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: old-home
  resourceVersion: "266"
  uid: f59c4079-c15a-474d-83d5-d2e7617b3c96
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  creationTimestamp: "2027-01-02T10:58:35Z"
  labels:
    allotment.dev/record: digests
  name: allotment-digests
  namespace: own-apps
  resourceVersion: "557"
  uid: 36407832-09b1-4370-bb08-e3eaa651b1f9
stringData:
  digests.json: '{"salt":"A3TKLW5UHZKCMD5R3URVGWTFVF","objects":{"secrets/own":{"keys":[{"name":"password","digest":"mGGjtPp3P4fxJRQk","at":1798887515000},{"name":"user","digest":"4YhJyBFEmNV2pNNv","at":1798887515000}],"others":{"at":1798887515000}}}}'
type: allotment.dev/digests
---
apiVersion: v1
kind: Secret
metadata:
  creationTimestamp: "2027-01-02T10:58:35Z"
  name: own
  namespace: own-apps
  resourceVersion: "555"
  uid: 0b1c42e3-3107-4948-a25c-1a93d19c8130
stringData:
  password: first
  user: shop
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T10:57:58.719Z"
    allotment.dev/id: plain/registry
    allotment.dev/kind: secrets
    allotment.dev/pulled-by: builder
    allotment.dev/set-annotations: note
    allotment.dev/set-labels: allotment.dev/role,colour
    allotment.dev/source: garden/registry
    allotment.dev/source-namespace-uid: 2b24699a-aa5d-457f-bac1-b11563ea5501
    note: passed-on
  creationTimestamp: "2027-01-02T10:57:58Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: plain
  resourceVersion: "270"
  uid: 44977f3c-1bc2-4aeb-8c4e-e5f3dae06e26
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T10:58:03.894Z"
    allotment.dev/id: tenant-abroad/db
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role,engine
    allotment.dev/source: garden/db
    allotment.dev/source-namespace-uid: 2b24699a-aa5d-457f-bac1-b11563ea5501
  creationTimestamp: "2027-01-02T10:58:03Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: db
    engine: postgres
  name: db
  namespace: tenant-abroad
  resourceVersion: "357"
  uid: 7367e8f6-ede4-4c46-8ccc-45136b7ca64e
stringData:
  username: user-1
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T10:58:03.234Z"
    allotment.dev/id: tenant-abroad/registry
    allotment.dev/kind: secrets
    allotment.dev/pulled-by: builder
    allotment.dev/set-annotations: note
    allotment.dev/set-labels: allotment.dev/role,colour
    allotment.dev/source: garden/registry
    allotment.dev/source-namespace-uid: 2b24699a-aa5d-457f-bac1-b11563ea5501
    note: passed-on
  creationTimestamp: "2027-01-02T10:58:03Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: tenant-abroad
  resourceVersion: "345"
  uid: 7f74f453-83e7-4589-80f9-d52d81db0dbb
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T10:57:59.099Z"
    allotment.dev/id: tenant-acme/ca
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/tls
    allotment.dev/source-namespace-uid: 2b24699a-aa5d-457f-bac1-b11563ea5501
  creationTimestamp: "2027-01-02T10:57:59Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: tls
  name: ca
  namespace: tenant-acme
  resourceVersion: "283"
  uid: 24dcdb32-7c31-4354-b41f-14e1bd08ceb1
stringData:
  ca: public
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  creationTimestamp: "2027-01-02T10:58:00Z"
  name: foreign
  namespace: tenant-acme
  resourceVersion: "313"
  uid: 8c33e0b8-14f9-4b2d-98a2-e3d5fb4230cc
stringData:
  token: theirs
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T10:57:59.384Z"
    allotment.dev/id: tenant-acme/frozen
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/frozen
    allotment.dev/source-namespace-uid: 2b24699a-aa5d-457f-bac1-b11563ea5501
  creationTimestamp: "2027-01-02T10:57:59Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: frozen
  name: frozen
  namespace: tenant-acme
  resourceVersion: "292"
  uid: ee42ffb3-2349-4641-8362-442bde199129
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T10:57:59.300Z"
    allotment.dev/copy-policy: retain
    allotment.dev/id: tenant-acme/kept
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/kept
    allotment.dev/source-namespace-uid: 2b24699a-aa5d-457f-bac1-b11563ea5501
  creationTimestamp: "2027-01-02T10:57:59Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: kept
  name: kept
  namespace: tenant-acme
  resourceVersion: "291"
  uid: c8fefb26-a4aa-42cc-944d-92e16c0c2e79
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T10:57:58.719Z"
    allotment.dev/id: tenant-acme/registry
    allotment.dev/kind: secrets
    allotment.dev/pulled-by: builder
    allotment.dev/set-annotations: note
    allotment.dev/set-labels: allotment.dev/role,colour
    allotment.dev/source: garden/registry
    allotment.dev/source-namespace-uid: 2b24699a-aa5d-457f-bac1-b11563ea5501
    note: passed-on
  creationTimestamp: "2027-01-02T10:57:58Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: tenant-acme
  resourceVersion: "269"
  uid: b5785c9c-164b-4542-8cac-6ff096485829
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
  creationTimestamp: "2027-01-02T10:57:59Z"
  name: released
  namespace: tenant-acme
  resourceVersion: "329"
  uid: fa0d50d8-e680-429b-8773-987567124924
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  creationTimestamp: "2027-01-02T10:57:59Z"
  labels:
    allotment.dev/role: team
  name: team
  namespace: tenant-acme
  resourceVersion: "302"
  uid: f66d016f-23ae-4ae6-a31f-6fd04a5e8fac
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
    allotment.dev/changed-at: "2027-01-02T10:58:38.927Z"
    allotment.dev/id: tenant-audited/licence
    allotment.dev/keys-changed-at: '*=2027-01-02T10:58:37.653Z,token=2027-01-02T10:58:38.927Z'
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/licence
    allotment.dev/source-namespace-uid: 2b24699a-aa5d-457f-bac1-b11563ea5501
  creationTimestamp: "2027-01-02T10:58:37Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: licence
  name: licence
  namespace: tenant-audited
  resourceVersion: "572"
  uid: 0ad76ad3-427e-4ab1-b844-c0b19ee585c7
stringData:
  ca: public
  token: second
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T10:58:44.427Z"
    allotment.dev/id: tenant-audited/permit
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/permit
    allotment.dev/source-namespace-uid: 2b24699a-aa5d-457f-bac1-b11563ea5501
  creationTimestamp: "2027-01-02T10:58:44Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: permit
  name: permit
  namespace: tenant-audited
  resourceVersion: "590"
  uid: 7dfb2ce0-c4a9-4bb0-b39f-a19cebadf7ea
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
    allotment.dev/changed-at: "2027-01-02T10:58:47.030Z"
    allotment.dev/id: tenant-busy/session
    allotment.dev/keys-changed-at: '*=2027-01-02T10:58:46.413Z,host=2027-01-02T10:58:47.030Z'
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/session
    allotment.dev/source-namespace-uid: 2b24699a-aa5d-457f-bac1-b11563ea5501
  creationTimestamp: "2027-01-02T10:58:46Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: session
  name: session
  namespace: tenant-busy
  resourceVersion: "626"
  uid: d751c9fa-60b6-4408-a298-b890c9149985
stringData:
  host: second
  password: annh1v985Vo0BIJxg4TMTeavQSAHL1IH
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T10:57:59.803Z"
    allotment.dev/id: tenant-payments--api/ca
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/tls
    allotment.dev/source-namespace-uid: 2b24699a-aa5d-457f-bac1-b11563ea5501
  creationTimestamp: "2027-01-02T10:57:59Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: tls
  name: ca
  namespace: tenant-payments--api
  resourceVersion: "308"
  uid: 52569aea-b10e-4f7f-bfd4-9c77caaffef1
stringData:
  ca: public
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T10:57:59.803Z"
    allotment.dev/id: tenant-payments--api/frozen
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/frozen
    allotment.dev/source-namespace-uid: 2b24699a-aa5d-457f-bac1-b11563ea5501
  creationTimestamp: "2027-01-02T10:58:00Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: frozen
  name: frozen
  namespace: tenant-payments--api
  resourceVersion: "315"
  uid: 3a2f4805-df0f-43a7-9c42-139f6f079295
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T10:57:59.802Z"
    allotment.dev/copy-policy: retain
    allotment.dev/id: tenant-payments--api/kept
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/kept
    allotment.dev/source-namespace-uid: 2b24699a-aa5d-457f-bac1-b11563ea5501
  creationTimestamp: "2027-01-02T10:57:59Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: kept
  name: kept
  namespace: tenant-payments--api
  resourceVersion: "307"
  uid: e9728ac2-037a-4a88-a5c1-10d8422371ce
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T10:57:59.803Z"
    allotment.dev/id: tenant-payments--api/registry
    allotment.dev/kind: secrets
    allotment.dev/pulled-by: builder
    allotment.dev/set-annotations: note
    allotment.dev/set-labels: allotment.dev/role,colour
    allotment.dev/source: garden/registry
    allotment.dev/source-namespace-uid: 2b24699a-aa5d-457f-bac1-b11563ea5501
    note: passed-on
  creationTimestamp: "2027-01-02T10:57:59Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: tenant-payments--api
  resourceVersion: "310"
  uid: c0de1a2d-a1eb-44c6-84b6-efb405562463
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
  creationTimestamp: "2027-01-02T10:57:59Z"
  name: released
  namespace: tenant-payments--api
  resourceVersion: "327"
  uid: 4a746691-240e-427e-9c38-88300b636701
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T10:57:59.986Z"
    allotment.dev/id: tenant-payments--api/team
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: tenant-acme/team
    allotment.dev/source-namespace-uid: bb1f28a4-501f-4fca-9e90-2406381fede0
    allotment.dev/source-tenant: acme
  creationTimestamp: "2027-01-02T10:58:00Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: team
  name: team
  namespace: tenant-payments--api
  resourceVersion: "318"
  uid: a0c6739b-fe71-465f-b0a4-4315949a07a5
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T10:57:59.099Z"
    allotment.dev/id: tenant-payments/ca
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/tls
    allotment.dev/source-namespace-uid: 2b24699a-aa5d-457f-bac1-b11563ea5501
  creationTimestamp: "2027-01-02T10:57:59Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: tls
  name: ca
  namespace: tenant-payments
  resourceVersion: "282"
  uid: 5c5693ba-4c1c-49db-bd06-d713e0e1948d
stringData:
  ca: public
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T10:57:59.384Z"
    allotment.dev/id: tenant-payments/frozen
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/frozen
    allotment.dev/source-namespace-uid: 2b24699a-aa5d-457f-bac1-b11563ea5501
  creationTimestamp: "2027-01-02T10:57:59Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: frozen
  name: frozen
  namespace: tenant-payments
  resourceVersion: "293"
  uid: 0ed57f16-5e75-4015-9f14-80d3a4089049
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T10:57:59.299Z"
    allotment.dev/copy-policy: retain
    allotment.dev/id: tenant-payments/kept
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/kept
    allotment.dev/source-namespace-uid: 2b24699a-aa5d-457f-bac1-b11563ea5501
  creationTimestamp: "2027-01-02T10:57:59Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: kept
  name: kept
  namespace: tenant-payments
  resourceVersion: "289"
  uid: fe3ff845-69da-445e-aa9f-57e5221aa17e
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T10:57:58.718Z"
    allotment.dev/id: tenant-payments/registry
    allotment.dev/kind: secrets
    allotment.dev/pulled-by: builder
    allotment.dev/set-annotations: note
    allotment.dev/set-labels: allotment.dev/role,colour
    allotment.dev/source: garden/registry
    allotment.dev/source-namespace-uid: 2b24699a-aa5d-457f-bac1-b11563ea5501
    note: passed-on
  creationTimestamp: "2027-01-02T10:57:58Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: registry
    colour: green
  name: registry
  namespace: tenant-payments
  resourceVersion: "267"
  uid: 3a1a6509-4de8-4f8a-9919-f458ad2ee36e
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
  creationTimestamp: "2027-01-02T10:57:59Z"
  name: released
  namespace: tenant-payments
  resourceVersion: "328"
  uid: b9a04392-4c86-41f5-80d4-562ff3739ad3
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T10:57:59.985Z"
    allotment.dev/id: tenant-payments/team
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: tenant-acme/team
    allotment.dev/source-namespace-uid: bb1f28a4-501f-4fca-9e90-2406381fede0
    allotment.dev/source-tenant: acme
  creationTimestamp: "2027-01-02T10:58:00Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: team
  name: team
  namespace: tenant-payments
  resourceVersion: "317"
  uid: 843695e1-d639-426a-b8de-04cbf1ffb81c
stringData:
  ca: public
  token: first
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T10:58:10.731Z"
    allotment.dev/id: tenant-shop/login
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/login
    allotment.dev/source-namespace-uid: 2b24699a-aa5d-457f-bac1-b11563ea5501
  creationTimestamp: "2027-01-02T10:58:10Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: login
  name: login
  namespace: tenant-shop
  resourceVersion: "418"
  uid: 27dcd295-021c-4bf8-b9bb-75793b2f200f
stringData:
  host: first
  password: mJjDmcAGIEFxr1OLseKogIwp0wI9NymT
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T10:58:07.646Z"
    allotment.dev/copy-policy: protected
    allotment.dev/id: tenant-till/lost
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/share: .
    allotment.dev/source: garden/lost
    allotment.dev/source-namespace-uid: 2b24699a-aa5d-457f-bac1-b11563ea5501
  creationTimestamp: "2027-01-02T10:58:07Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: lost
  name: lost
  namespace: tenant-till
  resourceVersion: "397"
  uid: d3bddf32-7ef5-4b00-a660-b7d07a3e396e
stringData:
  token: confidential-KSFMAB3GI46W7NCPIHUGYLO3C3
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T10:58:07.604Z"
    allotment.dev/copy-policy: protected
    allotment.dev/id: tenant-till/payroll
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/share: .
    allotment.dev/source: garden/payroll
    allotment.dev/source-namespace-uid: 2b24699a-aa5d-457f-bac1-b11563ea5501
  creationTimestamp: "2027-01-02T10:58:07Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: payroll
  name: payroll
  namespace: tenant-till
  resourceVersion: "395"
  uid: ebe78986-b37d-4f93-818e-d60e025ce491
stringData:
  token: confidential-SKRUYASPGCDSFPJMCLG7G5J23H
type: Opaque
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    allotment.dev/change: updated
    allotment.dev/changed-at: "2027-01-02T10:58:13.494Z"
    allotment.dev/id: tenant-trial/login
    allotment.dev/keys-changed-at: '*=2027-01-02T10:58:10.730Z,host=2027-01-02T10:58:13.494Z'
    allotment.dev/kind: secrets
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/login
    allotment.dev/source-namespace-uid: 2b24699a-aa5d-457f-bac1-b11563ea5501
  creationTimestamp: "2027-01-02T10:58:10Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: login
  name: login
  namespace: tenant-trial
  resourceVersion: "429"
  uid: a2db7d47-5394-4647-980d-cb35695d3456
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
  creationTimestamp: "2027-01-02T10:57:58Z"
  labels:
    allotment.dev/role: policy
  name: policy
  namespace: garden
  resourceVersion: "268"
  uid: a8c85fbe-8ea1-4b02-92fb-6a1c1226fedf
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T10:57:58.960Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: old-home/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 2b24699a-aa5d-457f-bac1-b11563ea5501
  creationTimestamp: "2027-01-02T10:57:59Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: old-home
  resourceVersion: "280"
  uid: d94ea3fe-495b-4018-ac21-5dba5c198852
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T10:58:03.229Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-abroad/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 2b24699a-aa5d-457f-bac1-b11563ea5501
  creationTimestamp: "2027-01-02T10:58:03Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-abroad
  resourceVersion: "344"
  uid: 9d88fe44-343b-4415-baef-e52553cad3dc
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T10:57:58.965Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-acme/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 2b24699a-aa5d-457f-bac1-b11563ea5501
  creationTimestamp: "2027-01-02T10:57:59Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-acme
  resourceVersion: "279"
  uid: 59d7e264-716b-476d-98a6-fabedc68e3bc
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T10:57:58.965Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-archive/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 2b24699a-aa5d-457f-bac1-b11563ea5501
  creationTimestamp: "2027-01-02T10:57:58Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-archive
  resourceVersion: "275"
  uid: 5ef94838-198f-470d-b35c-a17f6efa61ba
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T10:58:37.557Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-audited/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 2b24699a-aa5d-457f-bac1-b11563ea5501
  creationTimestamp: "2027-01-02T10:58:37Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-audited
  resourceVersion: "561"
  uid: 3d1dc298-73ac-49b9-9e1e-f575581be67c
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T10:58:32.942Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-before/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 2b24699a-aa5d-457f-bac1-b11563ea5501
  creationTimestamp: "2027-01-02T10:58:33Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-before
  resourceVersion: "537"
  uid: f544a9a8-5b61-4d46-8f6a-9071fe21ff25
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T10:58:46.747Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-busy--renewed/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 2b24699a-aa5d-457f-bac1-b11563ea5501
  creationTimestamp: "2027-01-02T10:58:46Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-busy--renewed
  resourceVersion: "618"
  uid: 9e51c150-1233-4233-a214-6f546256902a
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T10:58:46.368Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-busy/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 2b24699a-aa5d-457f-bac1-b11563ea5501
  creationTimestamp: "2027-01-02T10:58:46Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-busy
  resourceVersion: "606"
  uid: bf9e8887-bbf2-4dcc-a9e5-175380e5de14
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T10:58:24.686Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-careless/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 2b24699a-aa5d-457f-bac1-b11563ea5501
  creationTimestamp: "2027-01-02T10:58:24Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-careless
  resourceVersion: "495"
  uid: 644bb4a8-7775-4ab2-9ba0-d45bae69e270
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T10:58:46.170Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-growing/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 2b24699a-aa5d-457f-bac1-b11563ea5501
  creationTimestamp: "2027-01-02T10:58:46Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-growing
  resourceVersion: "597"
  uid: 4375c40e-dafb-4ec3-bda3-0133420412cd
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T10:57:59.803Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-payments--api/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 2b24699a-aa5d-457f-bac1-b11563ea5501
  creationTimestamp: "2027-01-02T10:57:59Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-payments--api
  resourceVersion: "309"
  uid: f8f8c397-1b66-4644-840b-fd61df6de03f
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T10:57:58.960Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-payments/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 2b24699a-aa5d-457f-bac1-b11563ea5501
  creationTimestamp: "2027-01-02T10:57:59Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-payments
  resourceVersion: "278"
  uid: 8d6799ea-6e7f-4b6f-b7b8-190ba3b90a41
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T10:58:07.403Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-production/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 2b24699a-aa5d-457f-bac1-b11563ea5501
  creationTimestamp: "2027-01-02T10:58:07Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-production
  resourceVersion: "389"
  uid: e00eab11-9e28-449c-ba05-7d6f15ce1d98
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T10:58:15.956Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-remote/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 2b24699a-aa5d-457f-bac1-b11563ea5501
  creationTimestamp: "2027-01-02T10:58:15Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-remote
  resourceVersion: "446"
  uid: 1f89e72b-b37f-4844-b2e9-fa15f980b345
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T10:58:15.808Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-retired/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 2b24699a-aa5d-457f-bac1-b11563ea5501
  creationTimestamp: "2027-01-02T10:58:16Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-retired
  resourceVersion: "452"
  uid: fc82c7b1-4105-441b-9278-82e2fd20d4f7
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T10:58:10.594Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-shop/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 2b24699a-aa5d-457f-bac1-b11563ea5501
  creationTimestamp: "2027-01-02T10:58:10Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-shop
  resourceVersion: "416"
  uid: f5e3543f-0e4b-4825-adb6-cb9d9da9a600
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T10:58:32.768Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-squad-dev/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 2b24699a-aa5d-457f-bac1-b11563ea5501
  creationTimestamp: "2027-01-02T10:58:32Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-squad-dev
  resourceVersion: "531"
  uid: a9736186-2f82-4f4b-81e0-c1180e3191bd
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T10:58:15.620Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-studio/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 2b24699a-aa5d-457f-bac1-b11563ea5501
  creationTimestamp: "2027-01-02T10:58:15Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-studio
  resourceVersion: "436"
  uid: 8b18c215-6a61-45a8-a1c4-82665bc4efcf
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T10:58:07.498Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-till/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 2b24699a-aa5d-457f-bac1-b11563ea5501
  creationTimestamp: "2027-01-02T10:58:07Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-till
  resourceVersion: "394"
  uid: 3e09420b-d416-4686-9753-528f600c75a9
---
apiVersion: v1
data:
  rule: strict
kind: ConfigMap
metadata:
  annotations:
    allotment.dev/changed-at: "2027-01-02T10:58:10.564Z"
    allotment.dev/copy-policy: required
    allotment.dev/id: tenant-trial/policy
    allotment.dev/kind: configmaps
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/policy
    allotment.dev/source-namespace-uid: 2b24699a-aa5d-457f-bac1-b11563ea5501
  creationTimestamp: "2027-01-02T10:58:10Z"
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: policy
  name: policy
  namespace: tenant-trial
  resourceVersion: "411"
  uid: f67c304c-f682-4348-94b7-b59f851a3e1c
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  annotations:
    allotment.dev/remembered: required
  creationTimestamp: "2027-01-02T10:57:59Z"
  generation: 16
  name: configmap.policy
  namespace: garden
  resourceVersion: "628"
  uid: f8c5e0cc-4fdc-4fbd-846b-36a5200b21f0
status:
  audience:
    required: true
    shares:
    - {}
  changedAt: "2027-01-02T10:57:58Z"
  conditions:
  - lastTransitionTime: "2027-01-02T10:58:47Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  contentSeenAt: "2027-01-02T10:58:47.440614Z"
  current: 21
  deliveredAt: "2027-01-02T10:57:59.154786Z"
  failed: 0
  mayBeOlder: true
  role: policy
  sourceVersion: "268"
  wanted: 21
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  annotations:
    allotment.dev/remembered: substitute,tenants,token:PW
  creationTimestamp: "2027-01-02T10:58:24Z"
  generation: 2
  name: secret.badge
  namespace: garden
  resourceVersion: "515"
  uid: 2169a9a9-7e15-480e-8c16-999e603d4088
status:
  audience:
    shares:
    - tenants: badge
  changedAt: "2027-01-02T10:58:24Z"
  conditions:
  - lastTransitionTime: "2027-01-02T10:58:24Z"
    message: No tenant or namespace is entitled to this source
    reason: Delivered
    status: "True"
    type: Ready
  contentSeenAt: "2027-01-02T10:58:25.868109Z"
  current: 0
  deliveredAt: "2027-01-02T10:58:24.867758Z"
  failed: 0
  mayBeOlder: true
  role: badge
  sourceVersion: "485"
  wanted: 0
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  annotations:
    allotment.dev/remembered: tenants
  creationTimestamp: "2027-01-02T10:58:04Z"
  generation: 1
  name: secret.db
  namespace: garden
  resourceVersion: "361"
  uid: 1e9a9f86-283f-430b-a31d-f4647f8e4440
status:
  audience:
    shares:
    - tenants: allotment.dev/tenant=abroad
  changedAt: "2027-01-02T10:58:03Z"
  conditions:
  - lastTransitionTime: "2027-01-02T10:58:04Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  contentSeenAt: "2027-01-02T10:58:04.286657Z"
  current: 2
  deliveredAt: "2027-01-02T10:58:04.286692Z"
  expiresAt: "2126-12-09T10:58:03Z"
  expiresBy: Lease
  expiringAt: "2126-12-09T10:58:03Z"
  failed: 0
  mayBeOlder: true
  role: db
  sourceVersion: "353"
  wanted: 2
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  creationTimestamp: "2027-01-02T10:57:59Z"
  generation: 2
  name: secret.frozen
  namespace: garden
  ownerReferences:
  - apiVersion: v1
    kind: Secret
    name: frozen
    uid: e6d57a2b-e201-47e7-b6f4-c8d903c77240
  resourceVersion: "331"
  uid: f11874ed-8b49-4247-a9b8-f1d7f9efc8fe
status:
  audience:
    shares:
    - {}
  changedAt: "2027-01-02T10:58:00Z"
  conditions:
  - lastTransitionTime: "2027-01-02T10:58:00Z"
    message: Secret "frozen" is paused; remove its annotation allotment.dev/paused
    reason: Paused
    status: "False"
    type: Ready
  contentSeenAt: "2027-01-02T10:58:00.635340Z"
  current: 0
  failed: 0
  role: frozen
  sourceVersion: "326"
  wanted: 3
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  annotations:
    allotment.dev/remembered: deletion-policy
  creationTimestamp: "2027-01-02T10:57:59Z"
  generation: 2
  name: secret.kept
  namespace: garden
  resourceVersion: "324"
  uid: f51155b9-d04e-4870-9d74-63ce8bce2cb9
status:
  audience:
    shares:
    - {}
  changedAt: "2027-01-02T10:57:58Z"
  conditions:
  - lastTransitionTime: "2027-01-02T10:58:00Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  contentSeenAt: "2027-01-02T10:58:00.323956Z"
  current: 3
  deliveredAt: "2027-01-02T10:58:00.323993Z"
  failed: 0
  mayBeOlder: true
  role: kept
  sourceVersion: "265"
  wanted: 3
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  annotations:
    allotment.dev/remembered: tenants
  creationTimestamp: "2027-01-02T10:58:37Z"
  generation: 3
  name: secret.licence
  namespace: garden
  resourceVersion: "573"
  uid: 36dcc7b4-67ea-4720-b06f-4035c078f9ce
status:
  audience:
    shares:
    - tenants: allotment.dev/tenant=audited
  changedAt: "2027-01-02T10:58:38Z"
  conditions:
  - lastTransitionTime: "2027-01-02T10:58:37Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  - lastTransitionTime: "2027-01-02T10:58:37Z"
    message: The content ended at 2021-01-01T00:00:00Z; replace it, and move allotment.dev/expires-at
    reason: Expiring
    status: "True"
    type: Expiring
  - lastTransitionTime: "2027-01-02T10:58:38Z"
    message: The content has not changed since 2027-01-02T10:58:38Z, and its max-age
      is 1 second; rotate it
    reason: Overdue
    status: "True"
    type: Overdue
  contentSeenAt: "2027-01-02T10:58:39.784378Z"
  current: 1
  deliveredAt: "2027-01-02T10:58:39.784396Z"
  earlierExpiresAt: "2020-01-01T00:00:00Z"
  expiresAt: "2021-01-01T00:00:00Z"
  expiresBy: Annotation
  expiringAt: "2020-12-18T00:00:00Z"
  failed: 0
  overdueAt: "2027-01-02T10:58:39Z"
  role: licence
  sourceVersion: "571"
  wanted: 1
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  annotations:
    allotment.dev/record: rotation.secrets.login
    allotment.dev/remembered: soak,substitute,tenants,token:PW,waves
  creationTimestamp: "2027-01-02T10:58:10Z"
  generation: 3
  name: secret.login
  namespace: garden
  resourceVersion: "431"
  uid: e1700cea-d34b-4c2d-8b5b-b2dabeb55614
status:
  audience:
    shares:
    - tenants: stage
  changedAt: "2027-01-02T10:58:13Z"
  conditions:
  - lastTransitionTime: "2027-01-02T10:58:13Z"
    message: Wave 1 of 2 is done, but proved nothing (no workload in it has run with
      the new value); open the next with `allotment promote secret/login --wave 2`
    reason: AwaitingPromotion
    status: "False"
    type: Ready
  contentSeenAt: "2027-01-02T10:58:13.716581Z"
  current: 1
  failed: 0
  role: login
  sourceVersion: "427"
  wanted: 2
  wave:
    open: 1
    revision: "427"
    startedAt: "2027-01-02T10:58:13Z"
    total: 2
    waiting: 1
    wellSince: "2027-01-02T10:58:13.596806Z"
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  annotations:
    allotment.dev/remembered: protected,tenants
  creationTimestamp: "2027-01-02T10:58:07Z"
  generation: 2
  name: secret.lost
  namespace: garden
  resourceVersion: "402"
  uid: 5cde7f36-d948-4438-9c7c-2083afac2a46
status:
  changedAt: "2027-01-02T10:58:07Z"
  conditions:
  - lastTransitionTime: "2027-01-02T10:58:08Z"
    message: 1 copy is left without a source, but protected (in tenant-till); restore
      the source, with its label, to resume delivery, or run `allotment prune secret/lost`
      to confirm the removal
    reason: RemovalHeld
    status: "False"
    type: Ready
  contentSeenAt: "2027-01-02T10:58:07.695478Z"
  current: 0
  failed: 0
  mayBeOlder: true
  removalHeld: 1
  role: lost
  wanted: 0
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  annotations:
    allotment.dev/remembered: protected,tenants
  creationTimestamp: "2027-01-02T10:58:07Z"
  generation: 1
  name: secret.payroll
  namespace: garden
  resourceVersion: "398"
  uid: b4d6bf20-2c8a-4d5c-989a-3b34bdd49aa3
status:
  audience:
    shares:
    - tenants: allotment.dev/tenant=till
  changedAt: "2027-01-02T10:58:07Z"
  conditions:
  - lastTransitionTime: "2027-01-02T10:58:07Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  contentSeenAt: "2027-01-02T10:58:07.659487Z"
  current: 1
  deliveredAt: "2027-01-02T10:58:07.659510Z"
  failed: 0
  mayBeOlder: true
  role: payroll
  sourceVersion: "386"
  wanted: 1
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  annotations:
    allotment.dev/remembered: tenants
  creationTimestamp: "2027-01-02T10:58:40Z"
  generation: 3
  name: secret.permit
  namespace: garden
  resourceVersion: "592"
  uid: 44902e51-e06c-4212-a30d-b674b454c23c
status:
  audience:
    shares:
    - tenants: allotment.dev/tenant=audited
  changedAt: "2027-01-02T10:58:40Z"
  conditions:
  - lastTransitionTime: "2027-01-02T10:58:40Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  - lastTransitionTime: "2027-01-02T10:58:40Z"
    message: The content has not changed since 2027-01-02T10:58:40Z, and its max-age
      is 1 second; rotate it
    reason: Overdue
    status: "True"
    type: Overdue
  - lastTransitionTime: "2027-01-02T10:58:40Z"
    message: The content ended at 2021-01-01T00:00:00Z; replace it, and move allotment.dev/expires-at
    reason: Expiring
    status: "True"
    type: Expiring
  contentSeenAt: "2027-01-02T10:58:44.480498Z"
  current: 1
  deliveredAt: "2027-01-02T10:58:41.048087Z"
  earlierExpiresAt: "2020-01-01T00:00:00Z"
  expiresAt: "2021-01-01T00:00:00Z"
  expiresBy: Annotation
  expiringAt: "2020-12-18T00:00:00Z"
  failed: 0
  overdueAt: "2027-01-02T10:58:41Z"
  role: permit
  sourceVersion: "580"
  wanted: 1
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  annotations:
    allotment.dev/remembered: image-pull-secret-for,namespaces,tenants
  creationTimestamp: "2027-01-02T10:57:58Z"
  generation: 6
  name: secret.registry
  namespace: garden
  resourceVersion: "454"
  uid: 96da2da6-3768-40ca-b90c-c5deecbe8d63
status:
  audience:
    shares:
    - namespaces: plain
      tenants: '*'
  changedAt: "2027-01-02T10:57:58Z"
  conditions:
  - lastTransitionTime: "2027-01-02T10:58:05Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  contentSeenAt: "2027-01-02T10:58:16.038002Z"
  current: 8
  deliveredAt: "2027-01-02T10:57:58.901321Z"
  failed: 0
  mayBeOlder: true
  role: registry
  sourceVersion: "259"
  wanted: 8
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  annotations:
    allotment.dev/remembered: substitute,tenants,token:PW
  creationTimestamp: "2027-01-02T10:58:46Z"
  generation: 2
  name: secret.session
  namespace: garden
  resourceVersion: "627"
  uid: c9e6886c-212b-4d2f-8a78-3a17a5fd959d
status:
  audience:
    shares:
    - tenants: allotment.dev/tenant=busy
  changedAt: "2027-01-02T10:58:46Z"
  conditions:
  - lastTransitionTime: "2027-01-02T10:58:46Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  contentSeenAt: "2027-01-02T10:58:47.216370Z"
  current: 1
  deliveredAt: "2027-01-02T10:58:47.216393Z"
  failed: 0
  role: session
  sourceVersion: "625"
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
  creationTimestamp: "2027-01-02T10:58:24Z"
  generation: 2
  name: secret.slipped
  namespace: garden
  resourceVersion: "512"
  uid: f7230bea-52d5-4ad1-9db7-f5dfff3f4999
status:
  changedAt: "2027-01-02T10:58:24Z"
  conditions:
  - lastTransitionTime: "2027-01-02T10:58:25Z"
    message: 'Secret "slipped" is held: it has lost the annotation allotment.dev/tenants;
      put that back, or run `kubectl annotate secret slipped -n garden ''allotment.dev/tenants=*''`
      to share it with all tenants'
    reason: InvalidSource
    status: "False"
    type: Ready
  contentSeenAt: "2027-01-02T10:58:25.745773Z"
  current: 0
  failed: 0
  mayBeOlder: true
  role: slipped
  sourceVersion: "505"
  wanted: 0
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  annotations:
    allotment.dev/remembered: keys.ca,rename.ca,tenants.ca
  creationTimestamp: "2027-01-02T10:57:59Z"
  generation: 2
  name: secret.tls
  namespace: garden
  resourceVersion: "334"
  uid: 86dbd8b3-b225-4ce1-aee1-86647be4a590
status:
  audience:
    shares:
    - rename: ca
      suffix: ca
      tenants: '*'
  changedAt: "2027-01-02T10:57:58Z"
  conditions:
  - lastTransitionTime: "2027-01-02T10:57:59Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  contentSeenAt: "2027-01-02T10:58:01.207165Z"
  copyNames:
  - ca
  current: 3
  deliveredAt: "2027-01-02T10:57:59.205325Z"
  failed: 0
  mayBeOlder: true
  role: tls
  sourceVersion: "263"
  wanted: 3
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  creationTimestamp: "2027-01-02T10:57:59Z"
  generation: 2
  name: serviceaccount.runner
  namespace: garden
  ownerReferences:
  - apiVersion: v1
    kind: ServiceAccount
    name: runner
    uid: 0fc5473e-571e-46dd-9a2e-f6ca96a1f5ea
  resourceVersion: "335"
  uid: 7fe17f7c-2b16-49f7-80ab-0bc3dfd39361
status:
  audience:
    shares:
    - {}
  changedAt: "2027-01-02T10:57:58Z"
  conditions:
  - lastTransitionTime: "2027-01-02T10:57:59Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  contentSeenAt: "2027-01-02T10:58:01.478913Z"
  current: 3
  failed: 0
  mayBeOlder: true
  role: runner
  sourceVersion: "271"
  wanted: 3
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  annotations:
    allotment.dev/remembered: tenants
  creationTimestamp: "2027-01-02T10:58:03Z"
  generation: 2
  name: widget.base
  namespace: garden
  resourceVersion: "367"
  uid: 687d836b-edbd-45bd-9240-35537752c316
status:
  audience:
    shares:
    - tenants: allotment.dev/tenant=abroad
  changedAt: "2027-01-02T10:58:03Z"
  conditions:
  - lastTransitionTime: "2027-01-02T10:58:04Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  contentSeenAt: "2027-01-02T10:58:04.546588Z"
  current: 2
  failed: 0
  mayBeOlder: true
  role: widget
  sourceVersion: "340"
  wanted: 2
---
apiVersion: allotment.dev/v1alpha1
kind: Delivery
metadata:
  creationTimestamp: "2027-01-02T10:58:00Z"
  generation: 1
  name: secret.team
  namespace: tenant-acme
  ownerReferences:
  - apiVersion: v1
    kind: Secret
    name: team
    uid: f66d016f-23ae-4ae6-a31f-6fd04a5e8fac
  resourceVersion: "323"
  uid: dc70668e-52fd-4268-9fb5-8f957fdb2a97
status:
  audience:
    shares:
    - {}
  changedAt: "2027-01-02T10:57:59Z"
  conditions:
  - lastTransitionTime: "2027-01-02T10:58:00Z"
    message: Every recipient has this version
    reason: Delivered
    status: "True"
    type: Ready
  contentSeenAt: "2027-01-02T10:58:00.200645Z"
  current: 2
  deliveredAt: "2027-01-02T10:58:00.200674Z"
  failed: 0
  mayBeOlder: true
  role: team
  sourceVersion: "302"
  wanted: 2
---
apiVersion: allotment.dev/v1alpha1
kind: MemberCluster
metadata:
  annotations:
    allotment.dev/cluster-uid: 5b097ed9-97bc-44fc-8795-f4045c91712f
    allotment.dev/hub: 6d82ef9d-3cbd-4a35-9414-37597374e5a5
  creationTimestamp: "2027-01-02T10:58:03Z"
  generation: 1
  name: eu
  resourceVersion: "356"
  uid: 3ac4386c-86b2-4cb6-a9ff-4e4c28d6be22
spec:
  kubeconfigSecretRef:
    name: eu-kubeconfig
status:
  conditions:
  - lastTransitionTime: "2027-01-02T10:58:03Z"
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
    allotment.dev/renewed-at: "2027-01-02T10:58:49Z"
  creationTimestamp: "2027-01-02T10:58:46Z"
  generation: 1
  name: renewed
  namespace: tenant-busy
  resourceVersion: "631"
  uid: 90494927-ed7f-453c-ba1c-60f8f161544f
spec:
  ttl: 99999h0m0s
status:
  conditions:
  - lastTransitionTime: "2027-01-02T10:58:46Z"
    message: The namespace and its copies are in place
    observedGeneration: 1
    reason: Synced
    status: "True"
    type: Ready
  expiresAt: "2038-05-31T01:58:49Z"
  namespace: tenant-busy--renewed
  observedGeneration: 1
  renewal:
    at: "2027-01-02T10:58:49Z"
    value: "2027-01-02T10:58:49Z"
---
apiVersion: allotment.dev/v1alpha1
kind: Subtenant
metadata:
  creationTimestamp: "2027-01-02T10:57:59Z"
  generation: 1
  name: api
  namespace: tenant-payments
  resourceVersion: "322"
  uid: 6954f4e6-d249-4104-b26a-a5eeddc11dae
status:
  conditions:
  - lastTransitionTime: "2027-01-02T10:58:00Z"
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
  creationTimestamp: "2027-01-02T10:58:16Z"
  generation: 2
  name: lapsed
  namespace: tenant-studio
  resourceVersion: "477"
  uid: 94405afb-2b4a-494a-9940-8e3db4ef3a0b
spec:
  ttl: 1h0m0s
status:
  conditions:
  - lastTransitionTime: "2027-01-02T10:58:17Z"
    message: The tenant was not renewed in time; to make it again, run `allotment
      renew lapsed -n tenant-studio`
    observedGeneration: 2
    reason: Expired
    status: "False"
    type: Ready
  expiresAt: "2027-01-02T10:58:17Z"
  observedGeneration: 2
---
apiVersion: allotment.dev/v1alpha1
kind: Tenant
metadata:
  annotations:
    allotment.dev/members: eu
  creationTimestamp: "2027-01-02T10:58:03Z"
  finalizers:
  - allotment.dev/members
  generation: 1
  name: abroad
  resourceVersion: "362"
  uid: 6816b3bd-c5ee-4f40-a81e-affd9e15f2b8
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
  - lastTransitionTime: "2027-01-02T10:58:04Z"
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
  creationTimestamp: "2027-01-02T10:57:57Z"
  generation: 1
  name: acme
  resourceVersion: "254"
  uid: d9745f71-53bb-4f57-9fe5-cd2949884e4c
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
  - lastTransitionTime: "2027-01-02T10:57:58Z"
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
  creationTimestamp: "2027-01-02T10:58:33Z"
  generation: 1
  name: after
  resourceVersion: "545"
  uid: 20e677ec-6bee-43c1-9084-e3e6ebd1e7ca
spec:
  namespace: tenant-before
  roles: []
status:
  conditions:
  - lastTransitionTime: "2027-01-02T10:58:33Z"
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
  creationTimestamp: "2027-01-02T10:57:58Z"
  generation: 1
  name: archive
  resourceVersion: "262"
  uid: 27c92359-bf5a-4061-a467-49c3fcc1e6e1
spec:
  deletionPolicy: Retain
  roles: []
status:
  conditions:
  - lastTransitionTime: "2027-01-02T10:57:58Z"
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
  creationTimestamp: "2027-01-02T10:58:37Z"
  generation: 2
  name: audited
  resourceVersion: "591"
  uid: a9c5796e-344a-4112-a688-96693ae31d67
spec:
  roles:
  - licence
  - permit
status:
  conditions:
  - lastTransitionTime: "2027-01-02T10:58:37Z"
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
  creationTimestamp: "2027-01-02T10:58:32Z"
  generation: 1
  name: before
  resourceVersion: "549"
  uid: 50b2ad62-4088-4ab3-b4ec-abbac65eef97
spec:
  roles: []
status:
  conditions:
  - lastTransitionTime: "2027-01-02T10:58:33Z"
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
  creationTimestamp: "2027-01-02T10:58:46Z"
  generation: 1
  name: busy
  resourceVersion: "609"
  uid: 39b368cb-8ec4-4b64-8392-c98a744904bc
spec:
  maxSubtenants: 1
  roles:
  - session
status:
  conditions:
  - lastTransitionTime: "2027-01-02T10:58:46Z"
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
    allotment.dev/source-namespace-uid: 58f289a1-6f5c-4441-ad10-c105a33a2e3f
    allotment.dev/subtenant-created: "2027-01-02T10:58:46Z"
  creationTimestamp: "2027-01-02T10:58:46Z"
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
    uid: 39b368cb-8ec4-4b64-8392-c98a744904bc
  resourceVersion: "621"
  uid: 08ce4059-adb5-4110-9e90-29ce7906b163
spec:
  parent: busy
status:
  conditions:
  - lastTransitionTime: "2027-01-02T10:58:46Z"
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
  creationTimestamp: "2027-01-02T10:58:24Z"
  generation: 2
  name: careless
  resourceVersion: "507"
  uid: d1e0294b-00e9-45ff-85e9-956ff1d226ed
status:
  conditions:
  - lastTransitionTime: "2027-01-02T10:58:25Z"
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
  creationTimestamp: "2027-01-02T10:58:32Z"
  generation: 1
  name: division
  resourceVersion: "586"
  uid: bf2e5e7b-c542-42a5-beb4-1d58b6408dc9
spec:
  folder: true
  quota:
    requests.cpu: "10"
  roles:
  - registry
status:
  conditions:
  - lastTransitionTime: "2027-01-02T10:58:32Z"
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
  creationTimestamp: "2027-01-02T10:58:46Z"
  generation: 2
  name: growing
  resourceVersion: "632"
  uid: c7fa3248-29e0-4fc5-9b97-5eb90a33b5a3
spec:
  quota:
    pods: "5"
  roles: []
status:
  conditions:
  - lastTransitionTime: "2027-01-02T10:58:46Z"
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
  creationTimestamp: "2027-01-02T10:57:58Z"
  generation: 1
  name: legacy
  resourceVersion: "256"
  uid: 31c2b9d8-d4b4-4ed2-8abc-67eeb89e6bdf
spec:
  namespace: old-home
  roles:
  - registry
status:
  conditions:
  - lastTransitionTime: "2027-01-02T10:57:58Z"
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
  creationTimestamp: "2027-01-02T10:57:57Z"
  generation: 1
  name: payments
  resourceVersion: "261"
  uid: 176f184a-d0d5-46a5-aa7f-80af3955c820
spec:
  maxSubtenants: 1
  parent: acme
status:
  conditions:
  - lastTransitionTime: "2027-01-02T10:57:58Z"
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
    allotment.dev/source-namespace-uid: 414375d7-6909-4451-bbd0-3246899ba622
    allotment.dev/subtenant-created: "2027-01-02T10:57:59Z"
  creationTimestamp: "2027-01-02T10:57:59Z"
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
    uid: 176f184a-d0d5-46a5-aa7f-80af3955c820
  resourceVersion: "319"
  uid: 303af66f-1ef9-49e5-a04d-c700fa9c65a8
spec:
  parent: payments
status:
  conditions:
  - lastTransitionTime: "2027-01-02T10:58:00Z"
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
  creationTimestamp: "2027-01-02T10:58:07Z"
  generation: 1
  name: production
  resourceVersion: "391"
  uid: 8efda632-be0e-4f62-abee-24663a775ad0
spec:
  protected: true
  roles:
  - payroll
  - lost
status:
  conditions:
  - lastTransitionTime: "2027-01-02T10:58:07Z"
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
  creationTimestamp: "2027-01-02T10:58:15Z"
  finalizers:
  - allotment.dev/members
  generation: 1
  name: remote
  resourceVersion: "449"
  uid: 3cdb8efd-fee1-46fe-bc9b-44abcfe629a2
spec:
  memberSelector: {}
  membersOnly: true
  roles:
  - registry
status:
  conditions:
  - lastTransitionTime: "2027-01-02T10:58:16Z"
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
  creationTimestamp: "2027-01-02T10:58:10Z"
  generation: 1
  labels:
    stage: late
  name: shop
  resourceVersion: "422"
  uid: bea5f220-73dd-46d1-b121-bcb74237a532
spec:
  roles:
  - login
status:
  conditions:
  - lastTransitionTime: "2027-01-02T10:58:10Z"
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
  creationTimestamp: "2027-01-02T10:58:32Z"
  generation: 1
  name: squad
  resourceVersion: "587"
  uid: b63ef7c8-1b70-4a28-9b76-de02c976c14f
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
  - lastTransitionTime: "2027-01-02T10:58:32Z"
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
  creationTimestamp: "2027-01-02T10:58:32Z"
  generation: 1
  name: squad-dev
  resourceVersion: "543"
  uid: 3054f701-fe1b-4af8-a6a0-861f54c4ce8f
spec:
  parent: squad
status:
  conditions:
  - lastTransitionTime: "2027-01-02T10:58:33Z"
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
  creationTimestamp: "2027-01-02T10:58:15Z"
  generation: 1
  name: studio
  resourceVersion: "517"
  uid: cb24ca82-7ad6-45e3-b1a7-8c8604c01b09
spec:
  maxSubtenants: 1
  quota:
    requests.cpu: "10"
  roles: []
status:
  conditions:
  - lastTransitionTime: "2027-01-02T10:58:16Z"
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
  creationTimestamp: "2027-01-02T10:58:07Z"
  generation: 1
  name: till
  resourceVersion: "396"
  uid: 85f19441-014d-4d2f-ac94-8b3a8b8121cf
spec:
  parent: production
status:
  conditions:
  - lastTransitionTime: "2027-01-02T10:58:07Z"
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
  creationTimestamp: "2027-01-02T10:58:10Z"
  generation: 1
  labels:
    stage: early
  name: trial
  resourceVersion: "419"
  uid: cdda8790-de2f-4b77-a68b-556e3d6faa09
spec:
  roles:
  - login
status:
  conditions:
  - lastTransitionTime: "2027-01-02T10:58:10Z"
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
  creationTimestamp: "2027-01-02T10:58:03Z"
  generation: 1
  name: db
  namespace: garden
  resourceVersion: "354"
  uid: c5094406-6312-4d77-8d7b-6ebaf445cd60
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
  - lastTransitionTime: "2027-01-02T10:58:03Z"
    message: Secret "db" is up to date
    observedGeneration: 1
    reason: Synced
    status: "True"
    type: Ready
  engine: database
  leaseExpiresAt: "2126-12-09T10:58:03Z"
  observedGeneration: 1
---
apiVersion: example.com/v1
kind: Widget
metadata:
  annotations:
    allotment.dev/tenants: allotment.dev/tenant=abroad
  creationTimestamp: "2027-01-02T10:58:03Z"
  generation: 1
  labels:
    allotment.dev/role: widget
  name: base
  namespace: garden
  resourceVersion: "340"
  uid: 8dee402c-478e-4eb8-92db-995169d64b91
spec:
  size: 1
---
apiVersion: example.com/v1
kind: Widget
metadata:
  annotations:
    allotment.dev/change: updated
    allotment.dev/changed-at: "2027-01-02T10:58:05.353Z"
    allotment.dev/filled-in: '[["spec","address"]]'
    allotment.dev/id: tenant-abroad/base
    allotment.dev/kind: widgets.example.com
    allotment.dev/set-labels: allotment.dev/role
    allotment.dev/source: garden/base
    allotment.dev/source-namespace-uid: 2b24699a-aa5d-457f-bac1-b11563ea5501
  creationTimestamp: "2027-01-02T10:58:03Z"
  generation: 16
  labels:
    allotment.dev/copy: "true"
    allotment.dev/role: widget
  name: base
  namespace: tenant-abroad
  resourceVersion: "381"
  uid: 52e0892f-3a1f-4d1c-885f-a85beb2697ad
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
  creationTimestamp: "2027-01-02T10:58:46Z"
  labels:
    allotment.dev/quota: "true"
  name: allotment
  namespace: tenant-growing
  resourceVersion: "633"
  uid: 89637880-13db-414e-bdd3-6356cf8f3ec7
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
  creationTimestamp: "2027-01-02T10:58:16Z"
  labels:
    allotment.dev/quota: "true"
  name: allotment
  namespace: tenant-retired
  resourceVersion: "456"
  uid: 346da241-ab44-4f82-84c8-2fee8b06dd6b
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
  creationTimestamp: "2027-01-02T10:58:32Z"
  labels:
    allotment.dev/quota: "true"
  name: allotment
  namespace: tenant-squad-dev
  resourceVersion: "542"
  uid: 6b5a8022-7e1a-4221-a4f9-99d76b51d9c8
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
  creationTimestamp: "2027-01-02T10:58:15Z"
  labels:
    allotment.dev/quota: "true"
  name: allotment
  namespace: tenant-studio
  resourceVersion: "453"
  uid: a6c2c487-b199-492a-8bbe-554203b32e8e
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
  creationTimestamp: "2027-01-02T10:58:35Z"
  generation: 1
  labels:
    allotment.dev/on-rotation: restart-any
  name: api
  namespace: own-apps
  resourceVersion: "556"
  uid: 863acf2a-e4aa-47ca-b922-391f3e148bfa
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
  creationTimestamp: "2027-01-02T10:58:46Z"
  generation: 2
  labels:
    allotment.dev/on-rotation: restart
  name: api
  namespace: tenant-busy
  resourceVersion: "629"
  uid: fb829c97-c705-4320-837d-fd1d34e8f41e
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
        allotment.dev/restarted-for: "2027-01-02T10:58:47.030Z"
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
  creationTimestamp: "2027-01-02T10:57:31Z"
  labels:
    kubernetes.io/metadata.name: kube-system
  name: kube-system
  resourceVersion: "3"
  uid: 6d82ef9d-3cbd-4a35-9414-37597374e5a5
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
