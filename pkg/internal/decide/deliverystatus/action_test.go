package deliverystatus

import (
	"testing"

	"github.com/allotment-dev/allotment/pkg/internal/decide/health"
	"github.com/allotment-dev/allotment/pkg/internal/model/tally"
)

func TestDecide(t *testing.T) {
	present := counted("1", tally.Counts{})
	for name, c := range map[string]struct {
		facts  Facts
		exists bool
		want   Action
	}{
		"a new source":                    {present, false, Write},
		"it is still being counted":       {Facts{Source: present.Source}, true, Wait},
		"it cannot be seen":               {Facts{Source: present.Source, WatchHealth: health.WatchStatus{Problem: lost, Loading: true}}, true, Write},
		"it may only not be listed yet":   {Facts{Absence: Gone, WatchHealth: health.WatchStatus{Loading: true}}, true, Wait},
		"it has gone":                     {Facts{Absence: Gone}, true, Delete},
		"its Delivery has gone too":       {Facts{Absence: Gone}, false, Forget},
		"it has been withdrawn":           {Facts{Absence: Withdrawn}, true, Delete},
		"it has left held copies":         {Facts{Absence: Gone, Counts: tally.Counts{RemovalHeld: 1}}, false, Write},
		"an offline member may have some": {Facts{Absence: Gone, Unreachable: lost}, true, Write},
		"it may return":                   {Facts{Absence: Vanishing}, true, Write},
		"a flag leaves it out":            {Facts{Absence: Unselected}, true, Write},
		"its namespace has no Tenant":     {Facts{Absence: OutOfScope}, true, Write},
	} {
		if got := Decide(c.facts, c.exists); got != c.want {
			t.Errorf("%s: got %d, want %d", name, got, c.want)
		}
	}
}
