# A password that goes to the canary first, and to production only once the canary runs with it.
#   allotment run --restart-workloads
apiVersion: allotment.dev/v1alpha1
kind: Tenant
metadata:
  name: canary
  labels: {env: canary}
---
apiVersion: allotment.dev/v1alpha1
kind: Tenant
metadata:
  name: live
  labels: {env: live}
---
apiVersion: v1
kind: Secret
metadata:
  name: db
  namespace: garden
  labels: {allotment.dev/role: database}
  annotations:
    allotment.dev/tenants: env in (canary, live)
    allotment.dev/waves: env=canary
    # The default is 1m. In production, give a bad value some minutes to show.
    allotment.dev/soak: 2s
stringData:
  password: first
