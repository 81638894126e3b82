package chaos

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// budgeted is a tree that only the changes in this file touch. A name begins with those of its ancestors. The
// first three always have a budget of pods, and the others come and go.
var budgeted = []string{"q", "q1", "q2", "q1a", "q1b", "q2a", "q2b"}

const (
	rootBudget   = 12
	defaultShare = 1
)

func pods(n int) v1alpha1.Quota { return harness.Quota("pods=" + strconv.Itoa(n)) }

func podsIn[L ~map[corev1.ResourceName]resource.Quantity](list L) int64 {
	amount := list[corev1.ResourcePods]
	return amount.Value()
}

func (r *run) anyShare(name string) v1alpha1.Quota {
	switch {
	case len(name) == 1:
		return pods(rootBudget)
	case len(name) == 2:
		return pods(2 + r.dice.IntN(8))
	case r.oneIn(4):
		return nil
	default:
		return pods(r.dice.IntN(6))
	}
}

func (r *run) createBudgeted(name string) {
	t := harness.TenantWith(name, v1alpha1.TenantSpec{Parent: name[:len(name)-1], Roles: v1alpha1.Roles{}, Quota: r.anyShare(name), DefaultQuota: pods(defaultShare)})
	if name == budgeted[0] {
		t.Spec.MemberSelector, t.Spec.Access = &metav1.LabelSelector{}, grant("view", groups[0])
	}
	r.create(t, fmt.Sprint("share ", podsIn(t.Spec.Quota)))
}

func (r *run) changeShare() {
	t := harness.Tenant(pick(r, budgeted[1:]...))
	switch {
	case !r.read(t):
		r.createBudgeted(t.Name)
	case len(t.Name) == 3 && r.oneIn(10):
		r.remove(t)
	default:
		r.edit(t, func() string {
			t.Spec.Quota = r.anyShare(t.Name)
			return fmt.Sprint("share ", podsIn(t.Spec.Quota))
		})
	}
}

func (r *run) changeUsage() {
	r.togglePod(harness.PodRequesting(pick(r, budgeted...), pick(r, "a", "b"), "1"))
}

// limitsUnder sums up the limits of a tenant's subtree in one cluster.
func (h *history) limitsUnder(c cluster, tenant string) (sum int64) {
	for at, q := range h.quotas {
		if at.cluster == c && strings.HasPrefix(tenantOf(at.namespace), tenant) {
			sum += podsIn(q.Spec.Hard)
		}
	}
	return sum
}

// recordQuota judges every write that raises a limit, whichever leader made it.
func (h *history) recordQuota(at place, after *corev1.ResourceQuota) {
	before, since := replace(h.quotas, at, after), h.quotaMoments[at]
	// The member's writes are recorded late, so their moments would hide budgets that they may have gone by.
	if at.cluster == hub {
		h.quotaMoments[at] = h.moment
	}
	if h.restoring || after == nil || podsIn(after.Spec.Hard) == 0 || (before != nil && podsIn(after.Spec.Hard) <= podsIn(before.Spec.Hard)) {
		return
	}
	h.judged["raises of quotas"]++
	for _, holder := range budgeted[:3] {
		// The write was planned after the quota's last one, so it may go by any budget since then.
		within := func(t *tree) bool {
			return t.tenants[holder] != nil && h.limitsUnder(at.cluster, holder) <= podsIn(t.tenants[holder].Spec.Quota)
		}
		if strings.HasPrefix(tenantOf(at.namespace), holder) && !slices.ContainsFunc(h.treesSince(since), within) {
			h.report(ruleWithinBudget, "the quota of %v was raised to %d, and the limits under %s add up to %d", at, podsIn(after.Spec.Hard), holder, h.limitsUnder(at.cluster, holder))
		}
	}
}

// budget checks a tenant's quota in one cluster, and returns the reasons that it gives the tenant.
func (s *survey) budget(c cluster, t *v1alpha1.Tenant) (reasons []string) {
	quotaOf := func(tenant string) *corev1.ResourceQuota {
		return s.quotas[namespaceIn(c, harness.NamespaceOf(tenant))]
	}
	q := quotaOf(t.Name)
	if !slices.Contains(budgeted, t.Name) {
		s.expect(q == nil, "Tenant %s has a quota, and no budget", t.Name)
		return nil
	}
	if q == nil {
		s.expect(false, "Tenant %s has no quota in the %s", t.Name, c)
		return nil
	}
	_, enforced := q.Status.Hard[corev1.ResourcePods]
	s.expect(enforced && podsIn(q.Status.Hard) == podsIn(q.Spec.Hard) && q.Annotations[v1alpha1.AnnotationRaisingTo] == "", "the quota of %s is on its way: %v", t.Name, q)
	asked, has := int64(defaultShare), s.limitsUnder(c, t.Name)
	if t.Spec.Quota != nil {
		asked = podsIn(t.Spec.Quota)
	}
	s.expect(c == member || (t.Status.Quota != nil && podsIn(t.Status.Quota.Granted) == has), "Tenant %s has %d, and says %+v", t.Name, has, t.Status.Quota)
	overused := slices.ContainsFunc(budgeted, func(name string) bool {
		other := quotaOf(name)
		return other != nil && podsIn(other.Status.Used) > podsIn(other.Spec.Hard)
	})
	// Pods beyond a limit hold room that no limit shows, so the sums alone do not tell the reason.
	if overused {
		return []string{v1alpha1.ReasonSynced, v1alpha1.ReasonQuotaShort, v1alpha1.ReasonOverBudget}
	}
	switch {
	case has > asked:
		return []string{v1alpha1.ReasonOverBudget}
	case has < asked && t.Name != budgeted[0]:
		parent := quotaOf(t.Spec.Parent)
		s.expect(parent != nil && podsIn(parent.Spec.Hard)-podsIn(parent.Status.Used) < asked-has, "Tenant %s waits for %d in the %s, although there is room", t.Name, asked-has, c)
		return []string{v1alpha1.ReasonQuotaShort}
	default:
		s.expect(has == asked, "the limits under %s add up to %d of %d in the %s", t.Name, has, asked, c)
		return nil
	}
}
