# For Google Kubernetes Engine. docs/reference/platforms.md says what has been tested.
excludeNamespaces: [gke-*, gmp-*, config-management-*, resource-group-system]
rbac:
  # On GKE, system:authenticated is anyone with a Google account, and a cluster may refuse to bind it.
  # Name the groups that use the commands. Cluster administrators need no entry.
  settingsReaders: []
