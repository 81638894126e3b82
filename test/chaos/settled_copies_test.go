package chaos

import (
	"maps"
	"slices"
	"strings"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// offersTo returns the shares that a tenant is entitled to. If two have the same name, the earlier one wins.
func (s *settledCheck) offersTo(chain tenantChain, c clusterName) []share {
	reaches := func(sh share) bool { return sh.reaches(chain, c) }
	offers := s.sharesIn(garden, reaches)
	for _, t := range chain {
		offers = append(offers, s.sharesIn(harness.NamespaceOf(t.Name), reaches)...)
	}
	return offers
}

func (s *settledCheck) sharesIn(namespace string, reaches func(share) bool) (shares []share) {
	for _, source := range s.sources {
		if source.namespace == namespace {
			shares = append(shares, slices.DeleteFunc(source.shares(), func(sh share) bool { return !reaches(sh) })...)
		}
	}
	return shares
}

func (s *settledCheck) checkCopies(nsRef objectRef, chain tenantChain, offers []share) {
	s.checkPullSecrets(nsRef)
	winners := map[objectRef]share{}
	for _, offer := range slices.Backward(offers) {
		winners[objectRef{nsRef.cluster, offer.source.kind, nsRef.namespace, offer.name}] = offer
	}
	for ref, have := range s.latest {
		if _, wanted := winners[ref]; ref.namespaceRef() == nsRef && !wanted && have.isCopy() {
			s.expect(s.countIfRemovalHeld(have) || s.isHeld(have), "%v is not wanted, but is there\n%s", ref, lazyString(func() string { return s.timeline(have.sourceRef(), ref) }))
		}
	}
	for ref, winner := range winners {
		s.checkWantedCopy(ref, chain, winner)
	}
}

// checkWantedCopy checks the object that has the name of a wanted copy. winner is the share that it should come from.
func (s *settledCheck) checkWantedCopy(ref objectRef, chain tenantChain, winner share) {
	have, source := s.latest[ref], winner.source
	tenant := tenantOf(ref.namespace)
	data, renders := winner.render(chain, ref.namespace)
	fromOtherSource := have.isCopy() && have.sourceRef() != source.objectRef
	switch {
	case fromOtherSource && s.countIfRemovalHeld(have):
	case !renders && (source.held() || fromOtherSource):
		s.optionalReasons[tenant] = append(s.optionalReasons[tenant], v1alpha1.ReasonCopyFailed)
	case !renders:
		s.addReason(ref, v1alpha1.ReasonCopyFailed)
	case source.held():
		if have != nil && !have.isCopy() {
			s.optionalReasons[tenant] = append(s.optionalReasons[tenant], v1alpha1.ReasonCopyConflict)
		}
	case have == nil:
		s.expect(false, "%v is missing; it should come from %v", ref, source.objectRef)
	case have.isCopy():
		sameContent := maps.Equal(have.data, data) && have.secretType == winner.secretType && have.immutable == source.immutable
		sameMetadata := have.role() == source.role() && have.meta.Labels[v1alpha1.LabelCopy] == "true" &&
			have.annotation(v1alpha1.AnnotationPulledBy) == source.annotation(v1alpha1.AnnotationImagePullSecretFor)
		current := !fromOtherSource && sameContent && sameMetadata
		s.expect(current || s.isHeld(have), "%v differs from its source, whose Delivery says %v\n%s",
			ref, s.deliveries[source.objectRef].Conditions, lazyString(func() string { return s.timeline(source.objectRef, ref) }))
	default:
		takeable := have.annotation(v1alpha1.AnnotationRetainedFrom) == source.path() || source.annotation(v1alpha1.AnnotationOnConflict) == "Overwrite"
		s.expect(!takeable || slices.Contains(s.sources, have), "%v has not been taken over by %v", ref, source.objectRef)
		s.addReason(ref, v1alpha1.ReasonCopyConflict)
	}
}

// addReason notes a reason that the tenant of the reference's namespace must report, if the namespace has a tenant.
func (s *settledCheck) addReason(ref objectRef, reason string) {
	if tenant := s.now.owner(ref); tenant != nil {
		s.reasons[tenant.Name] = append(s.reasons[tenant.Name], reason)
	}
}

// isHeld says whether the controller must leave a copy as it is. That is so if its source is held or cannot be known,
// unless the tenant is certainly no longer entitled to it.
func (s *settledCheck) isHeld(copied *objectVersion) bool {
	from := copied.sourceRef()
	if s.now.owner(copied.objectRef) != nil {
		chain, _ := s.now.chainOf(tenantOf(copied.namespace))
		if _, offered := chain.below(from.namespace); !offered || s.rolesRefuse(chain, copied) || s.now.deselects(copied.objectRef) {
			return false
		}
	}
	if from.namespace != garden && s.now.owner(from) == nil {
		return true
	}
	if source := s.latest[from]; source.isSource() {
		return source.held()
	}
	return string(s.now.namespaces[from.namespaceRef()].UID) != copied.annotation(v1alpha1.AnnotationSourceNamespaceUID)
}

func (s *settledCheck) rolesRefuse(chain tenantChain, copied *objectVersion) bool {
	source := s.latest[copied.sourceRef()]
	required := strings.Contains(copied.annotation(v1alpha1.AnnotationCopyPolicy), "required") || (source != nil && source.required())
	below, _ := chain.below(copied.sourceRef().namespace)
	if required || copied.role() == "" || below.admits(copied.role()) {
		return false
	}
	return source == nil || !below.admits(source.role())
}
