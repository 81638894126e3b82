package vault_test

import (
	"testing"
	"time"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestReplacedLeaseLivesWhileAPodMayUseIt(t *testing.T) {
	s := newStory(t)
	db, path := s.vault.MountDatabase(), s.vault.Role("app", "1h", "2h")
	vs := s.vaultSecret("db", path)
	vs.Spec.RevokeWhenUnused = true
	s.Create(vs)
	first := s.awaitShared(vs)
	pod := s.RunningPod("tenant-acme", "api", "db", nil)

	s.refresh(vs)
	second := s.awaitSuccessor(first)
	s.await(vs, v1alpha1.ReasonSynced, "previous lease stays valid", "--restart-workloads")
	s.Restart("--restart-workloads", "--restart-delay=2s")
	s.await(vs, v1alpha1.ReasonSynced, "previous lease stays valid", `Pod "api" is old`)
	db.AssertAccepts(first)

	s.Delete(pod)
	s.Allow(harness.LongestTimer)
	s.awaitLeases(path, 1)
	db.AssertAccepts(second)
	if db.LogIn(first) == nil {
		t.Error("the unused credential still works")
	}
}

func TestLeaseThatIsAboutToEndOpensAllWaves(t *testing.T) {
	s := newStory(t)
	db := s.vault.MountDatabase()
	vs := s.vaultSecret("db", s.vault.Role("app", "24s", "24s"))
	vs.Spec.Template.Annotations = map[string]string{v1alpha1.AnnotationWaves: "env=canary", v1alpha1.AnnotationSoak: "manual"}
	s.Create(harness.Labelled(harness.Tenant("canary"), "env=canary"), vs)
	first := s.awaitShared(vs)
	expires := vs.Status.LeaseExpiresAt.Time

	// The waits below are for the lease's own times to pass.
	s.Allow(24 * time.Second)
	s.AwaitDelivery(garden, "secret.db", v1alpha1.ReasonAwaitingPromotion)
	db.AssertAccepts(s.awaitSuccessor(first))
	if stamp := s.AwaitEvent("db", "WavesOpened").FirstTimestamp; stamp.After(expires) {
		t.Errorf("the waves were opened at %s, after the lease had ended at %s", stamp, expires)
	}
	s.endLease(vs)
}

func TestRevokedSourceIsNotPutBackFromVault(t *testing.T) {
	s := newStory(t)
	s.vault.Put("app", fields{"password": harness.Value()})
	vs := s.vaultSecret("app", "secret/app")
	vs.Spec.Template.Annotations = map[string]string{v1alpha1.AnnotationProtected: "true"}
	s.Create(vs)
	s.awaitShared(vs)
	s.Allotment("prune", "secret/app", "--revoke", "--yes").OK()
	s.awaitMore(2, "reads_total")
	if s.AwaitCopies("acme"); s.secretOf(vs).Labels[v1alpha1.LabelRole] != "" {
		t.Error("the Secret is a source again")
	}
}
