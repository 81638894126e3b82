package v1alpha1

// AnnotationRefresh is read on a VaultSecret. Each new value makes the controller read the path at once. For a dynamic
// path that issues a new credential.
const AnnotationRefresh = Prefix + "refresh"

// VaultPrefix starts the marks on the Secrets that a VaultSecret writes. They never reach a copy.
const VaultPrefix = "vault." + Prefix

// Marks on the Secrets that a VaultSecret writes. They are a stored format.
const (
	// LabelVaultManaged is "true" on both the Secret and its lease record.
	LabelVaultManaged = VaultPrefix + "managed"
	// AnnotationVaultID is the Secret's own "<namespace>/<name>", which a clone of it gets wrong.
	AnnotationVaultID = VaultPrefix + "id"
	// AnnotationVaultStaticRole is on a Secret from a static role. It is "<role> <time>", where the first part tells
	// roles apart, and the second is when Vault last rotated the role.
	AnnotationVaultStaticRole = VaultPrefix + "static-role"
	// AnnotationVaultWritten is on a Secret from KV version 2. It is "<path> <time>", and says when Vault was given these values.
	AnnotationVaultWritten = VaultPrefix + "written"
	// AnnotationVaultRetained is "true" from when the VaultSecret's deletion policy is Retain until it is Delete.
	AnnotationVaultRetained = VaultPrefix + "retained"
	// AnnotationVaultSetLabels lists the labels that came from the template.
	AnnotationVaultSetLabels = VaultPrefix + "set-labels"
	// AnnotationVaultSetAnnotations lists the annotations that came from the template.
	AnnotationVaultSetAnnotations = VaultPrefix + "set-annotations"
)

// ReasonVaultTokenExpiring takes the place of ReasonSynced while the token in tokenSecretRef is
// near its end and cannot be renewed. Ready is still True.
const ReasonVaultTokenExpiring = "TokenExpiring"

// Reasons of a VaultSecret's Ready condition when it is False. True goes with ReasonSynced.
const (
	ReasonVaultNotInGarden      = "NotInGarden"
	ReasonVaultInvalidSpec      = "InvalidSpec"
	ReasonVaultInvalidReference = "InvalidReference"
	ReasonVaultUnreachable      = "Unreachable"
	ReasonVaultUntrusted        = "UntrustedCertificate"
	ReasonVaultTimeout          = "Timeout"
	ReasonVaultSealed           = "Sealed"
	ReasonVaultLoginFailed      = "LoginFailed"
	ReasonVaultForbidden        = "Forbidden"
	ReasonVaultNotFound         = "NotFound"
	ReasonVaultVersionDeleted   = "VersionDeleted"
	ReasonVaultStaleAnswer      = "StaleAnswer"
	ReasonVaultEmpty            = "Empty"
	ReasonVaultTooLarge         = "TooLarge"
	ReasonVaultInvalidKey       = "InvalidKey"
	ReasonVaultError            = "VaultError"
	ReasonVaultSecretConflict   = "SecretConflict"
	ReasonVaultKubernetesError  = "KubernetesError"
)
