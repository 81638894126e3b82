# For Azure Kubernetes Service. docs/reference/platforms.md says what has been tested.
excludeNamespaces: [aks-*, app-routing-system, gatekeeper-system, calico-system, tigera-operator]
