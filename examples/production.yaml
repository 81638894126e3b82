# A tree and a Secret that a slip cannot take away. See docs/concepts/tenant.md and docs/concepts/sharing.md.
apiVersion: allotment.dev/v1alpha1
kind: Tenant
metadata:
  name: production
  labels: {env: prod}
spec:
  protected: true   # inherited by every tenant below
---
apiVersion: allotment.dev/v1alpha1
kind: Tenant
metadata:
  name: storefront
spec:
  parent: production
---
apiVersion: v1
kind: Secret
metadata:
  name: db
  namespace: garden
  labels:
    allotment.dev/role: database
  annotations:
    allotment.dev/tenants: env=prod
    allotment.dev/protected: "true"   # its copies stay until someone confirms their removal
stringData:
  password: change-me
