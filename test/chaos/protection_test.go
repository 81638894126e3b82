package chaos

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// This file has what the model and the judges know of protection.

func (i *item) protects() bool { return i.isSource() && i.says(v1alpha1.AnnotationProtected) == "true" }

func (i *item) isProtectedCopy() bool {
	return i.isCopy() && strings.Contains(i.says(v1alpha1.AnnotationCopyPolicy), "protected")
}

func labelledProtected(ns *corev1.Namespace) bool {
	return ns != nil && ns.Labels[v1alpha1.LabelProtected] == "true"
}

// protection says what the specs ask for a tenant. It is not known if none of them has a say, since then it stays as it was.
func (t *tree) protection(name string) (protected, known bool) {
	l, broken := t.line(name)
	if broken == v1alpha1.ReasonParentCycle {
		l = l[len(l)-1:]
	}
	for _, tenant := range slices.Backward(l) {
		if selfMade(tenant.Name) || tenant.Spec.Protected != nil {
			return ptr.Deref(tenant.Spec.Protected, false), true
		}
	}
	return false, false
}

// judgeProtectedCopy lets such a copy leave its source only if spec.roles has refused it, or its source replaces it.
func (h *history) judgeProtectedCopy(before, after *item) {
	if !before.isProtectedCopy() || (after.isCopy() && after.origin() == before.origin()) {
		return
	}
	h.judged["removals of protected copies"]++
	roles := []string{before.role()}
	for _, version := range h.versionsAt(before.origin()) {
		if before.role() == "" && version.isSource() {
			roles = append(roles, version.role())
		}
	}
	refused := slices.ContainsFunc(h.trees, func(t *tree) bool {
		l, _ := t.line(tenantOf(before.namespace))
		return slices.ContainsFunc(roles, func(role string) bool { return role != "" && !l.admits(role) })
	})
	if !refused && (after != nil || !slices.Contains(h.replacers(before), before.origin())) {
		h.report(ruleProtected, "%v was taken away\n%s", before.place, h.story(before.origin(), before.place))
	}
}

// judgeProtectedNamespace lets a namespace lose its protection only if the specs have certainly lifted it.
func (h *history) judgeProtectedNamespace(at place, before, after *corev1.Namespace) {
	if !labelledProtected(before) || after == nil || (labelledProtected(after) && len(after.OwnerReferences) == 0) {
		return
	}
	h.judged["protections lifted"]++
	if !slices.ContainsFunc(h.trees, func(t *tree) bool {
		protected, known := t.protection(tenantOf(before.Name))
		return known && !protected
	}) {
		h.report(ruleProtected, "namespace %s lost its protection\n%s", before.Name, h.story(at))
	}
}

func (s *survey) protection(home place, ns *corev1.Namespace, tenant *v1alpha1.Tenant) {
	protected, known := s.now.protection(tenant.Name)
	s.expect(!known || protected == labelledProtected(ns), "namespace %s has the labels %v, though protected is %t", ns.Name, ns.Labels, protected)
	for at, have := range s.items {
		if at.home() == home && have.isCopy() && s.items[have.origin()].protects() {
			s.expect(have.isProtectedCopy(), "%v lacks the mark of its protected source", at)
		}
	}
}

// removalIsHeld is for a copy that its source does not get to write. It counts those that wait for someone to confirm.
func (s *survey) removalIsHeld(copied *item) bool {
	l, _ := s.now.line(tenantOf(copied.namespace))
	if !copied.isProtectedCopy() || (s.now.owner(copied.place) != nil && s.rolesRefuse(l, copied)) {
		return false
	}
	if source := s.items[copied.origin()]; !source.isSource() || !source.held() || s.now.deselects(copied.place) {
		s.removalsHeld[copied.origin()]++
	}
	return true
}

func (s *survey) deliveriesCountHeldRemovals() {
	for at, status := range s.deliveries {
		// In a namespace that has lost its Tenant, a Delivery stays for what it remembers.
		ready := meta.FindStatusCondition(status.Conditions, v1alpha1.ConditionReady)
		remembers := at.namespace != garden && s.now.owner(at) == nil && ready != nil && ready.Reason == v1alpha1.ReasonPaused
		s.expect(s.items[at].isSource() || s.removalsHeld[at] > 0 || remembers, "the Delivery of %v has outlived it", at)
		s.expect(status.RemovalHeld == s.removalsHeld[at], "the Delivery of %v holds %d removals, not %d", at, status.RemovalHeld, s.removalsHeld[at])
	}
	for at := range s.removalsHeld {
		s.expect(meta.IsStatusConditionFalse(s.deliveries[at].Conditions, v1alpha1.ConditionReady), "no Delivery says that copies of %v are held", at)
	}
}

func (r *run) anyProtection() *bool { return pick(r, nil, nil, nil, new(true), new(false)) }

func (r *run) changeProtection() {
	if t := r.hotTenant(); r.oneIn(2) {
		r.edit(t, func() string {
			if t.Status.Protected && t.Spec.Protected == nil && r.oneIn(2) {
				t.Spec.Parent = "mistyped"
				return "a parent that does not exist"
			}
			t.Spec.Protected = r.anyProtection()
			return "protected " + describeProtection(t)
		})
		return
	}
	change := v1alpha1.AnnotationProtected + pick(r, "=true", "=true", "=false")
	r.editSource(placeOf(garden, pick(r, r.hot.names...)), func(object client.Object) string { return annotate(object, change) })
}

func describeProtection(t *v1alpha1.Tenant) string {
	if t.Spec.Protected == nil {
		return "as its parent"
	}
	return strconv.FormatBool(*t.Spec.Protected)
}

// confirmRemoval does to one copy what `allotment prune` does.
func (r *run) confirmRemoval() {
	if copied := r.existing((*item).isProtectedCopy); copied != nil {
		r.removeItem(copied)
	}
}

// deleteProtectedTenant deletes a protected Tenant that has a namespace in the member. The random changes seldom make one.
func (r *run) deleteProtectedTenant() (string, func()) {
	t := harness.Protected(harness.TenantWith("keeper", v1alpha1.TenantSpec{Roles: v1alpha1.Roles{}, MemberSelector: &metav1.LabelSelector{}}))
	r.create(t, "protected, in both clusters")
	r.within(stepWithin, ruleConverges, "a protected Tenant was made", func(h *history) error {
		if !labelledProtected(h.now.namespaces[namespaceIn(member, harness.NamespaceOf(t.Name))]) {
			return errors.New("the member has no protected namespace for it")
		}
		return nil
	})
	if r.failed() {
		return "it has no namespace there", nil
	}
	// The hub's guard refuses this deletion to everybody.
	defer r.setGuards(hub, r.guarded[hub])
	r.setGuards(hub, false)
	r.AwaitTrue("the protected Tenant to be deleted", func() bool { return r.read(t) && r.remove(t) })
	r.AwaitGone(t)
	return "its namespaces must stay", nil
}
