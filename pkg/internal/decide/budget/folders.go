package budget

import (
	"slices"

	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// What the tenants under a budget leave goes to the namespace of the Tenant that has the budget. A folder has no
// namespace, so that rest stays unspent, and no ResourceQuota shows it. The folder's status is the only record of it.
// That record may be late. It then costs a folder its claim to the unspent room, but cannot let the limits exceed a
// budget, because only the ResourceQuotas count for that.

// folderIn describes a folder in one cluster.
func folderIn(w *world.World, id cluster.ID, t *tenancy.Tenant) TenantInCluster {
	chain, _ := w.Tree.Chain(t)
	selected, _ := w.Selects(chain, id)
	reported, _ := ReportedIn(t, id)
	// While a folder has two names, each would otherwise claim the whole budget.
	claims := t.DeletionTimestamp == nil && !tenancy.RenameOf(t.Tenant).IsSet()
	return TenantInCluster{Chain: chain, InCluster: claims && (id.IsHub() || selected), Reported: reported}
}

// countUnspentOfFolders adds what folders have been granted, and have not handed out, to Hard. A budget then reads the
// same whether a folder or a namespace has the rest.
func (a *Allocation) countUnspentOfFolders() {
	for _, s := range slices.Backward(a.Shares) {
		for _, ks := range s.KeyShares {
			if !ks.IsBudget || !s.Tenant.Spec.Folder {
				continue
			}
			unspent := excess(ks.Granted, ks.Hard)
			for b := ks; b != nil; b = b.from {
				b.Hard = plus(b.Hard, smaller(unspent, excess(b.Granted, b.Hard)))
			}
		}
	}
}

// PassesThrough says that the tenant is a folder with neither a budget nor a limit for a key, so that it has nothing to show.
func (s *TenantShare) PassesThrough(ks *KeyShare) bool { return s.Tenant.Spec.Folder && !ks.IsBudget }
