package state

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/decide/budget"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
)

// NewQuotaStore returns a store that fills the cluster's ledger once it is passed to Watch. It has no Put, because the
// reply to a write would overtake other changes, and budget.Allocation.Steps must see all changes in order.
func (c *Connection) NewQuotaStore(api *kube.Resource[*corev1.ResourceQuota]) Store {
	return cache.New(cache.Config[*corev1.ResourceQuota, *budget.Quota]{
		Client:    api,
		Transform: func(obj *corev1.ResourceQuota) (*budget.Quota, int) { return budget.ReadQuota(obj, c.HubID()), 0 },
		Version:   func(q *budget.Quota) string { return q.Version },
		Lock:      withWorld{c},
		Apply:     func(key cache.Key, _, after *budget.Quota) { c.setQuota(key.Namespace, after) },
		Table:     c.quotas,
	})
}

func (c *Connection) setQuota(namespace string, q *budget.Quota) {
	old := c.ledger.ChargedQuota(namespace)
	// The watch on namespaces may lag behind this one, so a namespace that looks active may be terminating too.
	if q == nil && c.contents.Namespaces[namespace] != nil {
		c.ledger.SetTerminating(namespace, old)
	} else {
		c.ledger.Set(namespace, q)
	}
	none := &budget.Quota{}
	before, after := cmp.Or(old, none), cmp.Or(q, none)
	what := QuotaChanged
	sameLimits := before.UID == after.UID && before.Equal(after.Limits) && budget.EqualAmounts(before.Enforced, after.Enforced)
	if sameLimits && before.Foreign == after.Foreign {
		what = UsageChanged
	}
	for tenant := range sets.New(slices.Concat(before.ChargedTo, after.ChargedTo, c.state.world.Tree.TenantsRequesting(namespace))...) {
		c.guard.Emit(Change{Type: what, Cluster: c.ID(), Key: object.Key{Namespace: namespace, Name: tenant}})
	}
	// The RoleBindings of spec.access are not written until every resource of the quota is enforced.
	sameKeysEnforced := maps.EqualFunc(before.Enforced, after.Enforced, func(_, _ budget.Amount) bool { return true })
	if !sameKeysEnforced || before.Foreign != after.Foreign {
		c.guard.Emit(targetChange(c.ID(), namespace))
	}
}

// ErrQuotaPending says that a namespace has a budget, and that Kubernetes does not enforce it yet.
var ErrQuotaPending = errors.New("the namespace's ResourceQuota is not in force yet")

// ConfirmQuota returns an error unless a read shows that a namespace's quota is in force, or it has no budget.
// The cache cannot tell: while its watch lags, it may have the quota of an earlier namespace of the same name.
func (c *Connection) ConfirmQuota(ctx context.Context, namespace string) error {
	if c.isEnforced(namespace, nil) {
		return nil
	}
	// The controller may list the quota by its name, but has no right to get it.
	var live *budget.Quota
	_, err := c.Client.Quotas().Each(ctx, namespace, "", func(obj *corev1.ResourceQuota) { live = budget.ReadQuota(obj, c.HubID()) })
	if err == nil && !c.isEnforced(namespace, live) {
		return ErrQuotaPending
	}
	return err
}

// isEnforced says whether a quota, which may be nil, enforces all the budgets of a namespace.
func (c *Connection) isEnforced(namespace string, q *budget.Quota) bool {
	v := c.view()
	defer v.close()
	return budget.KeyRulesOf(v.World).InForce(v.target(namespace).Chain, q)
}
