package vault_test

import (
	"strings"
	"testing"
	"time"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestWaitReadsVaultFirstOrSaysThatItDidNot(t *testing.T) {
	s := newStory(t)
	s.vault.MountDatabase()
	s.vault.Put("app", fields{"password": "one"})
	vs, leased, missing := s.vaultSecret("app", "secret/app"), s.vaultSecret("db", s.vault.Role("app", "1h", "2h")), s.vaultSecret("missing", "secret/missing")
	vs.Spec.RefreshInterval = harness.Duration(time.Hour)
	s.Create(vs, leased, missing)
	copied := s.awaitShared(vs)
	assertCopyHas := func(want string) {
		t.Helper()
		s.Get(copied)
		if string(copied.Data["password"]) != want {
			t.Errorf("the copy has %q, want %q", copied.Data["password"], want)
		}
	}

	s.vault.Put("app", fields{"password": "two"})
	plain := s.Allotment("wait", "secret/app")
	harness.AssertContains(t, plain.OK()+plain.Stderr, "is delivered", "Vault was not read", "allotment wait vaultsecret/app")
	harness.AssertContains(t, s.Allotment("wait", "secret/app", "-o", "json").OK(), `"unchecked": "Vault was not read`)
	assertCopyHas("one")

	fresh := s.Allotment("wait", "vaultsecret/app")
	harness.AssertContains(t, fresh.OK(), "Vault was read, and has version 2", "is delivered")
	assertCopyHas("two")
	if strings.Contains(fresh.Stderr, "Vault was not read") {
		t.Errorf("a read is denied: %s", fresh.Stderr)
	}

	// Waiting must not rotate a credential.
	dynamic := s.Allotment("wait", "vaultsecret/db")
	harness.AssertContains(t, dynamic.OK()+dynamic.Stderr, "is delivered", "leased credential")
	s.Get(leased)
	if leased.Annotations[v1alpha1.AnnotationRefresh] != "" {
		t.Error("a new credential was asked for")
	}

	s.Allotment("wait", "vaultsecret/missing").Fails("NotFound", "secret/data/missing")
	s.vault.Put("missing", fields{"password": "found"})
	s.Allotment("wait", "vaultsecret/missing").OK()
	s.Allotment("wait", "vaultsecret/ap").Fails(`no VaultSecret "ap"`, `"app"`)
	s.Allotment("wait", "vaultsecret/app", "--timeout", "0").Fails("no time to read Vault")
	s.As("stranger").Allotment("wait", "vaultsecret/app").Fails("forbidden", "--changed-from")

	// With the controller stopped, all that the cluster shows is about the old value.
	s.Stop()
	s.vault.Put("app", fields{"password": "three"})
	s.Allotment("wait", "vaultsecret/app", "--timeout", "1s").Fails("has not read Vault yet")
}
