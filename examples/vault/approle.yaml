# Shares an API key from a Vault namespace, logging in by AppRole.
#   vault write -f -field=secret_id auth/approle/role/allotment/secret-id |
#     kubectl create secret generic vault-approle -n garden --from-file=secret-id=/dev/stdin
apiVersion: allotment.dev/v1alpha1
kind: VaultSecret
metadata:
  name: telemetry
  namespace: garden
spec:
  address: https://vault.example:8200
  vaultNamespace: platform
  auth:
    appRole:
      roleID: allotment # vault read auth/approle/role/allotment/role-id
      secretIDSecretRef: {name: vault-approle}
  path: secret/telemetry
  refreshInterval: 5m
  template:
    labels:
      allotment.dev/role: telemetry
