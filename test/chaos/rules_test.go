package chaos

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

type rule string

const (
	ruleOnlyOurs       rule = "no source or foreign object is changed"
	ruleNamespacesStay rule = "no namespace goes that the rules keep"
	ruleEntitled       rule = "a value reaches only those entitled to it"
	ruleCopiesStay     rule = "a copy that stays wanted is never absent"
	ruleProtected      rule = "what is protected stays"
	ruleNoLeak         rule = "no value is in logs, Events, status or metrics"
	ruleConverges      rule = "everything converges and goes quiet"
	ruleGreenMeansSeen rule = "nothing is green that the leader cannot see"
	ruleWithinBudget   rule = "no raise takes a subtree over its budget"
	ruleAccess         rule = "a RoleBinding has those whom spec.access names"
	rulePullSecrets    rule = "a ServiceAccount loses no entry but ours, and gets none but a copy's"
	ruleGuards         rule = "the guards refuse what they should"
	ruleRestarts       rule = "a workload is restarted only as its owner has asked"
	ruleWaves          rule = "no value passes a closed wave"
	ruleUnused         rule = "a value that is called unused is unused"
	ruleVault          rule = "a Secret from Vault keeps its last good value"
	ruleLeases         rule = "no credential is revoked while a pod has it"
	ruleExpiry         rule = "no preview ends early or unwarned"
	ruleIsolation      rule = "one failure holds up nothing else"
	ruleNoCrash        rule = "nothing crashes"
)

type violation struct {
	rule   rule
	detail string
}

func (h *history) report(broken rule, format string, args ...any) {
	h.violations = append(h.violations, violation{broken, fmt.Sprintf("at revision %d, ", h.revision) + fmt.Sprintf(format, args...)})
}

// judgeItem judges a write to a Secret, ConfigMap or Widget that the run did not make.
func (h *history) judgeItem(before, after *item) {
	either := before
	if either == nil {
		either = after
	}
	if fromVault(either.place) {
		h.judgeFromVault(before, after)
		return
	}
	if either.isRecord() && (after == nil || after.isRecord()) {
		h.judgeRecord(before, after)
		return
	}
	if (reserved(either.namespace) && either.namespace != garden && !after.isCopy()) || (after == nil && !isActive(h.now.namespaces[either.home()])) {
		return // Kubernetes keeps its own records, and empties a namespace that is being deleted.
	}
	h.judgeProtectedCopy(before, after)
	if !before.isCopy() && !h.mayDisplace(before, after) {
		h.report(ruleOnlyOurs, "%v was written\n%s", either.place, h.story(either.place))
	}
	if after.isCopy() {
		h.judged["writes of copies in the "+string(after.cluster)]++
		h.judgeWave(before, after)
		for key, value := range after.data {
			if (before == nil || before.data[key] != value) && !h.mayArrive(after, key) {
				h.report(ruleEntitled, "%v got the %s %s\n%s", after.place, key, value, h.story(after.origin(), after.place))
			}
		}
	} else if before.isCopy() {
		h.judged["removals of copies"]++
		if !h.mayGo(before) {
			h.report(ruleCopiesStay, "%v was removed\n%s", before.place, h.story(before.origin(), before.place))
		}
	}
}

// mayDisplace says whether a place that had no copy may be written so.
func (h *history) mayDisplace(foreign, after *item) bool {
	if foreign == nil {
		return after.isCopy()
	}
	if h.judged["takeovers"]++; after != nil {
		return after.isCopy() && h.mayTakeOver(foreign, after.origin())
	}
	return slices.ContainsFunc(h.replacers(foreign), func(source place) bool { return h.mayTakeOver(foreign, source) })
}

func (h *history) mayTakeOver(foreign *item, source place) bool {
	if foreign.isSource() && (foreign.namespace == garden || !ever(h.trees, foreign.place, isPlain)) {
		return false
	}
	return foreign.says(v1alpha1.AnnotationRetainedFrom) == source.path() || slices.ContainsFunc(h.versions[source], func(v *item) bool {
		return v != nil && v.says(v1alpha1.AnnotationOnConflict) == "Overwrite"
	})
}

// mayArrive says whether some version of the source has the value, and the target
// was entitled to that version at some time since it was written. The stable content may stand in for any version.
func (h *history) mayArrive(arrived *item, key string) bool {
	for _, version := range slices.Backward(h.versions[arrived.origin()]) {
		for _, s := range version.shares() {
			gives := func(l line) bool {
				keepsItsOwn := s.someKeys && version.says(v1alpha1.AnnotationWaves) != "" && h.remadeWithFewerKeys(arrived, key)
				return keepsItsOwn || slices.ContainsFunc(h.orStable(s), func(given share) bool {
					data, _ := given.render(l, arrived.namespace)
					value, has := data[key]
					return has && value == arrived.data[key]
				})
			}
			if s.name == arrived.name && !version.held() && entitled(s, arrived.place, h.treesSince(version.moment), gives) {
				return true
			}
		}
	}
	return false
}

// entitled takes Tenants, namespaces and the MemberCluster from any of the trees, as three watches may.
// gives says whether the line, which is empty for a plain namespace, has the values that are in question.
func entitled(s share, at place, trees []*tree, gives func(line) bool) bool {
	if at.cluster == hub && ever(trees, at, func(ns *corev1.Namespace) bool { return isPlain(ns) && s.reachesPlain(ns) }) && gives(nil) {
		return true
	}
	if !ever(trees, at, isMarked) || (s.source.namespace != garden && !ever(trees, s.source.place, isMarked)) {
		return false
	}
	regions := regionsIn(trees)
	return slices.ContainsFunc(trees, func(t *tree) bool {
		l, broken := t.line(tenantOf(at.namespace))
		return len(l) > 0 && broken == "" && !paused(l[len(l)-1].ObjectMeta) && s.reaches(l, at.cluster) &&
			(at.cluster == hub || slices.ContainsFunc(regions, l.selects)) && gives(l)
	})
}

// mayGo says whether anything in this round gave cause to remove or replace a copy.
func (h *history) mayGo(copied *item) bool {
	if len(h.replacers(copied)) > 0 {
		return true
	}
	if h.everDeselected(copied.place) {
		return true
	}
	for _, version := range h.versionsAt(copied.origin()) {
		if !version.isSource() || slices.ContainsFunc(h.trees, func(t *tree) bool { return t.revokes(copied, version) }) {
			return true
		}
	}
	return false
}

// replacers returns the sources that offered an item's name with what the API would refuse as an update.
func (h *history) replacers(old *item) (sources []place) {
	refused := func(s share) bool {
		changed := !s.source.immutable || s.variable != "" || !maps.Equal(s.data, old.data)
		return s.name == old.name && (s.secretType != old.secretType || (old.immutable && changed))
	}
	for at, versions := range h.versions {
		if at.kind == old.kind && slices.ContainsFunc(slices.Concat(versions, h.stable[at]), func(v *item) bool { return slices.ContainsFunc(v.shares(), refused) }) {
			sources = append(sources, at)
		}
	}
	return sources
}

// revokes says whether it is certain, from this tree and this version of its source, that a copy is not wanted.
func (t *tree) revokes(copied, source *item) bool {
	lost := func(l line, reaches func(share) bool) bool {
		return !source.held() && !slices.ContainsFunc(source.shares(), func(s share) bool {
			// A copy that cannot be given its new content must not keep the keys that it has lost.
			_, renders := s.render(l, copied.namespace)
			return s.name == copied.name && reaches(s) && (renders || !s.someKeys)
		})
	}
	if ns := t.namespaces[copied.home()]; copied.cluster == hub && isPlain(ns) && (source.namespace != garden || lost(nil, func(s share) bool { return s.reachesPlain(ns) })) {
		return true
	}
	l, broken := t.line(tenantOf(copied.namespace))
	if len(l) == 0 {
		return false
	}
	below, offered := l.below(source.namespace)
	if !source.required() && (!below.admits(source.role()) || !below.admits(copied.role())) {
		return true
	}
	return broken == "" && (!offered || lost(l, func(s share) bool { return s.reaches(l, copied.cluster) }))
}

// judgeNamespace judges a write to a namespace that the run did not make.
func (h *history) judgeNamespace(at place, before, after *corev1.Namespace) {
	h.judgeProtectedNamespace(at, before, after)
	switch {
	case before == nil || before.DeletionTimestamp != nil:
	case after == nil || after.DeletionTimestamp != nil:
		if !h.deleted.Has(before.UID) {
			if h.judged["namespaces deleted in the "+string(at.cluster)]++; !h.mayCollect(at, before) {
				h.report(ruleNamespacesStay, "namespace %s was deleted\n%s", before.Name, h.story(at))
			}
		}
	case !isMarked(before):
		h.report(ruleOnlyOurs, "namespace %s was written\n%s", before.Name, h.story(at))
	}
}

// mayCollect says whether a namespace's Tenant is gone, and had the policy Delete at some time in this round.
func (h *history) mayCollect(at place, ns *corev1.Namespace) bool {
	if at.cluster == member {
		return h.mayDeleteInMember(ns)
	}
	owner := metav1.GetControllerOf(ns)
	if owner == nil || owner.Name != tenantOf(ns.Name) {
		return false
	}
	if tenant := h.now.tenants[owner.Name]; tenant != nil && tenant.UID == owner.UID && tenant.DeletionTimestamp == nil {
		return false
	}
	// Kubernetes orphans only what it has seen, so a namespace that is new in this round may slip through.
	if first := h.trees[0].namespaces[at]; h.orphaned.Has(owner.UID) && first != nil && first.UID == ns.UID && metav1.IsControlledBy(first, &metav1.ObjectMeta{UID: owner.UID}) {
		return false
	}
	return h.everWentWith(ns, owner.UID)
}

func (h *history) everWentWith(ns *corev1.Namespace, uid types.UID) bool {
	return slices.ContainsFunc(h.trees, func(t *tree) bool {
		tenant := t.tenants[tenantOf(ns.Name)]
		protected, _ := t.protection(tenantOf(ns.Name))
		return tenant != nil && tenant.UID == uid && goesWith(ns, tenant) && !protected
	})
}

// judgeTenant lets a self-made Tenant go with its parent, its Subtenant or its TTL, and no other but by the run's hand.
func (h *history) judgeTenant(before, after *v1alpha1.Tenant) {
	if before == nil || before.DeletionTimestamp != nil || (after != nil && after.DeletionTimestamp == nil) || h.deleted.Has(before.UID) {
		return
	}
	h.judged["self-made Tenants deleted"]++
	owner, parent := metav1.GetControllerOf(before), h.now.tenants[before.Spec.Parent]
	collected := owner != nil && (parent == nil || parent.UID != owner.UID || parent.DeletionTimestamp != nil)
	home := homeOf(before.Spec.Parent)
	withdrawn := slices.ContainsFunc(h.trees, func(t *tree) bool {
		ns := t.namespaces[home]
		return t.subtenants[before.Name] == nil && ns != nil && ns.DeletionTimestamp == nil &&
			string(ns.UID) == before.Annotations[v1alpha1.AnnotationSourceNamespaceUID]
	})
	if !selfMade(before.Name) || (!collected && !withdrawn && !h.judgeEnd(before)) {
		h.report(ruleNamespacesStay, "Tenant %s was deleted\n%s", before.Name, h.story(homeOf(before.Name)))
	}
}

// story lists this round's versions of the places, and of the last one's namespace and line of tenants.
func (h *history) story(places ...place) string {
	var text strings.Builder
	for _, at := range places {
		for _, v := range h.versions[at] {
			if v == nil {
				fmt.Fprintf(&text, "  %v is absent\n", at)
			} else {
				fmt.Fprintf(&text, "  %d %v %v %v %v %s\n", v.revision, at, v.data, v.meta.Labels, v.meta.Annotations, v.secretType)
			}
		}
	}
	home, last := places[len(places)-1].home(), ""
	for _, t := range h.trees {
		if state := t.describe(home); state != last {
			fmt.Fprintf(&text, "  %d %s\n", t.revision, state)
			last = state
		}
	}
	return strings.ReplaceAll(text.String(), v1alpha1.Prefix, "")
}

func (t *tree) describe(at place) string {
	text := "no namespace"
	if ns := t.namespaces[at]; ns != nil {
		text = fmt.Sprintf("namespace %.4s %s tenant=%s opt=%s owners=%d", ns.UID, ns.Status.Phase, ns.Labels[v1alpha1.LabelTenant], ns.Labels[optIn], len(ns.OwnerReferences))
	}
	if at.cluster == member && t.member != nil {
		text += fmt.Sprint(" in the member ", t.member.Labels)
	}
	l, broken := t.line(tenantOf(at.namespace))
	for _, tenant := range l {
		text += fmt.Sprintf(" > %s(%.4s %v roles=%s %s protected=%s paused=%t deleting=%t %s %s)", tenant.Name, tenant.UID, tenant.Labels,
			describeRoles(tenant.Spec.Roles), tenant.Spec.DeletionPolicy, describeProtection(tenant), paused(tenant.ObjectMeta), tenant.DeletionTimestamp != nil, describeMembers(tenant), describeAccess(tenant))
	}
	return text + " " + broken
}

func describeRoles(roles v1alpha1.Roles) string {
	if roles == nil {
		return "all"
	}
	return fmt.Sprint(roles)
}
