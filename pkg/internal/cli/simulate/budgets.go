package simulate

import (
	"context"
	"maps"
	"slices"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/console"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/decide/budget"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
)

// Budget is the amounts of one resource in a Tenant's spec.quota after the change.
type Budget struct {
	Tenant string `json:"tenant"`
	snapshot.QuotaLine
}

// settleBudgets gives each namespace the quota that it ends with, and records the difference.
func (s *Simulation) settleBudgets(ctx context.Context) error {
	if !s.withBudgets || (!s.quotasRead && !budget.InUse(s.World)) {
		return nil
	}
	if !s.quotasRead {
		if err := s.ReadQuotas(ctx, "Left out: what changes in budgets"); err != nil {
			return err
		}
		s.quotasRead = true
		s.result.Warnings = append(s.result.Warnings, s.MissingRights...)
	}
	for _, name := range slices.Sorted(maps.Keys(s.World.Tree.Tenants)) {
		chain, _ := s.World.Tree.Chain(s.World.Tree.Tenants[name])
		s.noteProblemOf(cluster.Hub, chain[0], budget.KeyRulesOf(s.World).Refusal(chain))
	}
	for _, view := range s.Clusters {
		if view.Quotas != nil {
			s.settleBudgetsIn(view)
		}
	}
	return nil
}

func (s *Simulation) settleBudgetsIn(view *snapshot.ClusterView) {
	before := maps.Clone(view.Quotas.Quotas)
	for namespace := range before {
		if view.Namespaces[namespace] == nil {
			view.Quotas.Set(namespace, nil)
		}
	}
	// A tenant that has moved frees its share in the old subtree only in the second round.
	for range 2 {
		for _, allocation := range s.Allocations(view) {
			allocation.SimulateSteps(view.Quotas)
		}
	}
	for _, allocation := range s.Allocations(view) {
		for _, share := range allocation.Shares {
			s.noteProblemOf(view.ID, share.Tenant, share.Problem())
			s.noteBudgets(view.ID, share)
		}
	}
	for _, namespace := range slices.Sorted(maps.Keys(view.Namespaces)) {
		s.recordQuota(place{view.ID, namespace}, before[namespace], view.Quotas.Quotas[namespace])
	}
}

func (s *Simulation) noteBudgets(id cluster.ID, share *budget.TenantShare) {
	for _, l := range share.KeyShares {
		b := Budget{share.Tenant.Name, snapshot.LineOf(id, l)}
		if l.IsBudget && !s.before.budgets.Has(b.words()) {
			s.result.Budgets = append(s.result.Budgets, b)
		}
	}
}

func (s *Simulation) recordQuota(at place, old, next *budget.Quota) {
	change, action := PlannedWrite{Cluster: at.cluster, Kind: "ResourceQuota", Namespace: at.namespace, Name: v1alpha1.QuotaName}, decide.Update
	switch {
	case old == nil && next == nil:
		return
	case old == nil:
		old, action = &budget.Quota{}, decide.Create
	case next == nil:
		next, action = &budget.Quota{}, decide.Delete
		change.AddDetail("the namespace is no longer limited")
	case budget.EqualAmounts(old.Hard, next.Hard):
		return
	}
	change.Fields = compare(limitValues(old), limitValues(next))
	s.record(change, action)
	if s.before.namespaces.Has(at) {
		s.quotas = append(s.quotas, quotaWrite{place: at, name: v1alpha1.QuotaName, before: old.Hard, after: next.Hard, known: old})
	}
}

func limitValues(q *budget.Quota) values {
	v := values{}
	for key, amount := range q.Hard {
		v.add(fieldPath("spec.hard", string(key)), amount.String(), false)
	}
	return v
}

func (b Budget) words() [3]string {
	return [3]string{
		snapshot.Place(b.Cluster, b.Tenant), string(b.Resource),
		"budget " + b.Asked.String() + ", granted " + b.Granted.String() + ", used " + b.Used.String() + ", free " + b.Free.String(),
	}
}

func (r Result) budgetRows() (rows [][]console.Text) {
	for _, b := range r.Budgets {
		words := b.words()
		rows = append(rows, signed(signs[decide.Update.String()], words[:]...))
	}
	return rows
}
