# For Amazon Elastic Kubernetes Service. docs/reference/platforms.md says what has been tested.
excludeNamespaces: [amazon-*, aws-*]
