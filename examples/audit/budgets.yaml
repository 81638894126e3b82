# Budgets for the tenants of ../tree.yaml, and two more groups with access. A server-side apply adds them
# to what those Tenants have:
#   kubectl apply --server-side --field-manager=budgets -f examples/audit/budgets.yaml
apiVersion: allotment.dev/v1alpha1
kind: Tenant
metadata:
  name: acme
spec:
  quota: {requests.cpu: "16", requests.memory: 64Gi}
---
apiVersion: allotment.dev/v1alpha1
kind: Tenant
metadata:
  name: payments
spec:
  quota: {requests.cpu: "10", requests.memory: 32Gi}
---
apiVersion: allotment.dev/v1alpha1
kind: Tenant
metadata:
  name: checkout
spec:
  quota: {requests.cpu: "7", requests.memory: 24Gi}
  access:
    - clusterRole: edit
      subjects: [{kind: Group, name: checkout-oncall}]
---
apiVersion: allotment.dev/v1alpha1
kind: Tenant
metadata:
  name: marketing
spec:
  quota: {requests.cpu: "4", requests.memory: 16Gi}
  access:
    - clusterRole: edit
      subjects: [{kind: Group, name: marketing}]
