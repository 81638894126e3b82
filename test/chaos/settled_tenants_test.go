package chaos

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

func (s *settledCheck) checkTenant(t *v1alpha1.Tenant) {
	s.expect(t.DeletionTimestamp == nil, "Tenant %s is being deleted", t.Name)
	nsRef := hubNamespaceOf(t.Name)
	reasons := slices.Concat(s.reasons[t.Name], s.checkQuota(hub, t), s.checkQuota(member, t))
	s.checkPresentInMember(t)
	chain, broken := s.now.chainOf(t.Name)
	if broken != "" {
		reasons = append(reasons, broken)
	} else if !t.Spec.Folder && chain.membersOnly() && (s.now.member == nil || !chain.selects(s.now.member.Labels[regionLabel])) {
		reasons = append(reasons, v1alpha1.ReasonNoMemberSelected)
	}
	if chain.paused() {
		reasons = append(reasons, v1alpha1.ReasonPaused)
	}
	switch {
	case t.Spec.Folder:
		s.checkFolder(t)
	case s.now.namespaces[nsRef] == nil:
		s.expect(len(reasons) > 0, "Tenant %s has no namespace", t.Name)
	case s.now.owner(nsRef) == nil:
		reasons = append(reasons, v1alpha1.ReasonNamespaceConflict)
	}
	if len(reasons) == 0 {
		reasons = append(reasons, v1alpha1.ReasonSynced)
	}
	reasons = append(reasons, s.optionalReasons[t.Name]...)
	ready := meta.FindStatusCondition(t.Status.Conditions, v1alpha1.ConditionReady)
	s.expect(ready != nil && t.Status.ObservedGeneration == t.Generation && slices.Contains(reasons, ready.Reason),
		"Tenant %s at generation %d has the status %+v, not one of %v", t.Name, t.Generation, t.Status, reasons)
	if selfMade(t.Name) && s.now.subtenants[t.Name] == nil {
		s.expect(s.mayOutliveSubtenant(t), "Tenant %s has outlived its Subtenant", t.Name)
	}
}

func (s *settledCheck) mayOutliveSubtenant(t *v1alpha1.Tenant) bool {
	nsRef := hubNamespaceOf(t.Spec.Parent)
	parent := s.now.owner(nsRef)
	if parent == nil || paused(parent.ObjectMeta) || s.now.holds(t) {
		return true
	}
	// The Subtenant may have gone with an earlier namespace of the same name, which does not withdraw the Tenant.
	return string(s.now.namespaces[nsRef].UID) != t.Annotations[v1alpha1.AnnotationSourceNamespaceUID]
}

func (s *settledCheck) checkSubtenant(name string, sub *v1alpha1.Subtenant) {
	parent := s.now.owner(namespaceIn(hub, sub.Namespace))
	if parent == nil || s.checkExpiry(name, sub, parent) {
		return
	}
	if t := s.now.tenants[name]; t != nil {
		s.expect(describeRoles(t.Spec.Roles) == describeRoles(sub.Spec.Roles) && t.Spec.DeletionPolicy == parent.Spec.DeletionPolicy,
			"Tenant %s has the spec %+v, which is not what its Subtenant and its parent say", name, t.Spec)
		return
	}
	if _, broken := s.now.chainOf(parent.Name); broken != "" {
		return
	}
	team, _, _ := strings.Cut(name, "--")
	// A namespace that a self-made tenant has left behind still counts against the team's limit.
	made := sets.KeySet(s.now.tenants)
	for ref, ns := range s.now.namespaces {
		if ref.cluster == hub {
			made.Insert(ns.Labels[v1alpha1.LabelTenant])
		}
	}
	room := s.now.tenants[team].Spec.MaxSubtenants
	for other := range made.Delete(name) {
		if strings.HasPrefix(other, team+"--") {
			room--
		}
	}
	s.expect(room <= 0, "Tenant %s is missing, though its team has room for %d more", name, room)
}
