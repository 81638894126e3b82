package restart

import (
	"slices"
	"testing"
	"time"

	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

func TestRestartsGoWaveByWaveWithTheControllersPacing(t *testing.T) {
	now := time.Now()
	stamp := world.StampOf(now.Add(-time.Minute))
	in := func(id cluster.ID, namespace string, wave int) *target {
		return &target{Workload: &rotation.Workload{Key: object.Key{Namespace: namespace}}, cluster: id, wave: wave, stamp: stamp}
	}
	rules := sourcetest.Rules(t, func(s *settings.Settings) { s.MaxConcurrentRestarts = 2 })
	all := []*target{in(cluster.Hub, "a", 1), in(cluster.Hub, "a", 1), in(cluster.Hub, "b", 1), in(cluster.Hub, "c", 1), in(cluster.Member("eu"), "a", 1), in(cluster.Member("eu"), "b", 2)}
	if got := startable(rules, all, 1, now); !slices.Equal(got, []*target{all[0], all[2], all[4]}) {
		t.Errorf("got %v", got)
	}
	all[4].RestartedFor = stamp
	weigh := func() rotation.Assessment { return newTrial(all[4:]).Assess(evidence(all[4:], 0, now), now) }
	if got := startable(rules, all[4:], 1, now); len(got) > 0 || weigh().Soaked {
		t.Errorf("%v do not wait for the first wave", got)
	}
	all[4].excused = true
	if !weigh().Soaked || !slices.Equal(startable(rules, all[4:], 2, now), all[5:]) {
		t.Error("the second wave waits, although the first has only a workload that was unhealthy before")
	}
}
