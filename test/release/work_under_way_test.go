package release

import (
	"time"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
	"github.com/allotment-dev/allotment/test/harness/estate"
)

// awaitLastWaveWaiting waits until the running controller itself holds back the last wave of estate.BuildRotation. It reads a
// gauge, because the Delivery's status may still be the one that the release wrote.
func awaitLastWaveWaiting(w *estate.Environment) {
	w.T.Helper()
	w.AwaitTrue("one copy to wait for its wave", func() bool { return w.Controller.Metrics().Sum("allotment_copies_waiting") == 1 })
}

// assertPromotionFinishes checks that the rotation is where the release left it, and that one promotion ends it. It does not check
// status.wave.revision, since each version may name a revision in its own way.
func assertPromotionFinishes(w *estate.Environment) {
	w.T.Helper()
	login := harness.Source("login")
	w.Get(login)
	w.AwaitWave(login, 1, v1alpha1.ReasonAwaitingPromotion)
	// The promoted copy is written anew, so today's program has to generate the password that the release did.
	estate.AssertRotationGoesOn(w.Garden)
	w.AwaitDelivery(login.Namespace, "secret.login", v1alpha1.ReasonDelivered)
}

// buildPreview adds a preview that has a share of its team's budget, and returns it with the expiry that the release gave it.
func buildPreview(w *estate.Environment, old version) *v1alpha1.Subtenant {
	w.T.Helper()
	w.Create(harness.TenantWith("lab", v1alpha1.TenantSpec{Roles: v1alpha1.Roles{"registry"}, Quota: harness.Quota("requests.cpu=8"), MaxSubtenants: 1}))
	w.AwaitReady("lab")
	preview := harness.SubtenantWith("lab", "pr-1", v1alpha1.SubtenantSpec{TTL: harness.Duration(8 * time.Hour), Quota: harness.Quota("requests.cpu=3")})
	w.Create(preview)
	w.AwaitSubtenant(preview, v1alpha1.ReasonSynced)
	w.AwaitQuota("lab", "requests.cpu=5")

	// After a renewal whose annotation is gone again, only the status that the release wrote says when the preview ends.
	firstEnd := expiryOf(w, preview)
	w.AwaitAged(preview.CreationTimestamp.Time, time.Second)
	harness.Run(w.T, w.Env(), "", old.program, "renew", preview.Name, "--namespace", preview.Namespace).OK()
	w.AwaitObject(preview, "to be renewed", func() bool { return expiryOf(w, preview).After(firstEnd) })
	w.Edit(preview, func() { harness.Annotated(preview, v1alpha1.AnnotationRenewedAt+"-") })
	return preview
}

// assertPreviewGoesOn checks that the preview keeps the expiry and the share of the budget that the release gave it.
func assertPreviewGoesOn(w *estate.Environment, before *v1alpha1.Subtenant) {
	w.T.Helper()
	preview := harness.Subtenant("lab", before.Name)
	assertEnds := func(want time.Time) {
		w.T.Helper()
		w.AwaitSubtenant(preview, v1alpha1.ReasonSynced)
		if got := expiryOf(w, preview); !got.Equal(want) {
			w.T.Errorf("with a TTL of %v the preview ends at %v, want %v", preview.Spec.TTL.Duration, got, want)
		}
	}
	assertEnds(expiryOf(w, before))

	// That status may still be the release's. After an edit the current program writes it, and must count from the same renewal.
	w.Edit(preview, func() {
		preview.Spec.TTL.Duration += time.Hour
		preview.Spec.Quota = harness.Quota("requests.cpu=4")
	})
	w.AwaitQuota("lab--pr-1", "requests.cpu=4")
	w.AwaitQuota("lab", "requests.cpu=4")
	assertEnds(expiryOf(w, before).Add(time.Hour))
}

func expiryOf(w *estate.Environment, preview *v1alpha1.Subtenant) time.Time {
	w.T.Helper()
	if preview.Status.ExpiresAt == nil {
		w.T.Fatalf("the preview has no end: %+v", preview.Status)
	}
	return preview.Status.ExpiresAt.Time
}
