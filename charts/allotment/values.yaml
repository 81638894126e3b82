image:
  # No image is published: make one with `make dist` or the Dockerfile, and push it where your nodes can pull.
  repository: allotment
  # Empty means the chart's appVersion.
  tag: ""
  # sha256:...; wins over the tag.
  digest: ""
  pullPolicy: IfNotPresent
imagePullSecrets: []

garden:
  # The namespace that holds the sources.
  namespace: garden
  # Create it if it is missing. The chart never deletes it.
  create: true

# Put before a Tenant's name to make the name of its namespace.
namespacePrefix: tenant-
# The label that makes an object a source.
roleLabel: allotment.dev/role
# A label selector that sources must match as well.
sourceSelector: ""
# What is copied, as <plural>.<group>. Common built-in kinds need no group.
# The controller's rights and the guard on copies follow this list.
kinds: [secrets, configmaps]
# What a tenant may share with its descendants, out of kinds. Unset means
# secrets and configmaps; [] means nothing.
# tenantKinds: [configmaps]

# Hold a source that names no audience, instead of offering it to all tenants.
requireAudience: false
# Further patterns for labels and annotations that copies do not get.
skipMetadata: []
# Patterns for labels and annotations that copies get although they would be kept off.
keepMetadata: []
# Namespaces that no Tenant may take and no pattern matches.
excludeNamespaces: []
# The flags that the last run had and that are left out on purpose, such as require-audience.
unset: []
# How long copies outlive a source that has vanished.
pruneDelay: 5s
# Delete or Retain: what deleting a Tenant that names no deletionPolicy does to a namespace that Allotment made.
defaultDeletionPolicy: Delete
maxConcurrentWrites: 48
# Accept member kubeconfigs that run a program or read a local file.
allowUnsafeKubeconfigs: false
# Can be turned off only with one replica.
leaderElect: true
# Give the Lease a FlowSchema of its own, so that its renewals do not queue behind the writes of copies.
leaseFlowSchema: true

restarts:
  # Restart the workloads labelled allotment.dev/on-rotation=restart when a copy that they use changes, and those
  # labelled restart-any when any Secret or ConfigMap does.
  # The controller then gets the rights to patch workloads, and to list pods, nodes and PersistentVolumes.
  enabled: false
  # How long after the change. Half of it is the margin for kubelets and clocks.
  delay: 10s
  # How long a kubelet may take to refresh a volume. Raise it if kubelets use the Cache strategy in a cluster of over 1,000 nodes.
  reloadDelay: 2m
  # How many restarts may roll at once in each cluster.
  maxConcurrent: 10

log:
  # debug, info, error, or a verbosity from 1 to 7.
  level: info
  # json or console.
  format: json
# Further arguments of `allotment run`, such as --zap-time-encoding=epoch.
extraArgs: []

crds:
  # False if you apply the output of `allotment crds` yourself.
  install: true

# Admission policies.
guards:
  # Copies, access RoleBindings, the ResourceQuotas of budgets and the records in the garden cannot be changed, forged or deleted.
  copies: true
  # The marks on a tenant's namespace cannot be changed or forged.
  namespaces: true
  # The CRDs cannot be deleted by accident. Installed with them, and kept like them.
  crds: true
  # A Tenant switched to Retain cannot be deleted while it may still own its namespace.
  retain: true
  # A protected Tenant and its namespace cannot be deleted, by anyone.
  protected: true
  # With restarts.enabled: the controller can change one annotation of a labelled workload, and nothing else.
  restarts: true

rbac:
  # The ClusterRoles that a Tenant's spec.access, or a copied RoleBinding, may name.
  bindableClusterRoles: [admin, edit, view]
  # Let the built-in admin role manage Subtenants, and view read Deliveries.
  aggregate: true
  # The groups that get the ClusterRole allotment-viewer: the tree and the Deliveries, and no Secret.
  viewers: []
  # Let the controller give the admins in a Tenant's spec.access the right to get the Tenants of its subtree,
  # so that `allotment tree` shows them all their namespaces.
  tenantReaders: true
  # The groups, beside the viewers, that may read the controller's settings, which the commands go by.
  settingsReaders: ["system:authenticated"]
  # Let the controller delete namespaces. It never does so in the hub, but an API server with
  # OwnerReferencesPermissionEnforcement asks for that right before a namespace's owner may change.
  # Unset means true on OpenShift, and false elsewhere.
  # deleteNamespaces: true

serviceAccount:
  name: allotment
  annotations: {}

replicas: 2
resources:
  requests:
    cpu: 100m
    memory: 128Mi
  limits:
    # GOMEMLIMIT is set to 90% of this.
    memory: 512Mi
# Has effect with two replicas or more.
podDisruptionBudget:
  enabled: true
podSecurityContext:
  runAsNonRoot: true
  seccompProfile:
    type: RuntimeDefault
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities:
    drop: [ALL]
podLabels: {}
podAnnotations: {}
priorityClassName: ""
nodeSelector: {}
tolerations: []
affinity: {}
# Empty means a soft spread over nodes and zones.
topologySpreadConstraints: []
extraEnv: []
extraVolumes: []
extraVolumeMounts: []

health:
  port: 8081

metrics:
  enabled: true
  port: 8080
  # Admits to that port the pods of all namespaces but tenants'.
  networkPolicy:
    enabled: true
    # Further peers, for a Prometheus in a tenant's namespace, on the host's network or outside the cluster.
    alsoFrom: []
  # These two need the Prometheus Operator's CRDs.
  serviceMonitor:
    enabled: false
    interval: 30s
    labels: {}
  prometheusRule:
    enabled: false
    labels: {}
  # A ConfigMap for Grafana's dashboard sidecar.
  dashboard:
    enabled: false
    labels:
      grafana_dashboard: "1"
