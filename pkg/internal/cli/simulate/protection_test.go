package simulate

import (
	"strings"
	"testing"

	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot/snapshottest"
	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
)

func TestProtectionHoldsCopiesFromTheChangeThatAsksForIt(t *testing.T) {
	seen := snapshottest.New(t, "acme")
	snapshottest.Share(seen, sourcetest.Secret())
	result := outcome(t, seen, func(s *Simulation) {
		s.SetObject(sourcetest.Secrets, sourcetest.Secret("/protected=true", "/tenants=env=production"))
	})
	printed := snapshottest.Printed(result)
	if result.Loses() || !strings.Contains(printed, "becomes protected") || !strings.Contains(printed, "held, not removed") {
		t.Errorf("want the copy marked and held, got:\n%s", printed)
	}
}
