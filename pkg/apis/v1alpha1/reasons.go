package v1alpha1

// ConditionReady is the condition type that all of Allotment's kinds have.
const ConditionReady = "Ready"

// A Delivery has each of these conditions only while it is true. The reason is the same word. Neither changes Ready.
const (
	ConditionOverdue  = "Overdue"
	ConditionExpiring = "Expiring"
)

// ReasonUnobserved is a reason of a Tenant, a Delivery and a MemberCluster: the
// controller cannot list or watch something that their status depends on.
const ReasonUnobserved = "Unobserved"

// Reasons of a Tenant's Ready condition, beside ReasonLimitReached. Only ReasonSynced goes with True.
const (
	ReasonSynced               = "Synced"
	ReasonProvisioning         = "Provisioning"
	ReasonNamespaceConflict    = "NamespaceConflict"
	ReasonNamespaceInvalid     = "NamespaceInvalid"
	ReasonNamespaceTerminating = "NamespaceTerminating"
	ReasonParentNotFound       = "ParentNotFound"
	ReasonParentCycle          = "ParentCycle"
	ReasonTooDeep              = "TooDeep"
	ReasonFieldDropped         = "FieldDropped"
	ReasonValueReused          = "ValueReused"
	ReasonGardenNotFound       = "GardenNotFound"
	ReasonPaused               = "Paused"
	ReasonCopyConflict         = "CopyConflict"
	ReasonCopyFailed           = "CopyFailed"
	ReasonMemberNotReady       = "MemberNotReady"
	ReasonNoMemberSelected     = "NoMemberSelected"
	ReasonQuotaShort           = "QuotaShort"
	ReasonOverBudget           = "OverBudget"
)

// Reasons of a Delivery's Ready condition, beside ReasonPaused,
// ReasonCopyConflict and ReasonCopyFailed. Only ReasonDelivered goes with True.
const (
	ReasonDelivered         = "Delivered"
	ReasonInProgress        = "InProgress"
	ReasonInvalidSource     = "InvalidSource"
	ReasonShadowed          = "Shadowed"
	ReasonRemovalHeld       = "RemovalHeld"
	ReasonHalted            = "Halted"
	ReasonAwaitingPromotion = "AwaitingPromotion"
)

// Reasons of a Subtenant's Ready condition, beside those of its Tenant.
const (
	ReasonNotATenant   = "NotATenant"
	ReasonLimitReached = "LimitReached"
	ReasonNameTooLong  = "NameTooLong"
	ReasonExpired      = "Expired"
	ReasonExpiryHeld   = "ExpiryHeld"
)

// Reasons of a MemberCluster's Ready condition. Only ReasonConnected goes with True.
const (
	ReasonConnected          = "Connected"
	ReasonKubeconfigNotFound = "KubeconfigNotFound"
	ReasonKubeconfigInvalid  = "KubeconfigInvalid"
	ReasonKubeconfigRefused  = "KubeconfigRefused"
	ReasonUnauthorized       = "Unauthorized"
	ReasonUnreachable        = "Unreachable"
	ReasonMemberIsHub        = "MemberIsHub"
	ReasonDuplicateMember    = "DuplicateMember"
)
