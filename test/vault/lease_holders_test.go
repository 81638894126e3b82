package vault_test

import (
	"bytes"
	"net/http"
	"testing"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestVaultProxyNeitherRepeatsNorEndsALease(t *testing.T) {
	s := newStory(t)
	db, path := s.vault.MountDatabase(), s.vault.Role("app", "1h", "2h")
	one, two := s.vaultSecret("one", path), s.vaultSecret("two", path)
	one.Spec.Address, one.Spec.Auth = s.vault.StartProxy(), s.appRole(fields{"token_period": "1h"})
	two.Spec.Address, two.Spec.Auth = one.Spec.Address, one.Spec.Auth
	s.Create(one, two)
	first := s.awaitShared(one)
	if bytes.Equal(s.awaitShared(two).Data["username"], first.Data["username"]) {
		t.Error("two VaultSecrets have one credential")
	}
	s.refresh(one)
	s.AwaitTrue("the old credential to be refused", func() bool { return db.LogIn(first) != nil })
	second := s.awaitShared(one)
	db.AssertAccepts(second)

	t.Log("A new controller logs in for a KV path, and gives that token back. It must not be the token of the leases.")
	s.vault.Put("app", fields{"password": harness.Value()})
	s.Restart()
	kv := s.vaultSecret("kv", "secret/app")
	kv.Spec.Address, kv.Spec.Auth = one.Spec.Address, *one.Spec.Auth.DeepCopy()
	kv.Spec.Auth.AppRole.SecretIDSecretRef.Name = "same-id"
	id := harness.Secret(garden, "approle")
	s.Get(id)
	s.Create(harness.Secret(garden, "same-id", "secret-id="+string(id.Data["secret-id"])), kv)
	s.awaitShared(kv)
	s.Stop()
	s.Start()
	db.AssertAccepts(second)
	s.assertLeases(path, 2)
}

func TestLeaseOfTwoVaultSecretsEndsWithTheLast(t *testing.T) {
	s := newStory(t)
	db, path := s.vault.MountDatabase(), s.vault.Role("app", "1h", "2h")
	all := []*v1alpha1.VaultSecret{s.vaultSecret("first", path)}
	s.Create(all[0])
	shared := s.awaitShared(all[0])

	// Give three more VaultSecrets the same lease record, as a caching proxy would by giving every reader the same answer.
	s.Stop()
	for _, name := range []string{"replaced", "deleted", "last"} {
		record, vs := recordOf(all[0]), s.vaultSecret(name, path)
		s.Get(record)
		record.ObjectMeta = recordOf(vs).ObjectMeta
		s.Create(harness.Annotated(record, v1alpha1.AnnotationVaultID+"="+garden+"/"+record.Name), vs)
		all = append(all, vs)
	}
	s.Start()
	for _, vs := range all {
		s.awaitShared(vs)
	}
	s.assertLeases(path, 1)

	s.refresh(all[1])
	s.AwaitObject(all[1], "to let go of the lease", func() bool { return all[1].Status.Conditions[0].Message == `Secret "replaced" is up to date` })
	db.AssertAccepts(shared)
	s.endLease(all[2])
	db.AssertAccepts(shared)

	s.Delete(all[0], all[3])
	s.AwaitTrue("the credential to be refused", func() bool { return db.LogIn(shared) != nil })
}

func TestLeaseLivesWhileARetainedCopyHasIt(t *testing.T) {
	s := newStory(t)
	db, path := s.vault.MountDatabase(), s.vault.Role("app", "1h", "2h")
	vs := s.vaultSecret("db", path)
	vs.Spec.Template.Annotations = map[string]string{v1alpha1.AnnotationDeletionPolicy: "Retain", v1alpha1.AnnotationRename: "login"}
	leaver := harness.Tenant("leaver")
	s.Create(leaver, vs)
	retained, copied := harness.Secret("tenant-leaver", "login"), harness.Secret("tenant-acme", "login")
	s.AwaitPresent(retained, copied)
	s.Edit(leaver, func() { leaver.Spec.Roles = []string{"other"} })
	s.AwaitObject(retained, "to be retained", func() bool { return retained.Annotations[v1alpha1.AnnotationRetainedFrom] != "" })

	s.refresh(vs)
	second := s.awaitNewCredential(harness.In("tenant-acme", retained.DeepCopy()))
	s.awaitReason(vs, v1alpha1.ReasonSynced, "previous lease stays valid", "tenant-leaver/login")

	t.Log("The retained copy keeps its own lease alive, and no other.")
	s.refresh(vs)
	third := s.awaitNewCredential(second)
	s.AwaitTrue("the second credential to be refused", func() bool { return db.LogIn(second) != nil })
	db.AssertAccepts(retained)

	s.Stop()
	s.Delete(vs, retained)
	s.Start()
	s.awaitLeases(path, 1)
	s.AwaitEvent("db", "LeaseKept")
	db.AssertAccepts(third)
	s.Delete(copied)
	s.Allowing(harness.LongestTimer).AwaitGone(recordOf(vs))
	s.awaitLeases(path, 0)
}

func TestLeaseOutlivesItsVaultSecretWhileTheSourceOrACopyHasIt(t *testing.T) {
	s := newStory(t)
	s.Restart("--prune-delay=1h")
	db := s.vault.MountDatabase()
	vs := s.vaultSecret("db", s.vault.Role("app", "1h", "2h"))
	s.Create(vs)
	copied := s.awaitShared(vs)
	s.Delete(vs)
	s.AwaitGone(harness.Secret(garden, "db"))
	s.AwaitQuiet()
	db.AssertAccepts(copied)
	again := s.vaultSecret("db", vs.Spec.Path)
	s.Create(again)
	s.awaitShared(again)
	s.AssertUnchanged(copied)

	released := harness.Annotated(s.vaultSecret("released", s.vault.Role("short", "9s", "1h")), v1alpha1.AnnotationDeletionPolicy+"=Retain")
	released.Spec.Template.Labels = nil
	s.Create(released)
	s.awaitReason(released, v1alpha1.ReasonSynced)
	unserved := s.Proxy.Fail(harness.Match{Verb: "get", Resource: "vaultsecrets"}, http.StatusNotFound)
	s.awaitCounterGrows(1, "renewals_total", "kind=lease")
	s.Delete(released)
	unserved.Lift()
	s.awaitCounterGrows(2, "renewals_total", "kind=lease")
	s.Delete(s.secretOf(released))
	s.AwaitGone(recordOf(released))
	s.awaitLeases(released.Spec.Path, 0)
}
