package vault_test

import (
	"slices"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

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
	second := s.awaitNewCredential(first)
	s.awaitReason(vs, v1alpha1.ReasonSynced, "previous lease stays valid", "--restart-workloads")
	s.Restart("--restart-workloads", "--restart-delay=2s")
	s.awaitReason(vs, v1alpha1.ReasonSynced, "previous lease stays valid", `Pod "api" is old`)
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

	// The waits below have to outlast the lease.
	s.Allow(24 * time.Second)
	s.AwaitDelivery(garden, "secret.db", v1alpha1.ReasonAwaitingPromotion)
	db.AssertAccepts(s.awaitNewCredential(first))
	if stamp := s.AwaitEvent("db", "WavesOpened").FirstTimestamp; stamp.After(expires) {
		t.Errorf("the waves were opened at %s, after the lease had ended at %s", stamp, expires)
	}
	s.endLease(vs)
}

// inWaves shares a path in two waves, of which the second opens only by a promotion. It returns the VaultSecret, and the copy in
// the second wave.
func (s *story) inWaves(path string) (*v1alpha1.VaultSecret, *corev1.Secret) {
	s.T.Helper()
	vs := s.vaultSecret("db", path)
	vs.Spec.Template.Annotations = map[string]string{v1alpha1.AnnotationWaves: "env=canary", v1alpha1.AnnotationSoak: "manual"}
	s.Create(harness.Labelled(harness.Tenant("canary"), "env=canary"), vs)
	copied := s.awaitShared(vs)
	s.AwaitWave(s.secretOf(vs), 2, v1alpha1.ReasonDelivered)
	return vs, copied
}

func TestOnlyTheEndOfTheStableLeaseOpensAllWaves(t *testing.T) {
	s := newStory(t)
	db, path := s.vault.MountDatabase(), s.vault.Role("app", "1h", "2h")
	vs, stable := s.inWaves(path)
	stableLease := s.vault.Leases(path)[0]
	revoke := func(lease string) { s.vault.Write("sys/leases/revoke/"+path+"/"+lease, fields{"sync": true}) }
	s.refresh(vs)
	onTrial := s.awaitNewCredential(harness.In("tenant-canary", stable.DeepCopy()))

	revoke(slices.DeleteFunc(s.vault.Leases(path), func(lease string) bool { return lease == stableLease })[0])
	s.awaitNewCredential(onTrial)
	s.AwaitWave(s.secretOf(vs), 1, v1alpha1.ReasonAwaitingPromotion)
	s.AwaitQuiet()
	s.AssertUnchanged(stable)

	revoke(stableLease)
	db.AssertAccepts(s.awaitNewCredential(stable))
	s.awaitLeases(path, 1)
	s.endLease(vs)
}

func TestRotatedStaticRoleOpensAllWaves(t *testing.T) {
	s := newStory(t)
	db := s.vault.MountDatabase()
	_, err := db.Exec("CREATE ROLE app LOGIN")
	s.Must(err)
	s.vault.Write("database/static-roles/app", fields{"db_name": "main", "username": "app", "rotation_period": "1h"})
	_, copied := s.inWaves("database/static-creds/app")
	s.vault.Write("database/rotate-role/app", nil)
	before := string(copied.Data["password"])
	s.AwaitObject(copied, "to have the new password", func() bool { return string(copied.Data["password"]) != before })
	db.AssertAccepts(copied)
}

func TestLeaseOutlivesItsVaultSecretWhileProtectedCopiesHoldIt(t *testing.T) {
	s := newStory(t)
	db, path := s.vault.MountDatabase(), s.vault.Role("app", "1h", "2h")
	vs := s.vaultSecret("db", path)
	vs.Spec.Template.Annotations = map[string]string{v1alpha1.AnnotationProtected: "true"}
	s.Create(vs)
	copied := s.awaitShared(vs)
	s.AwaitDelivery(garden, "secret.db", v1alpha1.ReasonDelivered)
	s.Delete(vs)
	s.AwaitDelivery(garden, "secret.db", v1alpha1.ReasonRemovalHeld)
	s.AwaitQuiet()
	db.AssertAccepts(copied)
	s.Allotment("prune", "secret/db", "--yes").OK()
	s.awaitLeases(path, 0)
	s.AwaitGone(recordOf(vs))
}

func TestRevokedSourceIsNotPutBackFromVault(t *testing.T) {
	s := newStory(t)
	s.vault.Put("app", fields{"password": harness.Value()})
	for name, policy := range map[string]string{"owned": "Delete", "retained": "Retain"} {
		vs := harness.Annotated(s.vaultSecret(name, "secret/app"), v1alpha1.AnnotationDeletionPolicy+"="+policy)
		vs.Spec.Template.Annotations = map[string]string{v1alpha1.AnnotationProtected: "true"}
		s.Create(vs)
		s.awaitShared(vs)
		s.Allotment("prune", "secret/"+name, "--revoke", "--yes").OK()
		s.awaitCounterGrows(2, "reads_total")
		s.AwaitCopies("acme")
		if s.secretOf(vs).Labels[v1alpha1.LabelRole] != "" {
			t.Errorf("Secret %s is a source again", name)
		}
	}
}
