package deliverystatus

import (
	"slices"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
)

// IsNewProblem says whether a change of the Ready condition deserves a Warning Event and a line in the log. It goes by
// what the Delivery said before, so that a restart of the controller repeats nothing.
func IsNewProblem(was, ready condition.Condition) bool {
	switch ready.Reason {
	case v1alpha1.ReasonInvalidSource:
		return !ready.Equal(was)
	case v1alpha1.ReasonShadowed, v1alpha1.ReasonRemovalHeld, v1alpha1.ReasonHalted:
		return ready.Reason != was.Reason
	default:
		return false
	}
}

// Hints returns the warnings that leave Ready as it is: the source is old, ends soon, or is probably not delivered as
// its author meant. before and after are the Delivery's status around a write.
func Hints(f Facts, garden string, before, after v1alpha1.DeliveryStatus) (hints []condition.Condition) {
	if f.Source == nil {
		return nil
	}
	hints = newWarningsOfLifetime(before, after)
	if f.selectsNobody() && (before.Wanted > 0 || before.SourceVersion != after.SourceVersion) {
		hints = append(hints, condition.New("NoRecipients", "No tenant or namespace is entitled to this source").
			WithRemedy("check its audience and its role; `allotment explain` shows which rule leaves a tenant out"))
	}
	firstWrite := !condition.Ready(before.Conditions).IsSet()
	if firstWrite && f.Source.Kind == kinds.RoleBindings && f.Source.Namespace == garden {
		hints = append(hints, condition.Condition{
			Reason:  "RoleBindingInGarden",
			Message: "This RoleBinding is in force in the garden too, where all sources are; to grant rights in tenants' namespaces only, use spec.access on a Tenant",
		})
	}
	return hints
}

// selectsNobody is false for a source that is for all tenants. If there are no tenants yet, its author has made no mistake.
func (f Facts) selectsNobody() bool {
	narrowsAudience := func(share *source.Share) bool { return share.Tenants == nil || !share.Tenants.Empty() }
	return f.Counted && f.Wanted+f.Shadowed == 0 && !f.Hold.IsSet() && slices.ContainsFunc(f.Source.Shares, narrowsAudience)
}
