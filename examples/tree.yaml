# Three levels: a company, two teams, and a service of one team.
apiVersion: allotment.dev/v1alpha1
kind: Tenant
metadata:
  name: acme
---
apiVersion: allotment.dev/v1alpha1
kind: Tenant
metadata:
  name: payments
spec:
  parent: acme
  # Both of these reach checkout as well.
  namespaceMetadata:
    labels:
      team: payments
  access:
    - clusterRole: admin
      subjects:
        - kind: Group
          name: payments
---
apiVersion: allotment.dev/v1alpha1
kind: Tenant
metadata:
  name: checkout
spec:
  parent: payments
---
apiVersion: allotment.dev/v1alpha1
kind: Tenant
metadata:
  name: marketing
spec:
  parent: acme
  # No role but this one, so no registry credentials.
  roles: [analytics]
