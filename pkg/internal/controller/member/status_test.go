package member

import (
	"strings"
	"testing"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide/health"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
)

func TestReadiness(t *testing.T) {
	down := condition.Condition{Reason: v1alpha1.ReasonUnreachable}
	lost := condition.Condition{Reason: v1alpha1.ReasonUnobserved, Message: "cannot list secrets"}
	for name, c := range map[string]struct {
		problem         condition.Condition
		watches         health.WatchStatus
		reason, message string
	}{
		"all is seen":                      {reason: v1alpha1.ReasonConnected},
		"a list is outstanding":            {watches: health.WatchStatus{Loading: true}},
		"a kind is lost while others load": {watches: health.WatchStatus{Problem: lost, Loading: true}, reason: lost.Reason, message: lost.Message + ". Other kinds go on"},
		"the probe fails too":              {problem: down, watches: health.WatchStatus{Problem: lost}, reason: down.Reason},
	} {
		if got := readiness(c.problem, c.watches, "grant it"); got.Reason != c.reason || !strings.HasPrefix(got.Message, c.message) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}
