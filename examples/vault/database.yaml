# Shares a leased database credential with the gold tenants, logging in by Kubernetes auth.
#   vault write auth/kubernetes/role/allotment audience=vault token_policies=allotment token_period=1h \
#     bound_service_account_names=vault-reader bound_service_account_namespaces=garden
apiVersion: v1
kind: ServiceAccount
metadata:
  name: vault-reader
  namespace: garden
---
apiVersion: allotment.dev/v1alpha1
kind: VaultSecret
metadata:
  name: reports-db
  namespace: garden
spec:
  address: https://vault.example:8200
  caSecretRef: {name: vault-ca}
  auth:
    kubernetes: {role: allotment, serviceAccountName: vault-reader}
  path: database/creds/reports
  # The default, and enough for pods that mount the Secret and read it again. Pods that take it through env keep the old
  # credential until they restart: for those, add revokeWhenUnused: true, which needs the chart's restarts.enabled.
  revokeDelay: 2m
  template:
    labels:
      allotment.dev/role: reports
    annotations:
      allotment.dev/tenants: tier=gold
