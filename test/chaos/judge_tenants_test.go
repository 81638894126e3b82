package chaos

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

// judgeNamespace judges a write to a namespace that the run did not make.
func (h *history) judgeNamespace(ref objectRef, before, after *corev1.Namespace) {
	h.judgeProtectedNamespace(ref, before, after)
	switch {
	case before == nil || before.DeletionTimestamp != nil:
	case after == nil || after.DeletionTimestamp != nil:
		if !h.deletedByRun.Has(before.UID) {
			h.judged["namespaces deleted in the "+string(ref.cluster)]++
			if !h.mayDeleteNamespace(ref, before) {
				h.report(ruleNamespacesStay, "namespace %s was deleted\n%s", before.Name, h.timeline(ref))
			}
		}
	case !hasTenantMark(before):
		h.report(ruleOnlyOurs, "namespace %s was written\n%s", before.Name, h.timeline(ref))
	}
}

// mayDeleteNamespace says whether a namespace's Tenant is gone, and had the policy Delete at some time in this round.
func (h *history) mayDeleteNamespace(ref objectRef, ns *corev1.Namespace) bool {
	if ref.cluster == member {
		return h.mayDeleteInMember(ns)
	}
	owner := metav1.GetControllerOf(ns)
	if owner == nil || owner.Name != tenantOf(ns.Name) {
		return false
	}
	if tenant := h.now.tenants[owner.Name]; tenant != nil && tenant.UID == owner.UID && tenant.DeletionTimestamp == nil {
		return false
	}
	// The garbage collector orphans only the dependents that it has seen. So a namespace that the Tenant came to own in
	// this round may be deleted in spite of an orphan delete.
	first := h.trees[0].namespaces[ref]
	ownedAllRound := first != nil && first.UID == ns.UID && metav1.IsControlledBy(first, &metav1.ObjectMeta{UID: owner.UID})
	if ownedAllRound && h.orphanedByRun.Has(owner.UID) {
		return false
	}
	return h.everHadPolicyDelete(ns, owner.UID)
}

// everHadPolicyDelete says whether, at some time in this round, the Tenant with the UID was unprotected and would have
// taken the namespace along.
func (h *history) everHadPolicyDelete(ns *corev1.Namespace, uid types.UID) bool {
	return slices.ContainsFunc(h.trees, func(t *tree) bool {
		tenant := t.tenants[tenantOf(ns.Name)]
		protected, _ := t.protection(tenantOf(ns.Name))
		return tenant != nil && tenant.UID == uid && isDeletedWith(ns, tenant) && !protected
	})
}

// judgeTenant judges the deletion of a Tenant that the run did not delete. Only a self-made Tenant may be deleted so:
// with its parent, with its Subtenant, or when it expires.
func (h *history) judgeTenant(before, after *v1alpha1.Tenant) {
	wasLive := before != nil && before.DeletionTimestamp == nil
	isLive := after != nil && after.DeletionTimestamp == nil
	if !wasLive || isLive || h.deletedByRun.Has(before.UID) {
		return
	}
	h.judged["self-made Tenants deleted"]++
	owner, parent := metav1.GetControllerOf(before), h.now.tenants[before.Spec.Parent]
	collected := owner != nil && (parent == nil || parent.UID != owner.UID || parent.DeletionTimestamp != nil)
	nsRef := hubNamespaceOf(before.Spec.Parent)
	withdrawn := slices.ContainsFunc(h.trees, func(t *tree) bool {
		ns := t.namespaces[nsRef]
		return t.subtenants[before.Name] == nil && isActive(ns) &&
			string(ns.UID) == before.Annotations[v1alpha1.AnnotationSourceNamespaceUID]
	})
	allowed := selfMade(before.Name) && (collected || withdrawn || h.judgeExpiredTenant(before))
	if !allowed {
		h.report(ruleNamespacesStay, "Tenant %s was deleted\n%s", before.Name, h.timeline(hubNamespaceOf(before.Name)))
	}
}
