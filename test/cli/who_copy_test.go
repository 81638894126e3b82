package cli_test

import (
	"testing"

	"github.com/allotment-dev/allotment/test/harness"
)

func TestTeamThatAsksAboutACopyIsToldItsSource(t *testing.T) {
	t.Parallel()
	g := harness.NewGarden(t)
	source := harness.Source("db")
	g.Create(source, harness.Tenant("shop"))
	g.AwaitCurrent(source, "shop")
	team := grant(g, "team", "get list", "secrets")
	team.Allotment("who", "secret/db", "-n", "tenant-shop").Fails("is a copy", "garden/db")
	team.Allotment("restart", "secret/db", "-n", "tenant-shop", "--dry-run").Fails("is a copy", "garden/db")
}
