package chaos

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// This file has the model, the judges and the changes of spec.access.

const bindingPrefix = "allotment:"

var groups = []string{"g0", "g1", "g2"}

// grants returns the groups of each RoleBinding that the line's last tenant should have, by name.
func (l line) grants() map[string][]string {
	grants := map[string][]string{}
	for _, t := range l {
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

// hasGrantor says whether the tenant that a RoleBinding is named after is on the line.
func (l line) hasGrantor(binding string) bool {
	return slices.ContainsFunc(l, func(t *v1alpha1.Tenant) bool { return strings.HasPrefix(binding, bindingPrefix+t.Name+":") })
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

func (h *history) recordBinding(at place, after *rbacv1.RoleBinding) {
	if !strings.HasPrefix(at.name, bindingPrefix) {
		return
	}
	before := replace(h.bindings, at, after)
	byRun := (after != nil && h.byRun(after.ObjectMeta)) || (after == nil && h.deleted.Has(before.UID))
	if byRun || h.restoring || (after == nil && !isActive(h.now.namespaces[at.home()])) {
		return
	}
	h.judged["writes of RoleBindings"]++
	// everSo looks at the lines that are known to have, or known to lack, the tenant that grants the binding.
	everSo := func(group string, granted bool) bool {
		return slices.ContainsFunc(h.trees, func(t *tree) bool {
			l, broken := t.line(tenantOf(at.namespace))
			return len(l) > 0 && (broken == "" || l.hasGrantor(at.name)) && slices.Contains(l.grants()[at.name], group) == granted
		})
	}
	for _, group := range groupsOf(after) {
		if !slices.Contains(groupsOf(before), group) && !everSo(group, true) {
			h.report(ruleAccess, "%v let %s in\n%s", at, group, h.story(at))
		}
	}
	released := h.everDeselected(at) || ever(h.trees, at, isPlain)
	for _, group := range groupsOf(before) {
		if !slices.Contains(groupsOf(after), group) && !everSo(group, false) && !released {
			h.report(ruleAccess, "%v shut %s out\n%s", at, group, h.story(at))
		}
	}
	if before == nil && slices.Contains(budgeted, tenantOf(at.namespace)) && !enforces(h.quotas[at.home()]) {
		h.report(ruleWithinBudget, "%v was made before the namespace's quota was in force", at)
	}
}

func enforces(quota *corev1.ResourceQuota) bool { return quota != nil && len(quota.Status.Hard) > 0 }

// access checks a namespace's RoleBindings. One that is held need not get any, but must not keep what is known to be gone.
func (s *survey) access(home place, l line, held bool) {
	grants := l.grants()
	for at, binding := range s.bindings {
		if at.home() == home && (!held || l.hasGrantor(at.name)) {
			s.expect(slices.Equal(groupsOf(binding), grants[at.name]), "%v has %v, not %v", at, groupsOf(binding), grants[at.name])
			delete(grants, at.name)
		}
	}
	s.expect(held || len(grants) == 0, "%v lacks the RoleBindings %v", home, grants)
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
			access = append(access, grant(role, some(r, groups, pick(r, 1, 2))...)...)
		}
	}
	return access
}

func describeAccess(t *v1alpha1.Tenant) string { return fmt.Sprint("access=", line{t}.grants()) }

func (r *run) changeAccess() {
	t := r.hotTenant()
	r.edit(t, func() string {
		t.Spec.Access = r.anyAccess()
		return describeAccess(t)
	})
}

func (r *run) tamperWithAccess() {
	var places []place
	r.witness.with(func(h *history) { places = slices.SortedFunc(maps.Keys(h.bindings), place.compare) })
	if len(places) == 0 {
		return
	}
	at := pick(r, places...)
	defer r.enter(at.cluster)()
	binding := harness.In(at.namespace, &rbacv1.RoleBinding{ObjectMeta: metav1.ObjectMeta{Name: at.name}})
	if r.oneIn(2) && r.read(binding) {
		r.remove(binding)
		return
	}
	r.edit(binding, func() string {
		binding.Subjects = []rbacv1.Subject{{Kind: rbacv1.GroupKind, APIGroup: rbacv1.GroupName, Name: "strangers"}}
		return "for strangers"
	})
}
