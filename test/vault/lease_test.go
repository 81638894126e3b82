package vault_test

import (
	"net/http"
	"slices"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
	"github.com/allotment-dev/allotment/test/harness/vaults"
)

func TestLeaseIsRenewedThenReplacedBeforeItEnds(t *testing.T) {
	s := newStory(t)
	db := s.vault.MountDatabase()
	vs := s.vaultSecret("db", s.vault.Role("app", "15s", "22s"))
	vs.Spec.RefreshInterval = harness.Duration(time.Hour)
	s.Create(vs)
	first, source := s.awaitShared(vs), s.secretOf(vs)
	db.AssertAccepts(first)
	expiry := vs.Status.LeaseExpiresAt.DeepCopy()
	if vs.Status.Engine != "database" || expiry == nil {
		t.Fatalf("status is %+v", vs.Status)
	}
	s.assertMetric(int(expiry.Unix()), "lease_expiry_timestamp_seconds", "vaultsecret=db")
	s.assertMetric(15, "lease_duration_seconds", "vaultsecret=db")

	// The waits below have to outlast the lease.
	s.Allow(22 * time.Second)
	s.AwaitObject(vs, "a later expiry", func() bool { return expiry.Before(vs.Status.LeaseExpiresAt) })
	if left := time.Until(expiry.Time); left > 5*time.Second {
		t.Errorf("renewed with %s of 15s left", left)
	}
	s.assertMetric(1, "renewals_total", "kind=lease")
	delivery := harness.DeliveryOf(source)
	s.AwaitObject(delivery, "to have the lease's new end", func() bool {
		return delivery.Status.ExpiresAt.Equal(vs.Status.LeaseExpiresAt) && delivery.Status.ExpiresBy == v1alpha1.ExpiresByLease && len(delivery.Status.Conditions) == 1
	})
	s.AssertUnchanged(first, source)

	// The controller revokes only a lease that is still valid, so the revocation shows that it was replaced in time.
	db.AssertAccepts(s.awaitNewCredential(first))
	s.AwaitTrue("the revocation", func() bool { return s.metric("revocations_total") == 1 })
	s.AwaitTrue("the old credential to be refused", func() bool { return db.LogIn(first) != nil })
	s.assertMetric(0, "failures_total")
	s.endLease(vs)
}

func TestCredentialOutlivesRestartAndMovesBeforeItsTokenEnds(t *testing.T) {
	s := newStory(t)
	db := s.vault.MountDatabase()
	vs := s.vaultSecret("db", s.vault.Role("app", "1h", "1h"))
	vs.Spec.Auth = s.appRole(fields{"token_ttl": "15s", "token_max_ttl": "22s"})
	s.Create(vs)
	first := s.awaitShared(vs)
	if left := time.Until(vs.Status.LeaseExpiresAt.Time); left > time.Minute {
		t.Errorf("status promises %s, which the token does not have", left)
	}

	// The waits below have to outlast the token.
	s.Allow(22 * time.Second)
	s.Restart()
	s.AwaitTrue("the token from before to be renewed", func() bool { return s.metric("renewals_total", "kind=token") > 0 })
	s.assertMetric(0, "logins_total")
	s.AssertUnchanged(first)

	db.AssertAccepts(s.awaitNewCredential(first))
	s.AwaitTrue("the revocation", func() bool { return s.metric("revocations_total") == 1 })
	s.assertMetric(1, "logins_total")
	s.assertMetric(1, "reads_total")
	s.endLease(vs)
}

func TestOldLeaseIsRevokedOnlyAfterDelivery(t *testing.T) {
	s := newStory(t)
	db, path := s.vault.MountDatabase(), s.vault.Role("app", "1h", "2h")
	vs := s.vaultSecret("db", path)
	s.Create(vs)
	first := s.awaitShared(vs)

	stuck := s.Proxy.Fail(harness.Match{Verb: harness.Write, Resource: "secrets", Namespace: "tenant-acme"}, http.StatusInternalServerError)
	s.refresh(vs)
	s.awaitReason(vs, v1alpha1.ReasonSynced, "previous lease stays valid")
	s.AwaitDelivery(garden, "secret.db", v1alpha1.ReasonCopyFailed)
	s.Kill()
	s.Start()
	looks := func() int {
		return len(s.Proxy.Requests(harness.Match{Verb: "get", Resource: "deliveries", Name: "secret.db"}))
	}
	before := looks()
	s.AwaitTrue("two more looks at the Delivery", func() bool { return looks() >= before+2 })
	s.assertLeases(path, 2)
	db.AssertAccepts(first)

	s.Edit(vs, func() { vs.Spec.RevokeDelay = harness.Duration(time.Hour) })
	stuck.Lift()
	second := s.awaitNewCredential(first)
	s.awaitReason(vs, v1alpha1.ReasonSynced, "the previous lease is revoked at")
	db.AssertAccepts(first)

	s.Edit(vs, func() { vs.Spec.RevokeDelay = harness.Duration(0) })
	s.awaitLeases(path, 1)
	if db.LogIn(first) == nil {
		t.Error("the revoked credential still works")
	}
	db.AssertAccepts(second)
}

func TestLeaseIsIssuedOnlyWhenItMustBe(t *testing.T) {
	s := newStory(t)
	db, path := s.vault.MountDatabase(), s.vault.Role("app", "1h", "2h")
	vs := s.vaultSecret("db", path)
	s.Create(vs)
	copied, leases := s.awaitShared(vs), s.vault.Leases(path)

	s.AssertNoWritesDuring(func() {
		s.Kill()
		s.Start()
		s.AwaitTrue("the lease to be resumed", func() bool { return s.metric("lease_duration_seconds") > 0 })
	})
	source := s.secretOf(vs)
	s.Delete(source)
	s.AwaitData(garden, "db", "username="+string(copied.Data["username"]), "password="+string(copied.Data["password"]))
	s.Edit(vs, func() { vs.Spec.Path, vs.Spec.Template.Labels["team"] = "/"+path, "pay" })
	s.awaitReason(vs, v1alpha1.ReasonSynced)
	s.Edit(vs, func() { vs.Spec.Path = "database/creds/typo" })
	s.awaitReason(vs, v1alpha1.ReasonVaultError, "unknown role")
	s.Edit(vs, func() { vs.Spec.Path = path })
	s.awaitReason(vs, v1alpha1.ReasonSynced)
	if got := s.vault.Leases(path); !slices.Equal(got, leases) {
		t.Fatal("the lease has changed")
	}

	// If the lease's record cannot be written, the new credential is revoked, and reaches nobody.
	source = s.secretOf(vs)
	refused := s.Proxy.Fail(harness.Match{Verb: harness.Write, Name: recordOf(vs).Name}, http.StatusForbidden)
	s.Annotate(vs, v1alpha1.AnnotationRefresh+"=1")
	s.awaitReason(vs, v1alpha1.ReasonVaultKubernetesError, "403")
	s.awaitLeases(path, 1)
	s.AssertUnchanged(source)

	// The refresh that was held up, a revocation in Vault, and another token each bring one new credential.
	for _, cause := range []func(){
		refused.Lift,
		func() { s.vault.Write("sys/leases/revoke-prefix/"+path, fields{"sync": true}) },
		func() {
			token := harness.Secret(garden, "vault-token")
			s.Edit(token, func() { token.Data["token"] = []byte(s.vault.Token("1h")) })
		},
	} {
		cause()
		copied = s.awaitNewCredential(copied)
		db.AssertAccepts(copied)
		s.awaitLeases(path, 1)
	}

	s.vault.Put("app", fields{"username": "fixed"})
	s.Edit(vs, func() { vs.Spec.Path = "secret/app" })
	s.awaitLeases(path, 0)
	s.AwaitGone(recordOf(vs))
	s.Get(vs)
	if vs.Status.LeaseExpiresAt != nil {
		t.Error("a KV value has an expiry")
	}
}

func TestDeletionRevokesAndNeverHangs(t *testing.T) {
	s := newStory(t)
	db := s.vault.MountDatabase()
	start := func(name string) *v1alpha1.VaultSecret {
		vs := s.vaultSecret(name, s.vault.Role(name, "1h", "2h"))
		s.Create(vs)
		s.awaitShared(vs)
		return vs
	}
	plain, unattended, sealed, orphaned := start("plain"), start("unattended"), start("sealed"), start("orphaned")

	source := s.secretOf(plain)
	s.Delete(plain)
	s.AwaitGone(plain, source.DeepCopy(), recordOf(plain))
	s.awaitLeases(plain.Spec.Path, 0)
	if db.LogIn(source) == nil {
		t.Error("the credential still works")
	}
	s.assertMetric(0, "lease_expiry_timestamp_seconds", "vaultsecret=plain")

	s.Must(s.Client.Delete(t.Context(), orphaned, client.PropagationPolicy(metav1.DeletePropagationOrphan)))
	s.AwaitGone(orphaned)

	s.Stop()
	s.Delete(unattended)
	s.AwaitGone(unattended)
	s.Start()
	s.awaitLeases(unattended.Spec.Path, 0)

	s.vault.Seal()
	s.Delete(sealed)
	s.AwaitGone(sealed, harness.Secret(garden, "sealed"))
	s.awaitCounterGrows(1, "failures_total", "reason=Sealed")
	s.vault.Unseal()
	s.AwaitGone(recordOf(sealed))
	s.awaitLeases(sealed.Spec.Path, 0)

	db.AssertAccepts(s.secretOf(orphaned))
	again := s.vaultSecret("orphaned", orphaned.Spec.Path)
	s.Create(again)
	s.awaitReason(again, v1alpha1.ReasonSynced)
	s.assertMetric(0, "reads_total")
}

func TestLeaseThatCannotBeRevokedOrRenewedIsReported(t *testing.T) {
	s := newStory(t)
	s.vault.MountDatabase()
	s.vault.Write("sys/policy/allotment", fields{"policy": `path "database/creds/*" { capabilities = ["read"] }`})
	vs := s.vaultSecret("db", s.vault.Role("app", "1h", "2h"))
	vs.Spec.Template.Labels = nil // Without a role the Secret is no source, so there is no Delivery to wait for.
	s.Create(vs)
	s.awaitReason(vs, v1alpha1.ReasonSynced)
	s.refresh(vs)
	s.awaitReason(vs, v1alpha1.ReasonSynced, "sys/leases/revoke")
	s.AwaitEvent("db", "RevokeFailed")
	s.vault.Write("sys/policy/allotment", fields{"policy": vaults.Policy})
	s.awaitLeases(vs.Spec.Path, 1)

	short := s.vaultSecret("short", s.vault.Role("short", "6s", "1h"))
	s.Create(short)
	s.awaitShared(short)
	s.vault.Seal()
	s.awaitReason(short, v1alpha1.ReasonVaultSealed)
	source := s.secretOf(short)
	s.AwaitTrue("the alert's condition", func() bool {
		left := time.Until(time.Unix(int64(s.metric("lease_expiry_timestamp_seconds", "vaultsecret=short")), 0))
		return left < 0 && s.metric("lease_duration_seconds", "vaultsecret=short") == 6
	})
	s.AssertUnchanged(source)
	s.vault.Unseal()
	s.awaitReason(short, v1alpha1.ReasonSynced)
	s.AwaitTrue("time on the lease again", func() bool {
		return int64(s.metric("lease_expiry_timestamp_seconds", "vaultsecret=short")) > time.Now().Unix()
	})
	s.endLease(short)
}

func TestStaticRoleCountsDownWithoutWrites(t *testing.T) {
	s := newStory(t)
	db := s.vault.MountDatabase()
	_, err := db.Exec("CREATE ROLE app LOGIN")
	s.Must(err)
	s.vault.Write("database/static-roles/app", fields{"db_name": "main", "username": "app", "rotation_period": "1h"})
	vs := s.vaultSecret("db", "database/static-creds/app")
	s.Create(vs)
	db.AssertAccepts(s.awaitShared(vs))
	s.AssertNoWritesDuring(func() { s.awaitCounterGrows(2, "reads_total") })
}
