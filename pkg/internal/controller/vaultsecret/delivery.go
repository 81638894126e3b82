package vaultsecret

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/vaultspec"
	"github.com/allotment-dev/allotment/pkg/internal/controller/base"
	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
)

// delivered says whether the replaced leases are no longer needed: every copy has the Secret's present version and,
// with revokeWhenUnused, no pod may have an earlier one. A Secret that is no source has no copies to wait for.
func (a *attempt) delivered(ctx context.Context) (bool, error) {
	delivery, err := a.deliveries.Get(ctx, a.garden, source.DeliveryName("Secret", a.live.Name))
	if err != nil {
		err = kubeFailure("reading the Delivery", client.IgnoreNotFound(err))
		if a.vs.Spec.RevokeWhenUnused {
			a.stillUsed = "the Secret has no Delivery, so its users cannot be judged"
			return false, err
		}
		return err == nil && source.Classify(a.rules, kinds.Kind{Shared: true}, a.live) != source.Marked, err
	}
	waves := delivery.Status.Wave
	allWavesOpen := waves == nil || waves.Open >= waves.Total
	if allWavesOpen && delivery.Status.SourceVersion == a.live.ResourceVersion {
		for _, old := range a.record.Retired {
			old.Superseded = true
		}
	}
	if !isDelivered(delivery.Status, a.live.ResourceVersion) {
		return false, a.openWavesIfStableEnds(ctx, delivery)
	}
	if a.vs.Spec.RevokeWhenUnused {
		a.stillUsed = a.inUse.whyStillUsed(ctx, object.KeyOf(kinds.Secrets, a.live), delivery.Status)
	}
	return a.stillUsed == "", nil
}

// isDelivered goes by the condition and not by the counts, which an Unobserved Delivery keeps from before.
func isDelivered(status v1alpha1.DeliveryStatus, version string) bool {
	return status.SourceVersion == version && meta.IsStatusConditionTrue(status.Conditions, v1alpha1.ConditionReady)
}

// nearEnd is when a replaced lease is about to end: a sixth of its time is left. A healthy lease is renewed at a
// third, and a lease that cannot be renewed is replaced then. So its successor's waves get half of that third.
func nearEnd(old *retired) time.Time {
	life := old.Lease.Life()
	if life.Expires.IsZero() {
		return time.Time{}
	}
	return life.Expires.Add(-time.Duration(life.Seconds) * time.Second / 6)
}

// openWavesIfStableEnds opens all waves if the credential that the later waves hold has ended, or is about to.
func (a *attempt) openWavesIfStableEnds(ctx context.Context, delivery *v1alpha1.Delivery) error {
	waves := delivery.Status.Wave
	stable := a.record.stable()
	ending := stable != nil && !nearEnd(stable).IsZero() && !a.clock.Now().Before(nearEnd(stable))
	hasShutWaves := waves != nil && delivery.Status.SourceVersion == a.live.ResourceVersion && rotation.OpenOrPromoted(delivery) < waves.Total
	if !ending || !hasShutWaves {
		return nil
	}
	metav1.SetMetaDataAnnotation(&delivery.ObjectMeta, v1alpha1.AnnotationPromoted, rotation.Promotion(waves, waves.Total))
	if _, err := a.deliveries.Update(ctx, delivery); err != nil {
		return kubeFailure("opening all waves", err)
	}
	a.events.Warn(base.About(vaultspec.Kind, a.vs), condition.New("WavesOpened", "The previous lease has ended or is about to, so all waves get the new credential now"))
	return nil
}
