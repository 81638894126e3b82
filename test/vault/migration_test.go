package vault_test

import (
	"os"
	"regexp"
	"strconv"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
	"github.com/allotment-dev/allotment/test/harness/vaults"
)

// awaitLongestBackOff brings a failing VaultSecret to its longest wait between retries. No other VaultSecret may be failing. Each
// failure doubles the wait, so asking for refreshes gets there sooner than waiting for a minute would.
func (s *story) awaitLongestBackOff(vs *v1alpha1.VaultSecret) {
	s.T.Helper()
	failsAfter := func(act func()) {
		before := s.metric("failures_total")
		act()
		s.Allowing(harness.LongestTimer).AwaitTrue("another failure", func() bool { return s.metric("failures_total") > before })
	}
	for i := range 6 {
		failsAfter(func() { s.Annotate(vs, v1alpha1.AnnotationRefresh+"="+strconv.Itoa(i)) })
	}
	// The queue still has the earliest of the retries that those failures scheduled. The wait after that retry is the longest.
	failsAfter(func() {})
}

func TestSourceMovesToVaultInOneUpdate(t *testing.T) {
	s := newStory(t)
	s.Restart("--prune-delay=15s")
	s.vault.Put("app", fields{"password": "vault"})
	inConflict := func(name string) *v1alpha1.VaultSecret {
		s.Create(harness.Source(name, "password=static"))
		s.AwaitData("tenant-acme", name, "password=static")
		vs := s.vaultSecret(name, "secret/app")
		s.Create(vs)
		s.awaitReason(vs, v1alpha1.ReasonVaultSecretConflict)
		return vs
	}
	assertOneUpdate := func(vs *v1alpha1.VaultSecret, act func()) {
		writes := s.RequestsDuring(func() {
			act()
			s.AwaitData("tenant-acme", vs.Name, "password=vault")
		}).Matching(harness.Match{Verb: harness.Write, Resource: "secrets", Namespace: "tenant-acme"})
		if len(writes) != 1 || writes[0].Verb != "update" {
			t.Errorf("want one update of the copy %s, got:\n%s", vs.Name, writes)
		}
		s.awaitReason(vs, v1alpha1.ReasonSynced)
	}

	deleted := inConflict("deleted")
	s.awaitLongestBackOff(deleted)
	assertOneUpdate(deleted, func() { s.Delete(harness.Secret(garden, deleted.Name)) })

	handed := inConflict("handed-over")
	assertOneUpdate(handed, func() {
		s.Shell(s.QuotedCommand(harness.ReadyCondition(handed.Status.Conditions).Message)).OK()
	})
}

// removalSteps returns the commands with which the manual removes all of Allotment.
func removalSteps(t *testing.T) string {
	t.Helper()
	manual, err := os.ReadFile("../../docs/guides/uninstall.md")
	harness.Must(t, err)
	steps := regexp.MustCompile("(?s)```sh\n(allotment release --all.*?)```").FindSubmatch(manual)
	if steps == nil {
		t.Fatal("the manual does not say how to remove Allotment")
	}
	return string(steps[1])
}

func TestSourcesFromVaultOutliveAllOfAllotment(t *testing.T) {
	t.Parallel()
	s := &story{vault: vaults.Start(t), Garden: harness.NewFreshCluster(t, controlplane.Options{}).Garden()}
	s.Shell("allotment crds | kubectl apply --server-side --force-conflicts -f -").OK()
	s.Start()
	s.vault.Put("app", fields{"password": "one"})
	early, late := s.vaultSecret("early", "secret/app"), s.vaultSecret("late", "secret/app")
	s.Create(harness.Tenant("acme"), harness.Secret(garden, "vault-token", "token="+s.vault.Token("1h")), early)
	s.awaitShared(early)

	t.Log("A running controller goes on refreshing a released Secret, and does not take it back.")
	harness.AssertContains(t, s.Allotment("release", "--all", "--yes").OK(), "gives up Secret early", "Released 1 Tenant and 1 VaultSecret.")
	s.vault.Put("app", fields{"password": "two"})
	if secret := s.AwaitData(garden, "early", "password=two"); len(secret.OwnerReferences) > 0 {
		t.Errorf("the released Secret has the owners %v", secret.OwnerReferences)
	}
	harness.AssertContains(t, s.Allotment("release", "--all").OK(), "nothing to release")

	t.Log("Without the controller, follow the manual.")
	s.Create(late)
	lateCopy, earlyCopy := s.awaitShared(late), s.awaitShared(early)
	// Once this ConfigMap has gone, the garbage collector has dealt with all that the VaultSecret owned.
	dependent := harness.ConfigMap(garden, "witness")
	dependent.OwnerReferences = []metav1.OwnerReference{{APIVersion: v1alpha1.GroupVersion.String(), Kind: "VaultSecret", Name: late.Name, UID: late.UID}}
	s.Create(dependent)
	s.Stop()
	s.Shell(removalSteps(t)).OK()
	s.Allowing(harness.GarbageCollection).AwaitGone(dependent)
	for _, vs := range []*v1alpha1.VaultSecret{early, late} {
		if secret := s.secretOf(vs); len(secret.OwnerReferences) > 0 {
			t.Errorf("Secret %s has the owners %v", vs.Name, secret.OwnerReferences)
		}
	}
	s.AssertUnchanged(earlyCopy, lateCopy)
}
