package chaos

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// This file covers spec.access: the RoleBindings that a tenant should have, the checks on them, and the random changes.

const bindingPrefix = "allotment:"

var groups = []string{"g0", "g1", "g2"}

// grants returns the groups that each RoleBinding of the chain's last tenant should have, by the RoleBinding's name.
func (chain tenantChain) grants() map[string][]string {
	grants := map[string][]string{}
	for _, t := range chain {
		for _, access := range t.Spec.Access {
			name := bindingPrefix + t.Name + ":" + access.ClusterRole
			for _, subject := range access.Subjects {
				grants[name] = append(grants[name], subject.Name)
			}
			slices.Sort(grants[name])
		}
	}
	return grants
}

// hasGrantor says whether the tenant that a RoleBinding is named after is in the chain.
func (chain tenantChain) hasGrantor(binding string) bool {
	return slices.ContainsFunc(chain, func(t *v1alpha1.Tenant) bool { return strings.HasPrefix(binding, bindingPrefix+t.Name+":") })
}

func groupsOf(binding *rbacv1.RoleBinding) (names []string) {
	if binding != nil {
		for _, subject := range binding.Subjects {
			names = append(names, subject.Name)
		}
	}
	slices.Sort(names)
	return names
}

// recordBinding judges each group that a write adds to one of Allotment's RoleBindings, or removes from it.
func (h *history) recordBinding(ref objectRef, after *rbacv1.RoleBinding) {
	if !strings.HasPrefix(ref.name, bindingPrefix) {
		return
	}
	before := replaceEntry(h.bindings, ref, after)
	byRun := (after != nil && h.writtenByRun(after.ObjectMeta)) || (after == nil && h.deletedByRun.Has(before.UID))
	goneWithNamespace := after == nil && !isActive(h.now.namespaces[ref.namespaceRef()])
	if byRun || h.restoring || goneWithNamespace {
		return
	}
	h.judged["writes of RoleBindings"]++
	// everGranted says whether, at some time in this round, the specs certainly did (or did not) give the group this
	// binding. A broken chain is certain only about the tenants that are still in it.
	everGranted := func(group string, granted bool) bool {
		return slices.ContainsFunc(h.trees, func(t *tree) bool {
			chain, broken := t.chainOf(tenantOf(ref.namespace))
			certain := len(chain) > 0 && (broken == "" || chain.hasGrantor(ref.name))
			return certain && slices.Contains(chain.grants()[ref.name], group) == granted
		})
	}
	for _, group := range groupsOf(after) {
		if !slices.Contains(groupsOf(before), group) && !everGranted(group, true) {
			h.report(ruleAccess, "%v let %s in\n%s", ref, group, h.timeline(ref))
		}
	}
	released := h.everDeselected(ref) || namespaceEver(h.trees, ref, isPlain)
	for _, group := range groupsOf(before) {
		if !slices.Contains(groupsOf(after), group) && !everGranted(group, false) && !released {
			h.report(ruleAccess, "%v shut %s out\n%s", ref, group, h.timeline(ref))
		}
	}
	if before == nil && slices.Contains(budgetedTenants, tenantOf(ref.namespace)) && !isInForce(h.quotas[ref.namespaceRef()]) {
		h.report(ruleWithinBudget, "%v was made before the namespace's quota was in force", ref)
	}
}

func isInForce(quota *corev1.ResourceQuota) bool { return quota != nil && len(quota.Status.Hard) > 0 }

// checkAccess checks a namespace's RoleBindings. The namespace of a held tenant may lack some, but those that it has
// from a tenant in its chain must be right.
func (s *settledCheck) checkAccess(nsRef objectRef, chain tenantChain, held bool) {
	grants := chain.grants()
	for ref, binding := range s.bindings {
		if ref.namespaceRef() == nsRef && (!held || chain.hasGrantor(ref.name)) {
			s.expect(slices.Equal(groupsOf(binding), grants[ref.name]), "%v has %v, not %v", ref, groupsOf(binding), grants[ref.name])
			delete(grants, ref.name)
		}
	}
	s.expect(held || len(grants) == 0, "%v lacks the RoleBindings %v", nsRef, grants)
}

func grant(role string, groups ...string) []v1alpha1.Access {
	access := v1alpha1.Access{ClusterRole: role}
	for _, group := range groups {
		access.Subjects = append(access.Subjects, v1alpha1.Subject{Kind: rbacv1.GroupKind, Name: group})
	}
	return []v1alpha1.Access{access}
}

func (r *run) anyAccess() (access []v1alpha1.Access) {
	for _, role := range []string{"admin", "view"} {
		if r.oneIn(3) {
			access = append(access, grant(role, pickSome(r, groups, pick(r, 1, 2))...)...)
		}
	}
	return access
}

func describeAccess(t *v1alpha1.Tenant) string { return fmt.Sprint("access=", tenantChain{t}.grants()) }

func (r *run) changeAccess() {
	t := r.anyMutableTenant()
	r.edit(t, func() string {
		t.Spec.Access = r.anyAccess()
		return describeAccess(t)
	})
}

func (r *run) tamperWithAccess() {
	var refs []objectRef
	r.monitor.withHistory(func(h *history) { refs = sortedRefs(h.bindings) })
	if len(refs) == 0 {
		return
	}
	ref := pick(r, refs...)
	defer r.useCluster(ref.cluster)()
	binding := harness.In(ref.namespace, &rbacv1.RoleBinding{ObjectMeta: metav1.ObjectMeta{Name: ref.name}})
	if r.oneIn(2) && r.read(binding) {
		r.remove(binding)
		return
	}
	r.edit(binding, func() string {
		binding.Subjects = []rbacv1.Subject{{Kind: rbacv1.GroupKind, APIGroup: rbacv1.GroupName, Name: "strangers"}}
		return "for strangers"
	})
}
