package chaos

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

// judgeObject judges a write to a Secret, ConfigMap or Widget that the run did not make.
func (h *history) judgeObject(before, after *objectVersion) {
	either := before
	if either == nil {
		either = after
	}
	if fromVault(either.objectRef) {
		h.judgeFromVault(before, after)
		return
	}
	if either.isRecord() && (after == nil || after.isRecord()) {
		h.judgeRecord(before, after)
		return
	}
	// Kubernetes keeps objects of its own in the system namespaces, and empties a namespace that is being deleted.
	belongsToKubernetes := reserved(either.namespace) && either.namespace != garden && !after.isCopy()
	goneWithNamespace := after == nil && !isActive(h.now.namespaces[either.namespaceRef()])
	if belongsToKubernetes || goneWithNamespace {
		return
	}
	h.judgeProtectedCopy(before, after)
	if !before.isCopy() && !h.mayDisplace(before, after) {
		h.report(ruleOnlyOurs, "%v was written\n%s", either.objectRef, h.timeline(either.objectRef))
	}
	if after.isCopy() {
		h.judged["writes of copies in the "+string(after.cluster)]++
		h.judgeWave(before, after)
		for key, value := range after.data {
			isNew := before == nil || before.data[key] != value
			if isNew && !h.mayReceive(after, key) {
				h.report(ruleEntitled, "%v got the %s %s\n%s", after.objectRef, key, value, h.timeline(after.sourceRef(), after.objectRef))
			}
		}
	} else if before.isCopy() {
		h.judged["removals of copies"]++
		if !h.mayRemove(before) {
			h.report(ruleCopiesStay, "%v was removed\n%s", before.objectRef, h.timeline(before.sourceRef(), before.objectRef))
		}
	}
}

// mayDisplace says whether the controller may make this write where there was no copy, but nothing or a foreign object.
func (h *history) mayDisplace(foreign, after *objectVersion) bool {
	if foreign == nil {
		return after.isCopy()
	}
	h.judged["takeovers"]++
	if after != nil {
		return after.isCopy() && h.mayTakeOver(foreign, after.sourceRef())
	}
	return slices.ContainsFunc(h.sourcesThatMustReplace(foreign), func(source objectRef) bool { return h.mayTakeOver(foreign, source) })
}

func (h *history) mayTakeOver(foreign *objectVersion, source objectRef) bool {
	// A role label in a plain namespace does not make a source.
	isRealSource := foreign.isSource() && (foreign.namespace == garden || !namespaceEver(h.trees, foreign.objectRef, isPlain))
	if isRealSource {
		return false
	}
	return foreign.annotation(v1alpha1.AnnotationRetainedFrom) == source.path() || slices.ContainsFunc(h.versions[source], func(v *objectVersion) bool {
		return v != nil && v.annotation(v1alpha1.AnnotationOnConflict) == "Overwrite"
	})
}

// mayReceive says whether a copy may have its value for a key. Some version of the source must have the value, and the
// namespace must have been entitled to that version at some time since it was written. In place of any version's
// content, the copy may have the stable content.
func (h *history) mayReceive(arrived *objectVersion, key string) bool {
	for _, version := range slices.Backward(h.versions[arrived.sourceRef()]) {
		for _, s := range version.shares() {
			gives := func(chain tenantChain) bool {
				keepsItsOwn := s.listsKeys && version.annotation(v1alpha1.AnnotationWaves) != "" && h.remadeWithFewerKeys(arrived, key)
				return keepsItsOwn || slices.ContainsFunc(h.withStableVariants(s), func(given share) bool {
					data, _ := given.render(chain, arrived.namespace)
					value, has := data[key]
					return has && value == arrived.data[key]
				})
			}
			if s.name == arrived.name && !version.held() && entitled(s, arrived.objectRef, h.treesSince(version.sequence), gives) {
				return true
			}
		}
	}
	return false
}

// entitled says whether the controller may have seen a namespace as entitled to a share. It has separate watches on
// Tenants, namespaces and the MemberCluster, so each may come from any of the trees. gives says whether the share has
// the value in question for a chain, which is empty for a plain namespace.
func entitled(s share, ref objectRef, trees []*tree, gives func(tenantChain) bool) bool {
	reachedAsPlain := func(ns *corev1.Namespace) bool { return isPlain(ns) && s.reachesPlain(ns) }
	if ref.cluster == hub && namespaceEver(trees, ref, reachedAsPlain) && gives(nil) {
		return true
	}
	sourceMayShare := s.source.namespace == garden || namespaceEver(trees, s.source.objectRef, hasTenantMark)
	if !sourceMayShare || !namespaceEver(trees, ref, hasTenantMark) {
		return false
	}
	regions := regionsIn(trees)
	return slices.ContainsFunc(trees, func(t *tree) bool {
		chain := t.activeChainOf(tenantOf(ref.namespace))
		if chain == nil || !s.reaches(chain, ref.cluster) {
			return false
		}
		selectsCluster := ref.cluster == hub || slices.ContainsFunc(regions, chain.selects)
		return selectsCluster && gives(chain)
	})
}

// mayRemove says whether anything in this round gave the controller a reason to remove or replace a copy.
func (h *history) mayRemove(copied *objectVersion) bool {
	if len(h.sourcesThatMustReplace(copied)) > 0 {
		return true
	}
	if h.everDeselected(copied.objectRef) {
		return true
	}
	for _, version := range h.versionsOf(copied.sourceRef()) {
		if !version.isSource() || slices.ContainsFunc(h.trees, func(t *tree) bool { return t.revokes(copied, version) }) {
			return true
		}
	}
	return false
}

// sourcesThatMustReplace returns the sources that have offered an object of this name which the API server would refuse
// as an update: one of another type, or a change to an immutable object.
func (h *history) sourcesThatMustReplace(old *objectVersion) (sources []objectRef) {
	refused := func(s share) bool {
		changed := !s.source.immutable || s.variable != "" || !maps.Equal(s.data, old.data)
		return s.name == old.name && (s.secretType != old.secretType || (old.immutable && changed))
	}
	for ref, versions := range h.versions {
		if ref.kind == old.kind && slices.ContainsFunc(slices.Concat(versions, h.stable[ref]), func(v *objectVersion) bool { return slices.ContainsFunc(v.shares(), refused) }) {
			sources = append(sources, ref)
		}
	}
	return sources
}

// revokes says whether it is certain, from this tree and this version of its source, that a copy is not wanted.
func (t *tree) revokes(copied, source *objectVersion) bool {
	lost := func(chain tenantChain, reaches func(share) bool) bool {
		return !source.held() && !slices.ContainsFunc(source.shares(), func(s share) bool {
			// A copy whose new content cannot be rendered must still not keep a key that its share no longer lists.
			_, renders := s.render(chain, copied.namespace)
			return s.name == copied.name && reaches(s) && (renders || !s.listsKeys)
		})
	}
	if ns := t.namespaces[copied.namespaceRef()]; copied.cluster == hub && isPlain(ns) {
		if source.namespace != garden || lost(nil, func(s share) bool { return s.reachesPlain(ns) }) {
			return true
		}
	}
	chain, broken := t.chainOf(tenantOf(copied.namespace))
	if len(chain) == 0 {
		return false
	}
	below, offered := chain.below(source.namespace)
	if !source.required() && (!below.admits(source.role()) || !below.admits(copied.role())) {
		return true
	}
	return broken == "" && (!offered || lost(chain, func(s share) bool { return s.reaches(chain, copied.cluster) }))
}
