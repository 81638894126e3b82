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

// budgetedTenants are a tree that only the changes of budgets touch. A tenant's name is its parent's name plus one
// character. The holders always have a budget of pods, and the leaves are deleted and created again.
var (
	budgetHolders   = []string{"q", "q1", "q2", folderWithBudget}
	budgetedTenants = slices.Concat(budgetHolders, []string{"q1a", "q1b", "q2a", folderWithoutBudget, "q2fa", "q3a", "q3b"})
)

const (
	rootBudget   = 18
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
	case name == folderWithoutBudget || r.oneIn(4):
		return nil
	default:
		return pods(r.rng.IntN(6))
	}
}

func (r *run) createBudgeted(name string) {
	t := harness.TenantWith(name, v1alpha1.TenantSpec{Parent: name[:len(name)-1], Roles: v1alpha1.Roles{}, Quota: r.anyShare(name), DefaultQuota: pods(defaultShare)})
	t.Spec.Folder = isFolder(name)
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
	case len(t.Name) > 2 && r.oneIn(10):
		r.remove(t)
	default:
		r.edit(t, func() string {
			t.Spec.Quota = r.anyShare(t.Name)
			return fmt.Sprint("share ", podsIn(t.Spec.Quota))
		})
	}
}

func (r *run) changeUsage() {
	r.togglePod(harness.PodRequesting(pick(r, slices.DeleteFunc(slices.Clone(budgetedTenants), isFolder)...), pick(r, "a", "b"), "1"))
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
	for _, holder := range budgetHolders {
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

// freeOf returns what a new share below a tenant could get in one cluster.
func (s *settledCheck) freeOf(c clusterName, tenant string) int64 {
	switch q := s.quotas[namespaceIn(c, harness.NamespaceOf(tenant))]; {
	case tenant == folderWithBudget:
		return s.unspent(c)
	case tenant == folderWithoutBudget:
		return s.freeOf(c, tenant[:len(tenant)-1])
	case q == nil:
		return 0 // The check of that tenant reports the missing quota.
	default:
		return podsIn(q.Spec.Hard) - podsIn(q.Status.Used)
	}
}

// checkQuota checks a tenant's quota in one cluster. It returns the reasons that the Tenant's Ready condition may have
// because of that quota.
func (s *settledCheck) checkQuota(c clusterName, t *v1alpha1.Tenant) (reasons []string) {
	quotaOf := func(tenant string) *corev1.ResourceQuota {
		return s.quotas[namespaceIn(c, harness.NamespaceOf(tenant))]
	}
	q := quotaOf(t.Name)
	if !slices.Contains(budgetedTenants, t.Name) || t.Name == folderWithoutBudget {
		s.expect(q == nil, "Tenant %s has a quota, and no budget", t.Name)
		return nil
	}
	if !t.Spec.Folder {
		if q == nil {
			s.expect(false, "Tenant %s has no quota in the %s", t.Name, c)
			return nil
		}
		_, enforced := q.Status.Hard[corev1.ResourcePods]
		final := enforced && podsIn(q.Status.Hard) == podsIn(q.Spec.Hard) && q.Annotations[v1alpha1.AnnotationRaisingTo] == ""
		s.expect(final, "the quota of %s is on its way: %v", t.Name, q)
	}
	asked, has := int64(defaultShare), s.grantedUnder(c, t.Name)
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
		s.expect(!t.Spec.Folder || s.unspent(c) == 0, "the folder %s keeps %d in the %s, and asks for %d", t.Name, has, c, asked)
		s.expect(t.Name != budgetedTenants[0], "the tenants under %s have %d of %d in the %s", t.Name, has, asked, c)
		return []string{v1alpha1.ReasonOverBudget}
	case has < asked && t.Name != budgetedTenants[0]:
		s.expect(s.freeOf(c, t.Spec.Parent) < asked-has, "Tenant %s waits for %d in the %s, although there is room", t.Name, asked-has, c)
		return []string{v1alpha1.ReasonQuotaShort}
	default:
		s.expect(has == asked, "the limits under %s add up to %d of %d in the %s", t.Name, has, asked, c)
		return nil
	}
}
