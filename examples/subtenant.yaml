# An admin of tenant-search (see access.yaml) applies this, with no cluster rights.
# It makes the Tenant search--preview and the namespace tenant-search--preview.
apiVersion: allotment.dev/v1alpha1
kind: Subtenant
metadata:
  name: preview
  namespace: tenant-search
spec:
  # Optional: a preview pulls images, and needs nothing else that search gets.
  roles: [registry]
