package plancmd

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/allotment-dev/allotment/pkg/internal/command/snapshot/snapshottest"
	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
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
			result := outcome(t, seen, func(s *Simulation) {
				protect(c.after)
				if err := s.removeAll(t.Context(), []candidate{{resource: tenants, Object: s.Snapshot.World.Tree.Tenants["db"]}, {resource: tenants, Object: s.Snapshot.World.Tree.Tenants["shop"]}}); err != nil {
					t.Fatal(err)
				}
			})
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

func TestProtectionHoldsCopiesFromTheChangeThatAsksForIt(t *testing.T) {
	seen := snapshottest.New(t, "acme")
	snapshottest.Share(seen, sourcetest.Secret())
	result := outcome(t, seen, func(s *Simulation) {
		s.Set(sourcetest.Secrets, sourcetest.Secret("/protected=true", "/tenants=env=production"))
	})
	printed := snapshottest.Printed(result)
	if result.Loses() || !strings.Contains(printed, "becomes protected") || !strings.Contains(printed, "held, not removed") {
		t.Errorf("want the copy marked and held, got:\n%s", printed)
	}
}
