package chaos

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// survey compares the cluster as it is now with where the rules lead.
type survey struct {
	*history
	sources []*item
	// reasons has, by tenant, each reason that applies to it.
	reasons map[string][]string
	// perhaps has the reasons that a tenant may give, and need not.
	perhaps map[string][]string
	// removalsHeld counts the protected copies that are no longer wanted, by source.
	removalsHeld map[place]int32
	faults       []error
}

// unsettled returns what is still to be done.
func (h *history) unsettled() error {
	s := survey{history: h, reasons: map[string][]string{}, perhaps: map[string][]string{}, removalsHeld: map[place]int32{}}
	for _, at := range slices.SortedFunc(maps.Keys(h.items), place.compare) {
		if item := h.items[at]; item.isSource() && at.cluster == hub && (at.namespace == garden || h.now.owner(at) != nil) {
			s.sources = append(s.sources, item)
		}
	}
	for at, ns := range h.now.namespaces {
		s.expect(isActive(ns), "%v is being deleted", at)
		if at.cluster == hub {
			s.namespaceInHub(at, ns)
		} else {
			s.namespaceInMember(at, ns)
		}
	}
	for _, tenant := range h.now.tenants {
		s.tenant(tenant)
	}
	for name, sub := range h.now.subtenants {
		s.subtenant(name, sub)
	}
	for _, source := range s.sources {
		described := h.deliveries[source.place].SourceVersion
		s.expect(described == strconv.FormatInt(source.revision, 10), "the Delivery of %v describes version %q, not %d", source.place, described, source.revision)
		ready := meta.FindStatusCondition(h.deliveries[source.place].Conditions, v1alpha1.ConditionReady)
		s.expect(ready == nil || ready.Reason != v1alpha1.ReasonUnobserved, "the Delivery of %v still says that its kind is unobserved", source.place)
	}
	s.deliveriesCountHeldRemovals()
	s.vault()
	s.rotationsHaveEnded()
	return errors.Join(s.faults[:min(len(s.faults), 8)]...)
}

func (s *survey) expect(ok bool, format string, args ...any) {
	if !ok {
		s.faults = append(s.faults, fmt.Errorf(format, args...))
	}
}

func (s *survey) namespaceInHub(at place, ns *corev1.Namespace) {
	tenant := s.now.owner(at)
	if owner := metav1.GetControllerOf(ns); owner != nil {
		s.expect(tenant != nil && tenant.UID == owner.UID, "namespace %s has outlived its owner", ns.Name)
	}
	switch {
	case tenant != nil:
		s.protection(at, ns, tenant)
		s.expect(tenant.Status.Protected == labelledProtected(ns), "Tenant %s has the status %+v beside the labels %v", tenant.Name, tenant.Status, ns.Labels)
		s.expect(metav1.IsControlledBy(ns, tenant) == (goesWith(ns, tenant) && !labelledProtected(ns)), "namespace %s has the owners %v under the policy %q", ns.Name, ns.OwnerReferences, tenant.Spec.DeletionPolicy)
		s.expect(!isPlain(ns), "namespace %s lacks its tenant's label", ns.Name)
		s.contents(at, tenant)
	// One that has taken the place of a tenant's namespace is left as it is.
	case s.now.tenants[tenantOf(ns.Name)] != nil && s.now.tenants[tenantOf(ns.Name)].Status.Namespace == ns.Name:
	case isPlain(ns) && ns.Name != garden:
		s.access(at, nil, false)
		s.copies(at, nil, s.sharesIn(garden, func(sh share) bool { return sh.reachesPlain(ns) }))
	}
}

// contents checks a tenant's namespace in either cluster.
func (s *survey) contents(home place, tenant *v1alpha1.Tenant) {
	l, broken := s.now.line(tenant.Name)
	switch {
	case broken == v1alpha1.ReasonParentCycle:
	case broken != "" || paused(tenant.ObjectMeta):
		s.access(home, l, true)
		for at, item := range s.items {
			if at.home() == home && item.isCopy() {
				s.expect(!s.rolesRefuse(l, item), "%v is held, though its tenant's roles refuse it", at)
			}
		}
	case s.now.deselects(home):
		s.access(home, nil, false)
		s.copies(home, l, nil)
	default:
		s.namespaceLabels(s.now.namespaces[home], l)
		s.access(home, l, false)
		s.copies(home, l, s.offersTo(l, home.cluster))
	}
}

func (s *survey) namespaceLabels(ns *corev1.Namespace, l line) {
	want, have := l.depths(), maps.Clone(ns.Labels)
	for _, t := range l {
		maps.Copy(want, t.Spec.NamespaceMetadata.Labels)
	}
	maps.DeleteFunc(have, func(key, _ string) bool {
		return key != passedDown && !strings.HasSuffix(key, v1alpha1.LabelDepthSuffix)
	})
	s.expect(maps.Equal(want, have), "namespace %s has the labels %v, not %v", ns.Name, have, want)
}

// offersTo returns what a tenant is entitled to, winners first.
func (s *survey) offersTo(l line, c cluster) []share {
	reaches := func(sh share) bool { return sh.reaches(l, c) }
	offers := s.sharesIn(garden, reaches)
	for _, t := range l {
		offers = append(offers, s.sharesIn(harness.NamespaceOf(t.Name), reaches)...)
	}
	return offers
}

func (s *survey) sharesIn(namespace string, reaches func(share) bool) (shares []share) {
	for _, source := range s.sources {
		if source.namespace == namespace {
			shares = append(shares, slices.DeleteFunc(source.shares(), func(sh share) bool { return !reaches(sh) })...)
		}
	}
	return shares
}

func (s *survey) copies(home place, l line, offers []share) {
	s.pullSecrets(home)
	winners := map[place]share{}
	for _, offer := range slices.Backward(offers) {
		winners[place{home.cluster, offer.source.kind, home.namespace, offer.name}] = offer
	}
	for at, have := range s.items {
		if _, wanted := winners[at]; at.home() == home && !wanted && have.isCopy() {
			s.expect(s.removalIsHeld(have) || s.isHeld(have), "%v is not wanted, but is there\n%s", at, lazy(func() string { return s.story(have.origin(), at) }))
		}
	}
	for at, winner := range winners {
		s.slot(at, l, winner)
	}
}

// lazy puts off wording until it is printed.
type lazy func() string

func (l lazy) String() string { return l() }

func (s *survey) slot(at place, l line, winner share) {
	have, source, tenant := s.items[at], winner.source, tenantOf(at.namespace)
	data, renders := winner.render(l, at.namespace)
	switch {
	case have.isCopy() && have.origin() != source.place && s.removalIsHeld(have):
	case !renders && (source.held() || (have.isCopy() && have.origin() != source.place)):
		s.perhaps[tenant] = append(s.perhaps[tenant], v1alpha1.ReasonCopyFailed)
	case !renders:
		s.fails(at, v1alpha1.ReasonCopyFailed)
	case source.held():
		if have != nil && !have.isCopy() {
			s.perhaps[tenant] = append(s.perhaps[tenant], v1alpha1.ReasonCopyConflict)
		}
	case have == nil:
		s.expect(false, "%v is missing; it should come from %v", at, source.place)
	case have.isCopy():
		current := have.origin() == source.place && maps.Equal(have.data, data) && have.role() == source.role() &&
			have.says(v1alpha1.AnnotationPulledBy) == source.says(v1alpha1.AnnotationImagePullSecretFor) &&
			have.secretType == winner.secretType && have.immutable == source.immutable && have.meta.Labels[v1alpha1.LabelCopy] == "true"
		s.expect(current || s.isHeld(have), "%v differs from its source, whose Delivery says %v\n%s",
			at, s.deliveries[source.place].Conditions, lazy(func() string { return s.story(source.place, at) }))
	default:
		takeable := have.says(v1alpha1.AnnotationRetainedFrom) == source.path() || source.says(v1alpha1.AnnotationOnConflict) == "Overwrite"
		s.expect(!takeable || slices.Contains(s.sources, have), "%v has not been taken over by %v", at, source.place)
		s.fails(at, v1alpha1.ReasonCopyConflict)
	}
}

// fails gives the reason to the tenant that has the place, if one does.
func (s *survey) fails(at place, reason string) {
	if tenant := s.now.owner(at); tenant != nil {
		s.reasons[tenant.Name] = append(s.reasons[tenant.Name], reason)
	}
}

// isHeld says whether a copy's source is held or cannot be known, and nothing that is certain speaks against the copy.
func (s *survey) isHeld(copied *item) bool {
	from := copied.origin()
	if s.now.owner(copied.place) != nil {
		l, _ := s.now.line(tenantOf(copied.namespace))
		if _, offered := l.below(from.namespace); !offered || s.rolesRefuse(l, copied) || s.now.deselects(copied.place) {
			return false
		}
	}
	if from.namespace != garden && s.now.owner(from) == nil {
		return true
	}
	if source := s.items[from]; source.isSource() {
		return source.held()
	}
	return string(s.now.namespaces[from.home()].UID) != copied.says(v1alpha1.AnnotationSourceNamespaceUID)
}

func (s *survey) rolesRefuse(l line, copied *item) bool {
	source := s.items[copied.origin()]
	required := strings.Contains(copied.says(v1alpha1.AnnotationCopyPolicy), "required") || (source != nil && source.required())
	below, _ := l.below(copied.origin().namespace)
	return !required && copied.role() != "" && !below.admits(copied.role()) && (source == nil || !below.admits(source.role()))
}

func (s *survey) tenant(t *v1alpha1.Tenant) {
	s.expect(t.DeletionTimestamp == nil, "Tenant %s is being deleted", t.Name)
	home, reasons := homeOf(t.Name), slices.Concat(s.reasons[t.Name], s.budget(hub, t), s.budget(member, t))
	s.presentInMember(t)
	if l, broken := s.now.line(t.Name); broken != "" {
		reasons = append(reasons, broken)
	} else if l.membersOnly() && (s.now.member == nil || !l.selects(s.now.member.Labels[regionLabel])) {
		reasons = append(reasons, v1alpha1.ReasonNoMemberSelected)
	}
	if paused(t.ObjectMeta) {
		reasons = append(reasons, v1alpha1.ReasonPaused)
	}
	if s.now.namespaces[home] == nil {
		s.expect(len(reasons) > 0, "Tenant %s has no namespace", t.Name)
	} else if s.now.owner(home) == nil {
		reasons = append(reasons, v1alpha1.ReasonNamespaceConflict)
	}
	if len(reasons) == 0 {
		reasons = append(reasons, v1alpha1.ReasonSynced)
	}
	reasons = append(reasons, s.perhaps[t.Name]...)
	ready := meta.FindStatusCondition(t.Status.Conditions, v1alpha1.ConditionReady)
	s.expect(ready != nil && t.Status.ObservedGeneration == t.Generation && slices.Contains(reasons, ready.Reason),
		"Tenant %s at generation %d has the status %+v, not one of %v", t.Name, t.Generation, t.Status, reasons)
	if selfMade(t.Name) && s.now.subtenants[t.Name] == nil {
		s.expect(s.mayOutliveSubtenant(t), "Tenant %s has outlived its Subtenant", t.Name)
	}
}

func (s *survey) mayOutliveSubtenant(t *v1alpha1.Tenant) bool {
	home := homeOf(t.Spec.Parent)
	parent := s.now.owner(home)
	_, broken := s.now.line(t.Name)
	return parent == nil || broken != "" || paused(parent.ObjectMeta) || paused(t.ObjectMeta) ||
		string(s.now.namespaces[home].UID) != t.Annotations[v1alpha1.AnnotationSourceNamespaceUID]
}

func (s *survey) subtenant(name string, sub *v1alpha1.Subtenant) {
	parent := s.now.owner(namespaceIn(hub, sub.Namespace))
	if parent == nil || s.expiry(name, sub, parent) {
		return
	}
	if t := s.now.tenants[name]; t != nil {
		s.expect(describeRoles(t.Spec.Roles) == describeRoles(sub.Spec.Roles) && t.Spec.DeletionPolicy == parent.Spec.DeletionPolicy,
			"Tenant %s has the spec %+v, which is not what its Subtenant and its parent say", name, t.Spec)
		return
	}
	if _, broken := s.now.line(parent.Name); broken != "" {
		return
	}
	team, _, _ := strings.Cut(name, "--")
	// A namespace that a self-made tenant has left behind still counts.
	made := sets.KeySet(s.now.tenants)
	for at, ns := range s.now.namespaces {
		if at.cluster == hub {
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
