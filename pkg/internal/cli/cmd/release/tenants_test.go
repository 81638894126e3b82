package release

import (
	"testing"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot/snapshottest"
)

func TestReleaseNamesWhatItChanges(t *testing.T) {
	seen := snapshottest.New(t, "acme")
	acme := seen.World.Tree.Tenants["acme"]
	acme.Finalizers = []string{v1alpha1.FinalizerMembers}
	const always = "gives up namespace tenant-acme, gets deletionPolicy Retain"
	for all, want := range map[bool]string{false: always, true: always + ", loses its finalizer"} {
		if got := ownershipOf(seen, acme, all).words(); got != want {
			t.Errorf("with --all=%t: %q", all, got)
		}
	}
}
