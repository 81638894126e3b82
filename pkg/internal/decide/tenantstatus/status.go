package tenantstatus

import (
	"time"

	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
)

const (
	// usageGap spaces the writes that change only status.quota, which every pod does.
	usageGap = 10 * time.Second
	// shortfallGap spaces the writes that change only the amounts in a message. One pod changes those for every tenant that waits.
	shortfallGap = 20 * time.Second
)

// Next returns the status that a Tenant should have.
func Next(f Facts, ready condition.Condition) v1alpha1.TenantStatus {
	status := *f.Status.DeepCopy()
	status.ObservedGeneration = f.Generation
	status.Protected = f.Protected
	status.Quota = f.Quota.Status
	status.Remembered = f.Remembered
	hasNamespace := f.NamespaceStep.Have != nil
	if hasNamespace {
		status.Namespace = f.NamespaceStep.Name
	}
	// The policy says what deleting the Tenant would really do. While the namespace is missing that cannot be seen,
	// so the policy stays as it was, unless the spec asks for Retain.
	if f.OwnsAnything {
		status.DeletionPolicy = v1alpha1.DeletionPolicyDelete
	} else if status.Namespace != "" && (hasNamespace || f.Spec.DeletionPolicy == v1alpha1.DeletionPolicyRetain) {
		status.DeletionPolicy = v1alpha1.DeletionPolicyRetain
	}
	condition.SetReady(&status.Conditions, f.Generation, ready)
	return status
}

// WriteGap says how much time must lie between the last write of the status and the next. It is 0 unless only amounts
// of the budget have changed.
func WriteGap(f Facts, ready condition.Condition) time.Duration {
	if f.Status.Quota == nil || f.Quota.Status == nil {
		return 0
	}
	gap := usageGap
	if was := condition.Ready(f.Status.Conditions); onlyAmountsDiffer(was, ready) {
		gap = shortfallGap
		ready = was
	} else if equality.Semantic.DeepEqual(f.Status.Quota, f.Quota.Status) {
		return 0
	}
	// With the old amounts put back, any difference that is left must be written at once.
	f.Quota.Status = f.Status.Quota
	if !equality.Semantic.DeepEqual(f.Status, Next(f, ready)) {
		return 0
	}
	return gap
}

func onlyAmountsDiffer(was, ready condition.Condition) bool {
	hasAmounts := ready.Reason == v1alpha1.ReasonQuotaShort || ready.Reason == v1alpha1.ReasonOverBudget
	return hasAmounts && was.Reason == ready.Reason && was.Message != ready.Message
}

// IsNewProblem says whether a change of the Ready condition deserves a Warning Event and a line in the log.
func IsNewProblem(was, ready condition.Condition) bool {
	// A watch that fails concerns every Tenant at once, and is logged where it is noticed.
	if ready.Reason == v1alpha1.ReasonSynced || ready.Reason == v1alpha1.ReasonProvisioning || ready.Reason == v1alpha1.ReasonUnobserved {
		return false
	}
	return !ready.Equal(was) && !onlyAmountsDiffer(was, ready)
}
