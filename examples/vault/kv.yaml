# Shares a registry login from Vault's KV engine with every tenant.
#   vault kv put secret/registry .dockerconfigjson=@config.json
#   kubectl create secret generic vault-token -n garden --from-file=token=token.txt
apiVersion: allotment.dev/v1alpha1
kind: VaultSecret
metadata:
  name: registry
  namespace: garden
spec:
  address: https://vault.example:8200
  auth:
    tokenSecretRef: {name: vault-token}
  path: secret/registry
  template:
    type: kubernetes.io/dockerconfigjson
    labels:
      allotment.dev/role: registry
