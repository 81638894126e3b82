package vaultsecret

import (
	"context"
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/vaultspec"
	"github.com/allotment-dev/allotment/pkg/internal/controller/base"
	"github.com/allotment-dev/allotment/pkg/internal/decide/age"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/metrics"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// maxMessage is short enough for an Event.
const maxMessage = 1000

// report writes status if it has changed, and an Event if a new cause has come up.
func (r *Reconciler) report(ctx context.Context, vs *v1alpha1.VaultSecret, out outcome) error {
	if out.record != nil {
		setLeaseGauges(vs.Name, out.record.life())
		metrics.VaultTokenExpiring.WithLabelValues(vs.Name).Set(metrics.OneIf(out.tokenWarning != ""))
	}
	if lostRace(out.failure) || ctx.Err() != nil {
		return ctx.Err()
	}
	before := vs.Status
	vs.Status = statusOf(vs, out)
	if vs.Namespace == r.garden {
		r.setLeaseEnd(vs.Name, age.TimeOf(vs.Status.LeaseExpiresAt))
	}
	if equality.Semantic.DeepEqual(before, vs.Status) {
		return nil
	}
	if _, err := r.vaultSecrets.UpdateStatus(ctx, vs); err != nil {
		return kubeFailure("writing the VaultSecret's status", client.IgnoreNotFound(err))
	}

	was := meta.FindStatusCondition(before.Conditions, v1alpha1.ConditionReady)
	is := readyOf(vs, out)
	allWell := is.Reason == v1alpha1.ReasonSynced && out.warning == nil
	alreadyReported := was != nil && was.Message == is.Message
	if allWell || alreadyReported {
		return nil
	}
	if is.Reason == v1alpha1.ReasonSynced {
		is.Reason = "RevokeFailed"
	}
	r.events.Warn(base.About(vaultspec.Kind, vs), condition.Condition{Reason: is.Reason, Message: is.Message})
	return nil
}

func statusOf(vs *v1alpha1.VaultSecret, out outcome) v1alpha1.VaultSecretStatus {
	status := *vs.Status.DeepCopy()
	status.ObservedGeneration = vs.Generation
	if out.published != nil {
		status.Engine, status.Version = out.published.Engine, out.published.Version
		status.LeaseExpiresAt = nil
	}
	if expires := expiryOf(out); !expires.IsZero() {
		status.LeaseExpiresAt = new(metav1.NewTime(expires.Truncate(time.Second)))
	}
	if out.failure == nil {
		status.ObservedRefresh = refreshOf(vs)
	}
	meta.SetStatusCondition(&status.Conditions, readyOf(vs, out))
	return status
}

// expiryOf is about the credential in the Secret, which is an older credential if the newest could not be written.
func expiryOf(out outcome) time.Time {
	switch {
	case out.record == nil || out.upToDate && out.record.Current == nil:
		return time.Time{}
	case out.upToDate:
		return out.record.Current.Lease.Life().Expires
	default:
		return out.record.life().Expires
	}
}

func readyOf(vs *v1alpha1.VaultSecret, out outcome) metav1.Condition {
	ready := metav1.Condition{
		Type: v1alpha1.ConditionReady, Status: metav1.ConditionTrue, Reason: v1alpha1.ReasonSynced,
		ObservedGeneration: vs.Generation, Message: fmt.Sprintf("Secret %q is up to date", vs.Name),
	}
	if out.tokenWarning != "" {
		ready.Reason, ready.Message = v1alpha1.ReasonVaultTokenExpiring, ready.Message+", but "+out.tokenWarning
	}
	switch {
	case out.failure != nil:
		failure := asFailure(out.failure)
		ready.Status, ready.Reason, ready.Message = metav1.ConditionFalse, failure.Reason, failure.Message
	case out.warning != nil:
		ready.Message += "; the previous lease is still valid: " + asFailure(out.warning).Message
	case out.stillUsed != "":
		ready.Message += "; the previous lease stays valid while it may be in use: " + out.stillUsed
	case slices.ContainsFunc(out.record.Retired, (*retired).needed):
		ready.Message += "; the previous lease stays valid until every copy is too"
	case !out.revokeAt.IsZero():
		ready.Message += "; the previous lease is revoked at " + out.revokeAt.UTC().Format(time.RFC3339)
	}
	if out.staysRetained && out.failure == nil {
		ready.Message += fmt.Sprintf("; it stays retained until this VaultSecret has the annotation %s: Delete", v1alpha1.AnnotationDeletionPolicy)
	}
	ready.Message = text.OneLine(ready.Message, maxMessage)
	return ready
}
