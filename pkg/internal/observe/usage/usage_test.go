package usage

import (
	"testing"

	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
)

func TestRecentChangeIsAnObstacleEvenWithoutPods(t *testing.T) {
	if len(Report{unsettled: true}.Obstacles()) != 1 || len(Report{Copies: []Copy{{State: rotation.Current}}}.Obstacles()) != 0 {
		t.Error("only the recent change should be one")
	}
}
