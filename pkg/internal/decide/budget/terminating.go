package budget

import (
	"github.com/allotment-dev/allotment/pkg/internal/model/index"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// ChargeTerminating enters an estimate for each terminating namespace that the ledger knows nothing about.
// Kubernetes deleted their quotas before the controller began to watch, but their pods and volumes may still be there.
func ChargeTerminating(w *world.World, c *world.ClusterContents, ledger *Ledger) {
	// uncharged has the tenant and the ancestors of each such namespace, grouped by the Tenant with the outermost budget.
	uncharged := map[*tenancy.Tenant]map[string][]string{}
	for name, ns := range c.Namespaces {
		if !ns.Terminating || ledger.ChargedQuota(name) != nil {
			continue
		}
		nearest := w.Tree.FirstExisting(ns.ChainNames())
		if nearest == nil {
			continue
		}
		if top := OutermostOf(w, nearest); top != nil {
			index.Put(uncharged, top, name, ns.ChainNames())
		}
	}
	for top, chains := range uncharged {
		for namespace, estimate := range AllocateSubtree(w, c, ledger, top).Estimate(chains) {
			ledger.SetTerminating(namespace, estimate)
		}
	}
}
