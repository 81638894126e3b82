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

// This file covers protected tenants and sources: what must stay, the checks on that, and the random changes.

func (v *objectVersion) isProtectedSource() bool {
	return v.isSource() && v.annotation(v1alpha1.AnnotationProtected) == "true"
}

func (v *objectVersion) isProtectedCopy() bool {
	return v.isCopy() && strings.Contains(v.annotation(v1alpha1.AnnotationCopyPolicy), "protected")
}

func labelledProtected(ns *corev1.Namespace) bool {
	return ns != nil && ns.Labels[v1alpha1.LabelProtected] == "true"
}

// protection says whether the specs make a tenant protected. If no spec in its chain sets that, known is false, and the
// tenant stays as it was.
func (t *tree) protection(name string) (protected, known bool) {
	chain, broken := t.chainOf(name)
	if broken == v1alpha1.ReasonParentCycle {
		chain = chain[len(chain)-1:]
	}
	for _, tenant := range slices.Backward(chain) {
		if selfMade(tenant.Name) || tenant.Spec.Protected != nil {
			return ptr.Deref(tenant.Spec.Protected, false), true
		}
	}
	return false, false
}

// judgeProtectedCopy judges the removal of a protected copy, or its change to another source. That is allowed only if
// spec.roles or spec.deniedRoles has refused the copy, or if its own source has to replace it.
func (h *history) judgeProtectedCopy(before, after *objectVersion) {
	if !before.isProtectedCopy() || (after.isCopy() && after.sourceRef() == before.sourceRef()) {
		return
	}
	h.judged["removals of protected copies"]++
	roles := []string{before.role()}
	for _, version := range h.versionsOf(before.sourceRef()) {
		if before.role() == "" && version.isSource() {
			roles = append(roles, version.role())
		}
	}
	refused := slices.ContainsFunc(h.trees, func(t *tree) bool {
		chain, _ := t.chainOf(tenantOf(before.namespace))
		return slices.ContainsFunc(roles, func(role string) bool { return role != "" && !chain.admits(role) })
	})
	if refused {
		return
	}
	replacedByItsSource := after == nil && slices.Contains(h.sourcesThatMustReplace(before), before.sourceRef())
	if !replacedByItsSource {
		h.report(ruleProtected, "%v was taken away\n%s", before.objectRef, h.timeline(before.sourceRef(), before.objectRef))
	}
}

// judgeProtectedNamespace lets a namespace lose its protection only if the specs have certainly lifted it.
func (h *history) judgeProtectedNamespace(ref objectRef, before, after *corev1.Namespace) {
	stillProtected := labelledProtected(after) && len(after.OwnerReferences) == 0
	if !labelledProtected(before) || after == nil || stillProtected {
		return
	}
	h.judged["protections lifted"]++
	lifted := func(t *tree) bool {
		protected, known := t.protection(tenantOf(before.Name))
		// A member that was not selected when protection ended keeps the label until the Tenant is deleted. That end may lie
		// in an earlier round, and then only the hub's namespace shows it.
		tenant, inHub := t.tenants[tenantOf(before.Name)], t.namespaces[namespaceIn(hub, before.Name)]
		outOfDate := ref.cluster == member && tenant != nil && tenant.DeletionTimestamp != nil && inHub != nil && !labelledProtected(inHub)
		return !protected && (known || outOfDate)
	}
	if !slices.ContainsFunc(h.trees, lifted) {
		h.report(ruleProtected, "namespace %s lost its protection\n%s", before.Name, h.timeline(ref))
	}
}

func (s *settledCheck) checkProtection(nsRef objectRef, ns *corev1.Namespace, tenant *v1alpha1.Tenant) {
	protected, known := s.now.protection(tenant.Name)
	s.expect(!known || protected == labelledProtected(ns), "namespace %s has the labels %v, though protected is %t", ns.Name, ns.Labels, protected)
	for ref, have := range s.latest {
		if ref.namespaceRef() == nsRef && have.isCopy() && s.latest[have.sourceRef()].isProtectedSource() {
			s.expect(have.isProtectedCopy(), "%v lacks the mark of its protected source", ref)
		}
	}
}

// countIfRemovalHeld says whether a copy that is no longer wanted must stay because it is protected. It also counts the
// copy among those that its Delivery must report as waiting for a confirmation.
func (s *settledCheck) countIfRemovalHeld(copied *objectVersion) bool {
	chain, _ := s.now.chainOf(tenantOf(copied.namespace))
	if !copied.isProtectedCopy() || (s.now.owner(copied.objectRef) != nil && s.rolesRefuse(chain, copied)) {
		return false
	}
	if source := s.latest[copied.sourceRef()]; !source.isSource() || !source.held() || s.now.deselects(copied.objectRef) {
		s.removalsHeld[copied.sourceRef()]++
	}
	return true
}

func (s *settledCheck) checkHeldRemovalsReported() {
	for ref, status := range s.deliveries {
		// In a namespace that has lost its Tenant, a Delivery stays as Paused, so that its status is not lost.
		keptAsPaused := ref.namespace != garden && s.now.owner(ref) == nil && readyReason(status.Conditions) == v1alpha1.ReasonPaused
		s.expect(s.latest[ref].isSource() || s.removalsHeld[ref] > 0 || keptAsPaused, "the Delivery of %v has outlived it", ref)
		s.expect(status.RemovalHeld == s.removalsHeld[ref], "the Delivery of %v holds %d removals, not %d", ref, status.RemovalHeld, s.removalsHeld[ref])
	}
	for ref := range s.removalsHeld {
		s.expect(meta.IsStatusConditionFalse(s.deliveries[ref].Conditions, v1alpha1.ConditionReady), "no Delivery says that copies of %v are held", ref)
	}
}

func (r *run) anyProtection() *bool { return pick(r, nil, nil, nil, new(true), new(false)) }

func (r *run) changeProtection() {
	t := r.anyMutableTenant()
	if r.oneIn(2) {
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
	r.editSource(hubRef(garden, pick(r, r.mutable.sources...)), func(object client.Object) string { return annotate(object, change) })
}

func describeProtection(t *v1alpha1.Tenant) string {
	if t.Spec.Protected == nil {
		return "as its parent"
	}
	return strconv.FormatBool(*t.Spec.Protected)
}

// confirmRemoval does to one copy what `allotment prune` does.
func (r *run) confirmRemoval() {
	if copied := r.pickExisting((*objectVersion).isProtectedCopy); copied != nil {
		r.removeIfSameUID(copied)
	}
}

// deleteProtectedTenant deletes a protected Tenant that has a namespace in the member. The random changes seldom make one.
func (r *run) deleteProtectedTenant() (string, func()) {
	t := harness.Protected(harness.TenantWith("keeper", v1alpha1.TenantSpec{Roles: v1alpha1.Roles{}, MemberSelector: &metav1.LabelSelector{}}))
	r.create(t, "protected, in both clusters")
	r.expectWithin(stepTimeout, ruleConverges, "a protected Tenant was made", func(h *history) error {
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
