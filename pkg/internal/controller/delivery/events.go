package delivery

import (
	"context"
	"slices"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
)

func (o observed) about() *corev1.ObjectReference {
	about := &corev1.ObjectReference{APIVersion: o.kind.GVK.GroupVersion().String(), Kind: o.kind.GVK.Kind, Namespace: o.key.Namespace, Name: o.key.Name}
	if o.source != nil {
		about.UID = o.source.UID
	}
	return about
}

// warn goes by what the Delivery said before, so that a restart repeats nothing.
func (r *Reconciler) warn(ctx context.Context, o observed, now, before *v1alpha1.DeliveryStatus) {
	ready, was := condition.Ready(now.Conditions), condition.Ready(before.Conditions)
	if isNews(ready, was) {
		logr.FromContextOrDiscard(ctx).Info("A source is not delivered", "source", o.key.Path(), "reason", ready.Reason, "cause", ready.Message)
		r.Events.Warn(o.about(), ready)
	}
	if o.source == nil {
		return
	}
	if o.selectsNobody() && (before.Wanted > 0 || before.SourceVersion != now.SourceVersion) {
		r.Events.Warn(o.about(), condition.New("NoRecipients", "No tenant or namespace is entitled to this source").
			WithRemedy("check its audience and its role; `allotment explain` shows which rule leaves a tenant out"))
	}
	if !was.IsSet() && o.source.Kind == kinds.RoleBindings && o.source.Namespace == r.State.Rules().Garden {
		r.Events.Warn(o.about(), condition.Condition{
			Reason:  "RoleBindingInGarden",
			Message: "This RoleBinding is in force in the garden too, where all sources are; to grant rights in tenants' namespaces only, use spec.access on a Tenant",
		})
	}
}

func isNews(ready, was condition.Condition) bool {
	switch ready.Reason {
	case v1alpha1.ReasonInvalidSource:
		return !ready.Equal(was)
	case v1alpha1.ReasonShadowed, v1alpha1.ReasonRemovalHeld, v1alpha1.ReasonHalted:
		return ready.Reason != was.Reason
	default:
		return false
	}
}

// selectsNobody is false for a source that is for all tenants. That there are none yet is no mistake of its author's.
func (o observed) selectsNobody() bool {
	return o.counted && o.Wanted+o.Shadowed == 0 && !o.hold.IsSet() &&
		slices.ContainsFunc(o.source.Shares, func(share *source.Share) bool { return share.Tenants == nil || !share.Tenants.Empty() })
}
