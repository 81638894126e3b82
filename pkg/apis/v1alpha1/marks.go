package v1alpha1

// Prefix starts every label and annotation of Allotment's, except depth labels.
const Prefix = "allotment.dev/"

// Labels.
const (
	// LabelRole makes an object a source, unless --role-label names another label.
	LabelRole = Prefix + "role"
	// LabelTenant names the Tenant that a namespace belongs to.
	LabelTenant = Prefix + "tenant"
	// LabelCopy is "true" on copies and on the RoleBindings made from spec.access.
	LabelCopy = Prefix + "copy"
	// LabelAccess names the Tenant whose spec.access a RoleBinding was made from.
	LabelAccess = Prefix + "access"
	// LabelReadersOf names the Tenant whose administrators a ClusterRole and its binding let read the Tenants of its subtree.
	LabelReadersOf = Prefix + "readers-of"
	// LabelSelfMade is "true" on a Tenant that a Subtenant made.
	LabelSelfMade = Prefix + "self-made"
	// LabelProtected is "true" on the namespaces of a protected Tenant.
	LabelProtected = Prefix + "protected"
	// LabelQuota is "true" on the ResourceQuotas that are cut out of a budget.
	LabelQuota = Prefix + "quota"
	// LabelOnRotation says what a Deployment, StatefulSet, DaemonSet or Argo Rollout needs when something that it reads
	// has changed: OnRotationRestart, OnRotationRestartAny or OnRotationReload.
	LabelOnRotation = Prefix + "on-rotation"
	// LabelRecord is "rotation", "history" or "digests" on the Secrets of those types, which Allotment keeps for itself.
	LabelRecord = Prefix + "record"
	// LabelDepthSuffix follows a tenant's name in the label that gives a
	// namespace's distance from that tenant.
	LabelDepthSuffix = ".tree.allotment.dev/depth"
)

// The values of LabelOnRotation.
const (
	// OnRotationRestart asks for a restart when a copy has changed.
	OnRotationRestart = "restart"
	// OnRotationRestartAny asks for a restart when any Secret or ConfigMap has changed, whoever wrote it.
	OnRotationRestartAny = "restart-any"
	// OnRotationReload says that the program reads its files again by itself.
	OnRotationReload = "reload"
)

// AnnotationIgnoreChanges is read on a workload. It lists the objects that it is not restarted for, as in
// "secret/NAME, configmap/NAME".
const AnnotationIgnoreChanges = Prefix + "ignore-changes"

// Annotations that users write on a source. The first six take a suffix, as
// in "allotment.dev/keys.ca", which makes a further share of the same source.
const (
	AnnotationTenants            = Prefix + "tenants"
	AnnotationNamespaces         = Prefix + "namespaces"
	AnnotationNamespaceSelector  = Prefix + "namespace-selector"
	AnnotationKeys               = Prefix + "keys"
	AnnotationRename             = Prefix + "rename"
	AnnotationSubstitute         = Prefix + "substitute"
	AnnotationRequired           = Prefix + "required"
	AnnotationDeletionPolicy     = Prefix + "deletion-policy"
	AnnotationOnConflict         = Prefix + "on-conflict"
	AnnotationImagePullSecretFor = Prefix + "image-pull-secret-for"
	AnnotationProtected          = Prefix + "protected"
	AnnotationWaves              = Prefix + "waves"
	AnnotationSoak               = Prefix + "soak"
	AnnotationMaxAge             = Prefix + "max-age"
	AnnotationExpiresAt          = Prefix + "expires-at"
	// AnnotationPaused is also read on a Tenant and on the garden namespace.
	AnnotationPaused = Prefix + "paused"
)

// AnnotationUnset is read on a source, a Tenant and a Subtenant. It lists the annotations or fields that have been
// left out on purpose, where losing one would otherwise hold the object.
const AnnotationUnset = Prefix + "unset"

// AnnotationReuseValues is read on a Tenant whose Ready condition has the reason ValueReused. Set to the value that the
// message gives, it lets the tenant have generated values that its name has had before.
const AnnotationReuseValues = Prefix + "reuse-values"

// AnnotationEpoch is read on a Tenant. Changing it gives that tenant alone new generated values.
const AnnotationEpoch = Prefix + "epoch"

// AnnotationAdopted is read on a Tenant, where `allotment adopt` sets it to "true". All of that Tenant's namespaces
// count as adopted, also one that Allotment makes in a member or after a loss. Its previews do not inherit that.
const AnnotationAdopted = Prefix + "adopted"

// AnnotationRenaming is "<old name>:<new name>" on both Tenants while `allotment rename` is under way. It pauses them
// and all below them, and neither owns a namespace meanwhile.
const AnnotationRenaming = Prefix + "renaming"

// AnnotationRenewedAt is read on a Subtenant. It is the time, in RFC 3339, from which spec.ttl counts.
const AnnotationRenewedAt = Prefix + "renewed-at"

// SecretTypeSeeded is the type of a source from whose key SeedKey each tenant's generated values are derived.
// That key is never copied.
const (
	SecretTypeSeeded = Prefix + "seeded"
	SeedKey          = "seed"
)

// The types of the Secrets that Allotment keeps for itself. None is ever a source.
const (
	// SecretTypeRotation holds the stable content of a source with waves, and the state of its rotation.
	SecretTypeRotation = Prefix + "rotation"
	// SecretTypeHistory lists the names that copies have had, and the members that have had copies,
	// or the epochs that Tenants have had.
	SecretTypeHistory = Prefix + "history"
	// SecretTypeDigests is kept beside the workloads with OnRotationRestartAny. It says when each key that they read
	// last changed.
	SecretTypeDigests = Prefix + "digests"
)

// AnnotationAllowDelete lets one of Allotment's CRDs be deleted, if it is "true" there.
const AnnotationAllowDelete = Prefix + "allow-delete"

// Annotations that Allotment writes. They are a stored format: every later
// version reads them.
const (
	// AnnotationSource is "<namespace>/<name>" of a copy's source. On a
	// retained object, AnnotationRetainedFrom takes its place.
	AnnotationSource = Prefix + "source"
	// AnnotationID is a copy's own "<namespace>/<name>"; it tells a copy from a clone of one.
	AnnotationID = Prefix + "id"
	// AnnotationKind is a copy's own resource, such as "secrets". It tells a copy from an object of another kind that an
	// operator has derived from one. A copy that an early release has stored lacks it until its next write.
	AnnotationKind = Prefix + "kind"
	// AnnotationSourceNamespaceUID is the UID of the namespace that a copy's source, or a self-made Tenant's Subtenant,
	// was in.
	AnnotationSourceNamespaceUID = Prefix + "source-namespace-uid"
	// AnnotationSourceTenant names the tenant whose namespace a copy's source was in. A copy from the garden has none.
	AnnotationSourceTenant = Prefix + "source-tenant"
	// AnnotationShare is on the copy of a protected source. It is a dot and the suffix of the share that made it. A copy may lack it.
	AnnotationShare = Prefix + "share"
	// AnnotationCopyPolicy lists what a copy must remember of its source:
	// any of "protected", "required" and "retain", separated by commas.
	AnnotationCopyPolicy = Prefix + "copy-policy"
	// AnnotationChangedAt is when a copy was created or last got new content, in RFC 3339. A copy may lack it.
	AnnotationChangedAt = Prefix + "changed-at"
	// AnnotationKeysChangedAt is on a copy of which only some keys last changed. It has "<key>=<time>" for those that
	// have changed by themselves, and "*=<time>" for all others, separated by commas.
	AnnotationKeysChangedAt = Prefix + "keys-changed-at"
	// AnnotationChange says how a copy got its present content: "updated" in place of other content, "replaced" if the
	// copy has ever taken the place of an immutable one, or "adopted" with an object that had it already. It is absent
	// from a copy that has the content with which it was created.
	AnnotationChange = Prefix + "change"
	// AnnotationRecord is on a Delivery. It names the Secret that holds the record of its source's rotation.
	AnnotationRecord = Prefix + "record"
	// AnnotationRemembered is on a Delivery. It lists those annotations of its source whose loss holds the source.
	AnnotationRemembered = Prefix + "remembered"
	// AnnotationRecordOf is on the Secret that holds the record of a rotation. It is "<resource>/<name>" of the source.
	AnnotationRecordOf = Prefix + "record-of"
	// AnnotationRestartedFor is on a workload's pod template, or on an Argo Rollout itself. It is the time of the change
	// that the last restart was for.
	AnnotationRestartedFor = Prefix + "restarted-for"
	// AnnotationPromoted is on a Delivery. It is "<status.wave.revision>:<wave>", and opens the waves up to that one.
	AnnotationPromoted = Prefix + "promoted"
	// AnnotationPulledBy lists the ServiceAccounts, or "*", that name a copy in imagePullSecrets.
	AnnotationPulledBy = Prefix + "pulled-by"
	// AnnotationRetainedFrom is "<namespace>/<name>" of the source that may take a retained object up again.
	AnnotationRetainedFrom = Prefix + "retained-from"
	// AnnotationSetLabels lists the labels that Allotment passed on to a copy or namespace.
	AnnotationSetLabels = Prefix + "set-labels"
	// AnnotationSetAnnotations lists the annotations that Allotment passed on to a copy or namespace.
	AnnotationSetAnnotations = Prefix + "set-annotations"
	// AnnotationSetPullSecrets lists the imagePullSecrets that a copied ServiceAccount has from its source.
	AnnotationSetPullSecrets = Prefix + "set-pull-secrets"
	// AnnotationAddedPullSecrets lists the imagePullSecrets that
	// image-pull-secret-for added to a ServiceAccount.
	AnnotationAddedPullSecrets = Prefix + "added-pull-secrets"
	// AnnotationFilledIn lists, as JSON arrays of field names, what another
	// controller fills in on a copy of a custom kind.
	AnnotationFilledIn = Prefix + "filled-in"
	// AnnotationSetByServer lists the annotations from a copy's source to which the API server gives values of its own.
	AnnotationSetByServer = Prefix + "set-by-server"
	// AnnotationTenantUID is the UID of the Tenant that a namespace belongs to.
	AnnotationTenantUID = Prefix + "tenant-uid"
	// AnnotationCreated is "true" on a namespace that Allotment created, and absent on one that it adopted.
	AnnotationCreated = Prefix + "created"
	// AnnotationHub names the hub, on a MemberCluster and on all that the hub writes in that member.
	AnnotationHub = Prefix + "hub"
	// AnnotationClusterUID is the UID of kube-system in the cluster that a MemberCluster last reached.
	AnnotationClusterUID = Prefix + "cluster-uid"
	// AnnotationSubtenantCreated is when a self-made Tenant's Subtenant was created.
	AnnotationSubtenantCreated = Prefix + "subtenant-created"
	// AnnotationMembers lists the members in which a Tenant may have a namespace.
	AnnotationMembers = Prefix + "members"
	// AnnotationChargedTo lists, on a ResourceQuota, its tenant and that tenant's ancestors, nearest first.
	AnnotationChargedTo = Prefix + "charged-to"
	// AnnotationRaisingTo has, on a ResourceQuota, the limits that are about to be raised, as "key=amount,key=amount".
	AnnotationRaisingTo = Prefix + "raising-to"
	// AnnotationGranted has, in the same form, how much of its own spec.quota a ResourceQuota's tenant has been granted.
	AnnotationGranted = Prefix + "granted"
)

// FinalizerCRDs keeps the guard on Allotment's CRDs in force when it is deleted together with them.
const FinalizerCRDs = Prefix + "crds"

// FinalizerMembers keeps a Tenant until its namespaces in members are dealt with.
const FinalizerMembers = Prefix + "members"
