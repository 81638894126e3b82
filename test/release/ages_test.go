package release

import (
	"path/filepath"
	"time"

	"github.com/allotment-dev/allotment/test/harness"
	"github.com/allotment-dev/allotment/test/harness/estate"
)

// assertAgesReachBack applies today's CRDs, which have room for an age. The sources that have not changed since the release
// delivered them must then be older than the upgrade.
func assertAgesReachBack(w *estate.Environment, current version, upgradedAt time.Time) {
	w.T.Helper()
	w.Kubectl("apply", "--server-side", "--force-conflicts", "--filename", filepath.Join(current.chart(), "files", "crds.yaml")).OK()
	for _, name := range []string{"configmap.policy", "serviceaccount.runner", "secret.login"} {
		delivery := harness.Delivery(harness.GardenNamespace, name)
		w.Allowing(harness.LongestTimer).AwaitObject(delivery, "to have an age", func() bool { return delivery.Status.ChangedAt != nil })
		// An age is rounded down to a second, so one that began with the upgrade could seem to be a little earlier.
		if !delivery.Status.ChangedAt.Time.Before(upgradedAt.Truncate(time.Second)) {
			w.T.Errorf("the Delivery %s says %v, but the release delivered that content before the upgrade at %v", name, delivery.Status.ChangedAt, upgradedAt)
		}
	}
}
