package release

import (
	"path/filepath"
	"slices"
	"strings"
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

// assertRolesAreGuarded shows that a Tenant which has not changed since it was made under older CRDs is held if it loses its roles.
func assertRolesAreGuarded(w *estate.Environment, name string) {
	w.T.Helper()
	tenant := harness.Tenant(name)
	w.Allowing(harness.LongestTimer).AwaitObject(tenant, "to remember its roles", func() bool { return slices.Contains(tenant.Status.Remembered, "roles") })
	w.Edit(tenant, func() { tenant.Spec.Roles = nil })
	w.AwaitReason(name, v1alpha1.ReasonFieldDropped)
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

// assertRevertLosesNothing puts the release's CRDs back for a moment, while a Tenant is made.
func assertRevertLosesNothing(w *estate.Environment, old, current version) {
	w.T.Helper()
	applyCRDs(w, old)
	w.AwaitTrue("the release's CRDs to be in force", func() bool {
		folder := "{apiVersion: allotment.dev/v1alpha1, kind: Tenant, metadata: {name: folder}, spec: {folder: true}}"
		return strings.Contains(w.KubectlWithInput(folder, "create", "--dry-run=server", "--filename=-").Stderr, "unknown field")
	})
	w.Create(harness.TenantWithRoles("meanwhile", "registry"))
	w.AwaitReady("meanwhile")
	applyCRDs(w, current)
	assertRolesAreGuarded(w, "meanwhile")
}
