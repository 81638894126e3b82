package vaultsecret

import (
	"testing"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
)

func TestIsDelivered(t *testing.T) {
	for _, c := range []struct {
		reason, version string
		want            bool
	}{
		{v1alpha1.ReasonDelivered, "2", true},
		{v1alpha1.ReasonDelivered, "1", false},
		{v1alpha1.ReasonUnobserved, "2", false},
		{v1alpha1.ReasonPaused, "2", false},
	} {
		status := v1alpha1.DeliveryStatus{SourceVersion: c.version, Wanted: 3, Current: 3}
		condition.SetReady(&status.Conditions, 0, condition.Condition{Reason: c.reason})
		if got := isDelivered(status, "2"); got != c.want {
			t.Errorf("%s at version %s: delivered = %t", c.reason, c.version, got)
		}
	}
}
