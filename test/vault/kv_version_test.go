package vault_test

import (
	"testing"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestVersionNeverGoesBack(t *testing.T) {
	s := newStory(t)
	standby := s.startProxy()
	s.vault.Put("app", fields{"password": "leaked"})
	vs := s.vaultSecret("app", "secret/app")
	vs.Spec.Address = standby.address
	s.Create(vs)
	s.awaitShared(vs)
	s.vault.Put("app", fields{"password": "two"})
	copied := s.AwaitData("tenant-acme", "app", "password=two")

	s.Stop()
	standby.staleAt.Store(1)
	s.Start()
	s.awaitReason(vs, v1alpha1.ReasonVaultStaleAnswer, "version 1", "vault kv rollback")
	s.AssertUnchanged(copied)

	t.Log("An answer that is merely late looks like any other, so wait is told what to expect.")
	standby.staleAt.Store(2)
	s.vault.Put("app", fields{"password": "three"})
	s.awaitReason(vs, v1alpha1.ReasonSynced)
	s.Allotment("wait", "vaultsecret/app", "--vault-version=3", "--timeout=2s").Fails("timed out")
	s.Allotment("wait", "secret/app", "--vault-version=3").Fails("vaultsecret/app")
	standby.staleAt.Store(0)
	harness.AssertContains(t, s.Allotment("wait", "vaultsecret/app", "--vault-version=3").OK(), "has version 3")

	t.Log("A path that is deleted for good and written again counts from 1, and is newer all the same.")
	_, err := s.vault.Root.Logical().Delete("secret/metadata/app")
	s.Must(err)
	s.vault.Put("app", fields{"password": "anew"})
	s.AwaitData("tenant-acme", "app", "password=anew")
}
