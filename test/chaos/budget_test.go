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

// This file covers budgets: the checks on ResourceQuotas, and the random changes of shares and of the pods that use
// them.

// budgetedTenants are a tree that only the changes in this file touch. A tenant's name is its parent's name plus one
// character. The first three tenants always have a budget of pods, and the others are deleted and created again.
var budgetedTenants = []string{"q", "q1", "q2", "q1a", "q1b", "q2a", "q2b"}

const (
	rootBudget   = 12
	defaultShare = 1
)

func pods(n int) v1alpha1.Quota { return harness.Quota("pods=" + strconv.Itoa(n)) }

func podsIn[L ~map[corev1.ResourceName]resource.Quantity](list L) int64 {
	amount := list[corev1.ResourcePods]
	return amount.Value()
}

// anyShare draws a tenant's spec.quota. The length of the name is the tenant's depth in the tree.
func (r *run) anyShare(name string) v1alpha1.Quota {
	switch {
	case len(name) == 1:
		return pods(rootBudget)
	case len(name) == 2:
		return pods(2 + r.rng.IntN(8))
	case r.oneIn(4):
		return nil
	default:
		return pods(r.rng.IntN(6))
	}
}

func (r *run) createBudgeted(name string) {
	t := harness.TenantWith(name, v1alpha1.TenantSpec{Parent: name[:len(name)-1], Roles: v1alpha1.Roles{}, Quota: r.anyShare(name), DefaultQuota: pods(defaultShare)})
	if name == budgetedTenants[0] {
		t.Spec.MemberSelector, t.Spec.Access = &metav1.LabelSelector{}, grant("view", groups[0])
	}
	r.create(t, fmt.Sprint("share ", podsIn(t.Spec.Quota)))
}

func (r *run) changeShare() {
	t := harness.Tenant(pick(r, budgetedTenants[1:]...))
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
	r.togglePod(harness.PodRequesting(pick(r, budgetedTenants...), pick(r, "a", "b"), "1"))
}

// limitsUnder sums up the limits of a tenant's subtree in one cluster.
func (h *history) limitsUnder(c clusterName, tenant string) (sum int64) {
	for ref, q := range h.quotas {
		if ref.cluster == c && strings.HasPrefix(tenantOf(ref.namespace), tenant) {
			sum += podsIn(q.Spec.Hard)
		}
	}
	return sum
}

func raisesLimit(before, after *corev1.ResourceQuota) bool {
	if after == nil || podsIn(after.Spec.Hard) == 0 {
		return false
	}
	return before == nil || podsIn(after.Spec.Hard) > podsIn(before.Spec.Hard)
}

// recordQuota judges every write that raises a limit, whichever leader made it.
func (h *history) recordQuota(ref objectRef, after *corev1.ResourceQuota) {
	before, since := replaceEntry(h.quotas, ref, after), h.quotaSequence[ref]
	// The member's writes are recorded late. Their sequence numbers would rule out earlier budgets that the controller
	// may rightly have used, so only the hub's are kept.
	if ref.cluster == hub {
		h.quotaSequence[ref] = h.sequence
	}
	if h.restoring || !raisesLimit(before, after) {
		return
	}
	h.judged["raises of quotas"]++
	for _, holder := range budgetedTenants[:3] {
		// The controller planned this write after the quota's previous write, so it may have used any budget since
		// then.
		within := func(t *tree) bool {
			return t.tenants[holder] != nil && h.limitsUnder(ref.cluster, holder) <= podsIn(t.tenants[holder].Spec.Quota)
		}
		if strings.HasPrefix(tenantOf(ref.namespace), holder) && !slices.ContainsFunc(h.treesSince(since), within) {
			h.report(ruleWithinBudget, "the quota of %v was raised to %d, and the limits under %s add up to %d", ref, podsIn(after.Spec.Hard), holder, h.limitsUnder(ref.cluster, holder))
		}
	}
}

// checkQuota checks a tenant's quota in one cluster. It returns the reasons that the Tenant's Ready condition may have
// because of that quota.
func (s *settledCheck) checkQuota(c clusterName, t *v1alpha1.Tenant) (reasons []string) {
	quotaOf := func(tenant string) *corev1.ResourceQuota {
		return s.quotas[namespaceIn(c, harness.NamespaceOf(tenant))]
	}
	q := quotaOf(t.Name)
	if !slices.Contains(budgetedTenants, t.Name) {
		s.expect(q == nil, "Tenant %s has a quota, and no budget", t.Name)
		return nil
	}
	if q == nil {
		s.expect(false, "Tenant %s has no quota in the %s", t.Name, c)
		return nil
	}
	_, enforced := q.Status.Hard[corev1.ResourcePods]
	final := enforced && podsIn(q.Status.Hard) == podsIn(q.Spec.Hard) && q.Annotations[v1alpha1.AnnotationRaisingTo] == ""
	s.expect(final, "the quota of %s is on its way: %v", t.Name, q)
	asked, has := int64(defaultShare), s.limitsUnder(c, t.Name)
	if t.Spec.Quota != nil {
		asked = podsIn(t.Spec.Quota)
	}
	reported := t.Status.Quota != nil && podsIn(t.Status.Quota.Granted) == has
	s.expect(c == member || reported, "Tenant %s has %d, and says %+v", t.Name, has, t.Status.Quota)
	overused := slices.ContainsFunc(budgetedTenants, func(name string) bool {
		other := quotaOf(name)
		return other != nil && podsIn(other.Status.Used) > podsIn(other.Spec.Hard)
	})
	// Pods beyond a limit use up budget that no limit shows. The sums of the limits then cannot tell which reason is
	// right.
	if overused {
		return []string{v1alpha1.ReasonSynced, v1alpha1.ReasonQuotaShort, v1alpha1.ReasonOverBudget}
	}
	switch {
	case has > asked:
		return []string{v1alpha1.ReasonOverBudget}
	case has < asked && t.Name != budgetedTenants[0]:
		parent := quotaOf(t.Spec.Parent)
		s.expect(parent != nil && podsIn(parent.Spec.Hard)-podsIn(parent.Status.Used) < asked-has, "Tenant %s waits for %d in the %s, although there is room", t.Name, asked-has, c)
		return []string{v1alpha1.ReasonQuotaShort}
	default:
		s.expect(has == asked, "the limits under %s add up to %d of %d in the %s", t.Name, has, asked, c)
		return nil
	}
}
