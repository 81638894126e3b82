package copies

import (
	"testing"

	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
	"github.com/allotment-dev/allotment/pkg/internal/model/world/worldtest"
)

func TestServersDefaultsAreAcceptedForOneContentInOneCluster(t *testing.T) {
	w, stored := worldWithCopy(t)
	stored.Data = map[string][]byte{"defaulted": nil}
	step := decideCert(w, stored)
	assertStep(t, "at first", step, decide.Update, Wanted)
	AcceptDefaults(w, w.Hub, step, step.Have.Sum)
	assertStep(t, "once accepted", decideCert(w, stored), decide.None, Wanted)
	if satisfies(world.NewClusterContents(cluster.Member("eu"), ""), step.Have, step) {
		t.Error("the defaults count in another cluster")
	}
	worldtest.AddSource(t, w, rotated())
	assertStep(t, "after a rotation", decideCert(w, stored), decide.Update, Wanted)
	worldtest.AddSource(t, w, sourcetest.Secret())
	w.Hub.Defaults.Forget(kinds.Secrets)
	assertStep(t, "after a change of schema", decideCert(w, stored), decide.Update, Wanted)
}
