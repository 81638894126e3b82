package snapshot

import (
	"cmp"
	"context"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/internal/decide/budget"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
)

// ReadQuotas reads the ResourceQuotas of budgets in each cluster. Where the user may not, it notes the consequence in
// MissingRights.
func (s *Snapshot) ReadQuotas(ctx context.Context, consequence string) error {
	return s.inEachCluster(func(view *ClusterView) error {
		// A member that no budget covers is not asked, because the hub's account there may have no right to quotas.
		if !view.ID.IsHub() && !budget.InUseIn(s.World, view.ID) {
			return nil
		}
		ledger := budget.NewLedger()
		_, err := view.Client.Quotas().Each(ctx, metav1.NamespaceAll, "", func(q *corev1.ResourceQuota) {
			ledger.Set(q.Namespace, budget.ReadQuota(q, view.HubID))
		})
		if err == nil {
			view.Quotas = ledger
		} else if !view.ID.IsHub() {
			return s.DoWithout(err, consequence+" in member "+view.ID.MemberName())
		}
		return s.DoWithout(err, consequence)
	})
}

// Allocations divides all budgets in a cluster whose quotas have been read. It also covers quotas that are to go.
func (s *Snapshot) Allocations(view *ClusterView) (all []*budget.Allocation) {
	for _, name := range slices.Sorted(maps.Keys(s.World.Tree.Tenants)) {
		t := s.World.Tree.Tenants[name]
		top := budget.OutermostOf(s.World, t)
		hasQuotaWithoutBudget := top == nil && view.Quotas.Quotas[t.NamespaceName] != nil
		if top == t || hasQuotaWithoutBudget {
			all = append(all, budget.AllocateSubtree(s.World, view.ClusterContents, view.Quotas, t))
		}
	}
	return all
}

// QuotaLine is what a tenant has of one resource in one cluster.
type QuotaLine struct {
	Cluster  cluster.ID `json:"member,omitzero"`
	Resource budget.Key `json:"resource"`
	// Budget says that the Tenant's own spec.quota has the resource. Granted and Used then cover its subtree.
	Budget bool `json:"budget,omitempty"`
	// From is the Tenant whose budget the amount is taken from.
	From string `json:"from,omitempty"`
	// An amount is absent if it is unknown. Only a budget has Free.
	Asked   *budget.Amount `json:"asked,omitempty"`
	Granted *budget.Amount `json:"granted,omitempty"`
	Used    *budget.Amount `json:"used,omitempty"`
	Free    *budget.Amount `json:"free,omitempty"`
	Reason  string         `json:"reason,omitempty"`
	Message string         `json:"message,omitempty"`
	// Problem has the same Reason and Message, but keeps the remedy separate.
	Problem condition.Condition `json:"-"`
}

// LineOf describes a line of an allocation.
func LineOf(id cluster.ID, l *budget.KeyShare) QuotaLine {
	line := QuotaLine{Cluster: id, Resource: l.Key, Budget: l.IsBudget, From: l.CutFrom(), Asked: &l.Asked, Granted: &l.Hard, Used: &l.Used, Problem: l.Problem()}
	line.Reason, line.Message = line.Problem.Reason, line.Problem.Message
	if l.IsBudget {
		line.Free = &l.Free
	}
	return line
}

// LeftoverCharge is a namespace that a budget pays for although no tenant has it.
type LeftoverCharge struct {
	Cluster   cluster.ID     `json:"member,omitzero"`
	Namespace string         `json:"namespace"`
	ChargedTo []string       `json:"chargedTo"`
	Hard      budget.Amounts `json:"hard"`
}

// QuotaLines returns the lines of each tenant, by name. For a cluster whose quotas were not read, the amounts come from
// the Tenants' status.
func (s *Snapshot) QuotaLines() (lines map[string][]QuotaLine, charges []LeftoverCharge) {
	lines = map[string][]QuotaLine{}
	for _, id := range cluster.WithHub(s.World.MemberIDs()) {
		view := s.ClusterOf(id)
		if view == nil || view.Quotas == nil {
			s.addReportedLines(lines, id)
			continue
		}
		for _, allocation := range s.Allocations(view) {
			for _, share := range allocation.Shares {
				for _, l := range share.KeyShares {
					if !share.PassesThrough(l) && (id.IsHub() || share.InCluster || !l.Hard.IsZero()) {
						lines[share.Tenant.Name] = append(lines[share.Tenant.Name], LineOf(id, l))
					}
				}
			}
			for _, left := range allocation.Leftovers {
				charges = append(charges, LeftoverCharge{id, left.Namespace, left.ChargedTo, left.Hard})
			}
		}
	}
	slices.SortFunc(charges, func(a, b LeftoverCharge) int {
		return cmp.Compare(Place(a.Cluster, a.Namespace), Place(b.Cluster, b.Namespace))
	})
	return lines, charges
}

func (s *Snapshot) addReportedLines(lines map[string][]QuotaLine, id cluster.ID) {
	// What a tenant asks for, and of whom, does not depend on the quotas.
	for _, allocation := range s.Allocations(&ClusterView{ClusterContents: s.World.Hub, Quotas: budget.NewLedger()}) {
		for _, share := range allocation.Shares {
			has, reported := budget.ReportedIn(share.Tenant, id)
			for _, l := range share.KeyShares {
				if !share.PassesThrough(l) && (reported || id.IsHub()) {
					lines[share.Tenant.Name] = append(lines[share.Tenant.Name], QuotaLine{
						Cluster: id, Resource: l.Key, Budget: l.IsBudget, From: l.CutFrom(), Asked: &l.Asked,
						Granted: AmountIn(has.Granted, l.Key), Used: AmountIn(has.Used, l.Key), Free: AmountIn(has.Free, l.Key),
					})
				}
			}
		}
	}
}

// AmountIn returns the amount of a resource, or nil if the list lacks it.
func AmountIn(list budget.Amounts, key budget.Key) *budget.Amount {
	if amount, has := list[key]; has {
		return &amount
	}
	return nil
}

// AmountWords shows an amount, or a question mark for one that is unknown.
func AmountWords(amount *budget.Amount) string {
	if amount == nil {
		return "?"
	}
	return amount.String()
}
