package release

import (
	"path/filepath"
	"slices"
	"time"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
	"github.com/allotment-dev/allotment/test/harness/estate"
)

// applyCRDs waits until the controller has no write left to make. Only the new CRDs can then cause one.
func applyCRDs(w *estate.Environment, v version) {
	w.T.Helper()
	w.AwaitQuiet()
	w.Kubectl("apply", "--server-side", "--force-conflicts", "--filename", filepath.Join(v.chart(), "files", "crds.yaml")).OK()
}

// assertRolesAreGuarded shows that a Tenant which the release made, and which has not changed since, is held if it loses its roles.
func assertRolesAreGuarded(w *estate.Environment) {
	w.T.Helper()
	tenant := harness.Tenant("legacy")
	w.Allowing(harness.LongestTimer).AwaitObject(tenant, "to remember its roles", func() bool { return slices.Contains(tenant.Status.Remembered, "roles") })
	w.Edit(tenant, func() { tenant.Spec.Roles = nil })
	w.AwaitReason(tenant.Name, v1alpha1.ReasonFieldDropped)
}

// assertAgesReachBack shows that the sources which have not changed since the release delivered them are older than the upgrade.
func assertAgesReachBack(w *estate.Environment, upgradedAt time.Time) {
	w.T.Helper()
	for _, name := range []string{"configmap.policy", "serviceaccount.runner", "secret.login"} {
		delivery := harness.Delivery(harness.GardenNamespace, name)
		w.Allowing(harness.LongestTimer).AwaitObject(delivery, "to have an age", func() bool { return delivery.Status.ChangedAt != nil })
		// An age is rounded down to a second, so one that began with the upgrade could seem to be a little earlier.
		if !delivery.Status.ChangedAt.Time.Before(upgradedAt.Truncate(time.Second)) {
			w.T.Errorf("the Delivery %s says %v, but the release delivered that content before the upgrade at %v", name, delivery.Status.ChangedAt, upgradedAt)
		}
	}
}
