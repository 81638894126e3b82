package chaos

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// This file covers image-pull-secret-for: the checks on ServiceAccounts, and the random changes of them.

// ownEntryKey is the annotation in which the run notes the entry that it has put into imagePullSecrets itself.
const ownEntryKey = "chaos.test/own-entry"

func entriesOf(account *corev1.ServiceAccount) sets.Set[string] {
	entries := sets.New[string]()
	for _, secret := range account.ImagePullSecrets {
		entries.Insert(secret.Name)
	}
	return entries
}

func (v *objectVersion) isPullSecret() bool {
	return v.isCopy() && v.annotation(v1alpha1.AnnotationPulledBy) != ""
}

func (h *history) recordServiceAccount(ref objectRef, after *corev1.ServiceAccount) {
	if ref.name != "default" {
		return
	}
	before := replaceEntry(h.serviceAccounts, ref.namespaceRef(), after)
	byRun := after != nil && h.writtenByRun(after.ObjectMeta)
	if byRun || after == nil || before == nil || h.restoring {
		return
	}
	h.judged["writes of ServiceAccounts"]++
	had, has := entriesOf(before), entriesOf(after)
	if own := before.Annotations[ownEntryKey]; had.Has(own) && !has.Has(own) {
		h.report(rulePullSecrets, "%v lost its own entry %s", ref, own)
	}
	for name := range has.Difference(had) {
		// The controller may put back an entry that a user has removed, before it creates that entry's copy again.
		restored := slices.Contains(entriesAddedByController(before), name)
		if secret := (objectRef{ref.cluster, "secret", ref.namespace, name}); !restored && !slices.ContainsFunc(h.versions[secret], (*objectVersion).isPullSecret) {
			h.report(rulePullSecrets, "%v got the entry %s\n%s", ref, name, h.timeline(secret))
		}
	}
}

func entriesAddedByController(account *corev1.ServiceAccount) []string {
	return strings.Split(account.Annotations[v1alpha1.AnnotationAddedPullSecrets], ",")
}

func (s *settledCheck) checkPullSecrets(nsRef objectRef) {
	account := s.serviceAccounts[nsRef]
	if account == nil {
		s.expect(false, "%v has no default ServiceAccount", nsRef)
		return
	}
	want := sets.New(account.Annotations[ownEntryKey]).Delete("")
	for ref, have := range s.latest {
		if ref.namespaceRef() == nsRef && have.isPullSecret() {
			want.Insert(ref.name)
		}
	}
	s.expect(entriesOf(account).Equal(want), "the ServiceAccount of %v has the entries %v, not %v", nsRef, sets.List(entriesOf(account)), sets.List(want))
}

// changeServiceAccount deletes a ServiceAccount, or replaces its entries with one of the team's own, which may have a copy's name.
func (r *run) changeServiceAccount() {
	defer r.useCluster(pick(r, hub, hub, member))()
	account := harness.ServiceAccount(r.anyTenantNamespace(r.mutable.tenants), "default")
	if r.oneIn(4) && r.read(account) {
		r.remove(account)
		return
	}
	r.edit(account, func() string {
		own := pick(r, "own", "s0", "s1", "s7")
		if slices.Contains(entriesAddedByController(account), own) {
			own = "own"
		}
		account.ImagePullSecrets = []corev1.LocalObjectReference{{Name: own}}
		return annotate(account, ownEntryKey+"="+own)
	})
}
