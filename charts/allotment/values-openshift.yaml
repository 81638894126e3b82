# For OpenShift. docs/reference/platforms.md says what has been tested.
excludeNamespaces: [openshift, openshift-*]
rbac:
  # Helm sets this by itself when it can ask the cluster; `helm template` cannot.
  deleteNamespaces: true
