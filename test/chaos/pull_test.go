package chaos

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// This file has the judges and the changes of image-pull-secret-for.

// ownEntryKey is the annotation in which the run notes the entry that it has put into imagePullSecrets itself.
const ownEntryKey = "chaos.test/own-entry"

func entriesOf(account *corev1.ServiceAccount) sets.Set[string] {
	entries := sets.New[string]()
	for _, secret := range account.ImagePullSecrets {
		entries.Insert(secret.Name)
	}
	return entries
}

func (i *item) isPulled() bool { return i.isCopy() && i.says(v1alpha1.AnnotationPulledBy) != "" }

func (h *history) recordAccount(at place, after *corev1.ServiceAccount) {
	if at.name != "default" {
		return
	}
	before := replace(h.accounts, at.home(), after)
	if after == nil || h.byRun(after.ObjectMeta) || before == nil || h.restoring {
		return
	}
	h.judged["writes of ServiceAccounts"]++
	had, has := entriesOf(before), entriesOf(after)
	if own := before.Annotations[ownEntryKey]; had.Has(own) && !has.Has(own) {
		h.report(rulePullSecrets, "%v lost its own entry %s", at, own)
	}
	for name := range has.Difference(had) {
		// An entry that somebody has taken out comes back early, if its copy is about to be made again.
		restored := slices.Contains(addedTo(before), name)
		if secret := (place{at.cluster, "secret", at.namespace, name}); !restored && !slices.ContainsFunc(h.versions[secret], (*item).isPulled) {
			h.report(rulePullSecrets, "%v got the entry %s\n%s", at, name, h.story(secret))
		}
	}
}

func addedTo(account *corev1.ServiceAccount) []string {
	return strings.Split(account.Annotations[v1alpha1.AnnotationAddedPullSecrets], ",")
}

func (s *survey) pullSecrets(home place) {
	account := s.accounts[home]
	if account == nil {
		s.expect(false, "%v has no default ServiceAccount", home)
		return
	}
	want := sets.New(account.Annotations[ownEntryKey]).Delete("")
	for at, item := range s.items {
		if at.home() == home && item.isPulled() {
			want.Insert(at.name)
		}
	}
	s.expect(entriesOf(account).Equal(want), "the ServiceAccount of %v has the entries %v, not %v", home, sets.List(entriesOf(account)), sets.List(want))
}

// changeAccount deletes a ServiceAccount, or replaces its entries with one of the team's own, which may have a copy's name.
func (r *run) changeAccount() {
	defer r.enter(pick(r, hub, hub, member))()
	account := harness.ServiceAccount(r.anyHome(r.hot.tenants), "default")
	if r.oneIn(4) && r.read(account) {
		r.remove(account)
		return
	}
	r.edit(account, func() string {
		own := pick(r, "own", "s0", "s1", "s7")
		if slices.Contains(addedTo(account), own) {
			own = "own"
		}
		account.ImagePullSecrets = []corev1.LocalObjectReference{{Name: own}}
		return annotate(account, ownEntryKey+"="+own)
	})
}
