package chaos

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// This file has the model of which tenants have a namespace in the member, and the checks on those namespaces.

const (
	regionLabel = "region"
	// hubAccountNamespace is the namespace of the hub's ServiceAccount in the member.
	hubAccountNamespace = "allotment-member"
)

// selects says whether the chain's last tenant selects a member in the region.
func (chain tenantChain) selects(region string) bool {
	for _, t := range slices.Backward(chain) {
		if selector := t.Spec.MemberSelector; selector != nil {
			return len(selector.MatchLabels) == 0 || selector.MatchLabels[regionLabel] == region
		}
	}
	return false
}

func (chain tenantChain) membersOnly() bool {
	for _, t := range slices.Backward(chain) {
		if t.Spec.MembersOnly != nil {
			return *t.Spec.MembersOnly
		}
	}
	return false
}

func regionsIn(trees []*tree) []string {
	regions := sets.New[string]()
	for _, t := range trees {
		if t.member != nil {
			regions.Insert(t.member.Labels[regionLabel])
		}
	}
	return sets.List(regions)
}

// deselects says whether a reference is to the member, and its tenant certainly does not select the member.
func (t *tree) deselects(ref objectRef) bool {
	return t.member != nil && t.deselectsIn(t.member.Labels[regionLabel], ref)
}

func (t *tree) deselectsIn(region string, ref objectRef) bool {
	if ref.cluster == hub {
		return false
	}
	chain, broken := t.chainOf(tenantOf(ref.namespace))
	return len(chain) > 0 && broken == "" && !chain.selects(region)
}

// everDeselected says whether the controller may have seen the member as not selected in this round. It has one watch
// on Tenants and another on the MemberCluster, so the two may come from different trees.
func (h *history) everDeselected(ref objectRef) bool {
	return ref.cluster == member && slices.ContainsFunc(regionsIn(h.trees), func(region string) bool {
		return slices.ContainsFunc(h.trees, func(t *tree) bool { return t.deselectsIn(region, ref) })
	})
}

func tenantUID(ns *corev1.Namespace) types.UID {
	return types.UID(ns.Annotations[v1alpha1.AnnotationTenantUID])
}

// mayDeleteInMember says whether the controller may delete a namespace in the member. The Tenant that had the
// namespace, by UID, must have been deleted in a way that takes its namespaces along.
func (h *history) mayDeleteInMember(ns *corev1.Namespace) bool {
	uid, name := tenantUID(ns), tenantOf(ns.Name)
	deleted := slices.ContainsFunc(h.trees, func(t *tree) bool {
		return t.tenants[name] != nil && t.tenants[name].UID == uid && t.tenants[name].DeletionTimestamp != nil
	})
	// After an orphan delete, only the surviving namespace in the hub shows that it was one. Without that namespace,
	// the controller cannot know.
	orphaningUnknown := namespaceEver(h.trees, hubNamespaceOf(name), func(inHub *corev1.Namespace) bool { return !isActive(inHub) })
	return deleted && (!h.orphanedByRun.Has(uid) || orphaningUnknown) && h.everHadPolicyDelete(ns, uid)
}

// mustHaveGone says whether a namespace's Tenant was deleted in this round, and the controller never had a reason to
// keep the namespace.
func (h *history) mustHaveGone(ref objectRef, ns *corev1.Namespace) bool {
	uid, name := tenantUID(ns), tenantOf(ns.Name)
	has := func(t *tree) bool { return t.tenants[name] != nil && t.tenants[name].UID == uid }
	first := h.trees[0].namespaces[ref]
	existedAllRound := first != nil && first.UID == ns.UID
	tenantWasDeleted := has(h.trees[0]) && !has(h.now)
	if !existedAllRound || !tenantWasDeleted || h.orphanedByRun.Has(uid) {
		return false
	}
	// The deletion of a Tenant does not wait for a member that has left.
	if left := slices.IndexFunc(h.trees, func(t *tree) bool { return t.member == nil }); left >= 0 && slices.ContainsFunc(h.trees[left:], has) {
		return false
	}
	return !slices.ContainsFunc(h.trees, func(t *tree) bool {
		if !has(t) {
			return false
		}
		tenant, inHub := t.tenants[name], t.namespaces[hubNamespaceOf(name)]
		protected, _ := t.protection(name)
		retained := !isDeletedWith(ns, tenant) || tenant.Status.DeletionPolicy != v1alpha1.DeletionPolicyDelete
		disowned := isActive(inHub) && !metav1.IsControlledBy(inHub, tenant)
		return protected || tenant.Status.Protected || retained || disowned
	})
}

func (s *settledCheck) checkNamespaceInMember(ref objectRef, ns *corev1.Namespace) {
	s.expect(!s.mustHaveGone(ref, ns), "%v has outlived its Tenant\n%s", ref, lazyString(func() string { return s.timeline(ref) }))
	tenant := s.now.owner(ref)
	if tenant == nil {
		if isPlain(ns) {
			s.checkCopies(ref, nil, nil)
		}
		return
	}
	// A held Tenant does not adopt the namespace that an earlier Tenant of its name has left in the member.
	if s.now.holds(tenant) && tenantUID(ns) != tenant.UID {
		return
	}
	if !s.now.deselects(ref) {
		s.checkProtection(ref, ns, tenant)
	}
	s.checkContents(ref, tenant)
}

// checkPresentInMember checks that a tenant which selects the member has a namespace there.
func (s *settledCheck) checkPresentInMember(t *v1alpha1.Tenant) {
	ref := namespaceIn(member, harness.NamespaceOf(t.Name))
	if !s.now.holds(t) && !s.now.deselects(ref) && s.now.owner(hubNamespaceOf(t.Name)) != nil {
		s.expect(s.now.owner(ref) != nil, "Tenant %s has no namespace in the member", t.Name)
	}
}
