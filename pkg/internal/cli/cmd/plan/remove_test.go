package plan

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/allotment-dev/allotment/pkg/internal/cli/simulate"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot/snapshottest"
)

func TestAPruneCountsOnlyOnProtectionThatLasts(t *testing.T) {
	both := []string{"tenant-db", "tenant-shop"}
	for name, c := range map[string]struct {
		before, after bool
		lost          []string
	}{
		"never protected":            {false, false, both},
		"protected all along":        {true, true, nil},
		"lifted by the same change":  {true, false, both},
		"granted by the same change": {false, true, both},
	} {
		t.Run(name, func(t *testing.T) {
			seen := snapshottest.New(t, "prod", "prod/db", "db/shop")
			protect := func(on bool) {
				root := snapshottest.Tenant("prod")
				root.Spec.Protected = &on
				seen.World.Tree.SetTenant(root)
			}
			protect(c.before)
			simulation, err := simulate.FromSnapshot(t.Context(), snapshottest.Hub(t), seen)
			if err != nil {
				t.Fatal(err)
			}
			protect(c.after)
			missing := []candidate{{resource: tenants, Object: seen.World.Tree.Tenants["db"]}, {resource: tenants, Object: seen.World.Tree.Tenants["shop"]}}
			if err := (&applier{Simulation: simulation}).removeAll(t.Context(), missing); err != nil {
				t.Fatal(err)
			}
			result, err := simulation.Finish(t.Context())
			if err != nil {
				t.Fatal(err)
			}
			var lost []string
			for _, change := range result.Changes {
				if change.Action == "delete" {
					lost = append(lost, change.Namespace)
				}
			}
			if diff := cmp.Diff(c.lost, lost); diff != "" || !result.Loses() {
				t.Errorf("it loses: %t; deleted namespaces (-want +got):\n%s", result.Loses(), diff)
			}
		})
	}
}
