package usage

import (
	"testing"

	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
)

func TestRecentChangeIsAnObstacleEvenWithoutPods(t *testing.T) {
	if len(Report{tooSoon: true}.Obstacles()) != 1 || len(Report{Copies: []Copy{{State: rotation.Current}}}.Obstacles()) != 0 {
		t.Error("a recent change should be an obstacle, and a current copy should not")
	}
}
