# For clusters that Rancher manages, and for its own. docs/reference/platforms.md says what has been tested.
excludeNamespaces:
  - cattle-*
  - fleet-*
  - cluster-fleet-*
  # Rancher's own cluster has a namespace for each cluster, project and user.
  - local
  - (c|p|u|user)-[a-z0-9]{5}
  - c-m-[a-z0-9]{8}
