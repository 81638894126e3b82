package chaos

import (
	"errors"
	"fmt"
	"maps"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

// settledCheck compares the present state of the clusters with the state that the model says they must end in. Unlike
// the judges of single writes, it allows for no stale cache.
type settledCheck struct {
	*history
	sources []*objectVersion
	// reasons has the reasons that apply to each tenant. Its Ready condition must have one of them, or Synced if there
	// are none.
	reasons map[string][]string
	// optionalReasons has further reasons that a tenant may report.
	optionalReasons map[string][]string
	// removalsHeld counts the protected copies that are no longer wanted, by source.
	removalsHeld map[objectRef]int32
	problems     []error
}

// checkSettled returns the first ways in which the clusters still differ from the model, or nil.
func (h *history) checkSettled() error {
	s := settledCheck{history: h, reasons: map[string][]string{}, optionalReasons: map[string][]string{}, removalsHeld: map[objectRef]int32{}}
	for _, ref := range sortedRefs(h.latest) {
		namespaceShares := ref.cluster == hub && (ref.namespace == garden || h.now.owner(ref) != nil)
		if namespaceShares && h.latest[ref].isSource() {
			s.sources = append(s.sources, h.latest[ref])
		}
	}
	for ref, ns := range h.now.namespaces {
		s.expect(isActive(ns), "%v is being deleted", ref)
		if ref.cluster == hub {
			s.checkNamespaceInHub(ref, ns)
		} else {
			s.checkNamespaceInMember(ref, ns)
		}
	}
	for _, tenant := range h.now.tenants {
		s.checkTenant(tenant)
	}
	for name, sub := range h.now.subtenants {
		s.checkSubtenant(name, sub)
	}
	for _, source := range s.sources {
		described := h.deliveries[source.objectRef].SourceVersion
		s.expect(described == strconv.FormatInt(source.revision, 10), "the Delivery of %v describes version %q, not %d", source.objectRef, described, source.revision)
		s.expect(readyReason(h.deliveries[source.objectRef].Conditions) != v1alpha1.ReasonUnobserved, "the Delivery of %v still says that its kind is unobserved", source.objectRef)
	}
	s.checkHeldRemovalsReported()
	s.checkVault()
	s.checkRotationsEnded()
	return errors.Join(s.problems[:min(len(s.problems), 8)]...)
}

func (s *settledCheck) expect(ok bool, format string, args ...any) {
	if !ok {
		s.problems = append(s.problems, fmt.Errorf(format, args...))
	}
}

func (s *settledCheck) checkNamespaceInHub(ref objectRef, ns *corev1.Namespace) {
	tenant := s.now.owner(ref)
	if owner := metav1.GetControllerOf(ns); owner != nil {
		s.expect(tenant != nil && tenant.UID == owner.UID, "namespace %s has outlived its owner", ns.Name)
	}
	switch {
	case tenant != nil:
		s.checkProtection(ref, ns, tenant)
		s.expect(tenant.Status.Protected == labelledProtected(ns), "Tenant %s has the status %+v beside the labels %v", tenant.Name, tenant.Status, ns.Labels)
		wantsOwner := isDeletedWith(ns, tenant) && !labelledProtected(ns)
		s.expect(metav1.IsControlledBy(ns, tenant) == wantsOwner, "namespace %s has the owners %v under the policy %q", ns.Name, ns.OwnerReferences, tenant.Spec.DeletionPolicy)
		s.expect(!isPlain(ns), "namespace %s lacks its tenant's label", ns.Name)
		s.checkContents(ref, tenant)
	case s.now.tenants[tenantOf(ns.Name)] != nil && s.now.tenants[tenantOf(ns.Name)].Status.Namespace == ns.Name:
		// A user has replaced a tenant's namespace with a new one, which the controller leaves as it is.
	case isPlain(ns) && ns.Name != garden:
		s.checkAccess(ref, nil, false)
		s.checkCopies(ref, nil, s.sharesIn(garden, func(sh share) bool { return sh.reachesPlain(ns) }))
	}
}

// checkContents checks what is in a tenant's namespace, in either cluster.
func (s *settledCheck) checkContents(nsRef objectRef, tenant *v1alpha1.Tenant) {
	chain, broken := s.now.chainOf(tenant.Name)
	switch {
	case broken == v1alpha1.ReasonParentCycle:
	case broken != "" || chain.paused():
		s.checkAccess(nsRef, chain, true)
		for ref, have := range s.latest {
			if ref.namespaceRef() == nsRef && have.isCopy() {
				s.expect(!s.rolesRefuse(chain, have), "%v is held, though its tenant's roles refuse it", ref)
			}
		}
	case s.now.deselects(nsRef):
		s.checkAccess(nsRef, nil, false)
		s.checkCopies(nsRef, chain, nil)
	default:
		s.checkNamespaceLabels(s.now.namespaces[nsRef], chain)
		s.checkAccess(nsRef, chain, false)
		s.checkCopies(nsRef, chain, s.offersTo(chain, nsRef.cluster))
	}
}

func (s *settledCheck) checkNamespaceLabels(ns *corev1.Namespace, chain tenantChain) {
	want, have := chain.depths(), maps.Clone(ns.Labels)
	for _, t := range chain {
		maps.Copy(want, t.Spec.NamespaceMetadata.Labels)
	}
	maps.DeleteFunc(have, func(key, _ string) bool {
		return key != inheritedLabel && !strings.HasSuffix(key, v1alpha1.LabelDepthSuffix)
	})
	s.expect(maps.Equal(want, have), "namespace %s has the labels %v, not %v", ns.Name, have, want)
}
