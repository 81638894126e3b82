package state

import (
	"slices"
	"testing"

	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/decide/budget"
	"github.com/allotment-dev/allotment/pkg/internal/model/world/worldtest"
)

func TestNamespaceIsChargedUntilItHasGone(t *testing.T) {
	w := worldtest.Sample(t)
	hub := NewFrom(&kube.Client{}, w).Hub
	chargedTo := []string{"shop", "acme"}
	hub.ledger.SetTerminating("tenant-shop", &budget.Quota{Limits: budget.Limits{ChargedTo: chargedTo}})
	if tenants, gone := hub.ChargeOf("tenant-shop"); !slices.Equal(tenants, chargedTo) || gone || len(hub.ReleaseGone()) > 0 {
		t.Errorf("while the namespace exists, it is charged to %v, and gone = %t", tenants, gone)
	}
	w.SetNamespace(w.Hub, "tenant-shop", nil)
	if _, gone := hub.ChargeOf("tenant-shop"); !gone {
		t.Error("the namespace does not count as gone")
	}
	if released := hub.ReleaseGone(); !slices.Equal(released, chargedTo) || hub.ledger.ChargedQuota("tenant-shop") != nil {
		t.Errorf("released %v, and the charge is %v", released, hub.ledger.ChargedQuota("tenant-shop"))
	}
}
