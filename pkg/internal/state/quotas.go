package state

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/budget"
	"github.com/allotment-dev/allotment/pkg/internal/cache"
	"github.com/allotment-dev/allotment/pkg/internal/kube"
	"github.com/allotment-dev/allotment/pkg/internal/object"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
)

// NewQuotaStore returns a store that fills the cluster's Ledger once it is watched. Nothing may be Put into
// it: a reply would arrive ahead of other writes, and budget.Allocation.Steps relies on seeing all in order.
func (c *Cluster) NewQuotaStore(api *kube.Resource[*corev1.ResourceQuota]) Store {
	ledger := c.cached.Ledger
	return cache.New(cache.Config[*corev1.ResourceQuota, *budget.Quota]{
		Client:    api,
		Transform: func(obj *corev1.ResourceQuota) (*budget.Quota, int) { return budget.ReadQuota(obj, c.HubID()), 0 },
		Storage: cache.Storage[*budget.Quota]{
			Lock:   withWorld{c},
			Set:    func(key cache.Key, q *budget.Quota) { c.setQuota(key.Namespace, q) },
			Delete: func(key cache.Key) { c.setQuota(key.Namespace, nil) },
			Index: cache.Nested(map[string]map[string]*budget.Quota{"": ledger.Quotas}, func(q *budget.Quota) string { return q.Version },
				func(key cache.Key) (string, string) { return "", key.Namespace },
				func(_, namespace string) (cache.Key, bool) {
					return cache.Key{Namespace: namespace, Name: v1alpha1.QuotaName}, true
				}),
		},
	})
}

func (c *Cluster) setQuota(namespace string, q *budget.Quota) {
	ledger, none := c.cached.Ledger, &budget.Quota{}
	old := ledger.Charge(namespace)
	// The watch on namespaces may lag behind this one, so a namespace that looks active may be terminating too.
	if q == nil && c.cached.Namespaces[namespace] != nil {
		ledger.SetLeaving(namespace, old)
	} else {
		ledger.Set(namespace, q)
	}
	before, after := cmp.Or(old, none), cmp.Or(q, none)
	what := QuotaChanged
	if before.UID == after.UID && before.Equal(after.Limits) && budget.Same(before.Enforced, after.Enforced) && before.Foreign == after.Foreign {
		what = UsageChanged
	}
	for tenant := range sets.New(slices.Concat(before.ChargedTo, after.ChargedTo, c.state.world.Claimants(namespace))...) {
		c.guard.Emit(Change{Type: what, Cluster: c.ID(), Key: object.Key{Namespace: namespace, Name: tenant}})
	}
	// Access waits until each key is in force.
	if !maps.EqualFunc(before.Enforced, after.Enforced, func(_, _ budget.Amount) bool { return true }) || before.Foreign != after.Foreign {
		c.guard.Emit(targetChange(c.ID(), namespace))
	}
}

// ErrQuotaPending says that a namespace has a budget, and that Kubernetes does not enforce it yet.
var ErrQuotaPending = errors.New("the namespace's ResourceQuota is not in force yet")

// ConfirmQuota returns an error unless a read shows that a namespace's quota is in force, or it has no budget.
// The cache cannot tell: while its watch lags, it may have the quota of an earlier namespace of the same name.
func (c *Cluster) ConfirmQuota(ctx context.Context, namespace string) error {
	var live *budget.Quota
	inForce := func() (yes bool) {
		c.Read(func(w *plan.World, cached *plan.Cluster) {
			yes = w.Budgets().InForce(w.Target(cached, namespace).Chain, live)
		})
		return yes
	}
	if inForce() {
		return nil
	}
	// The controller may list the quota by its name, but has no right to get it.
	_, err := c.Client.Quotas().Each(ctx, namespace, "", func(obj *corev1.ResourceQuota) { live = budget.ReadQuota(obj, c.HubID()) })
	if err == nil && !inForce() {
		return ErrQuotaPending
	}
	return err
}

// EditLedger is Read for someone who changes what the cluster's terminating namespaces are charged.
func (c *Cluster) EditLedger(edit func(*plan.World, *plan.Cluster)) {
	withWorld{c}.Write(func() { edit(c.state.world, c.cached) })
}
