package vault_test

import (
	"fmt"
	"testing"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestWrongSecretIDLocksNobodyOutAndALockoutIsNamed(t *testing.T) {
	s := newStory(t)
	s.vault.Put("app", fields{"password": harness.Value()})
	const login = "auth/approle/login"
	right, proxy, wrongID := s.appRole(fields{"token_ttl": "1h"}), s.startProxy(), harness.Value()
	logIn := func(secretID string) error {
		_, err := s.vault.Root.Logical().Write(login, fields{"role_id": "allotment", "secret_id": secretID})
		return err
	}
	assertSent := func(want int32) {
		t.Helper()
		s.awaitCounterGrows(12, "failures_total", "reason=LoginFailed")
		if got := proxy.route(login).sent.Load(); got != want {
			t.Fatalf("%d logins were sent, want %d", got, want)
		}
	}

	// Each VaultSecret reads the wrong ID from a Secret of its own, so they do not share a login.
	var objects []*v1alpha1.VaultSecret
	for i := range 6 {
		vs := s.vaultSecret(fmt.Sprint("app-", i), "secret/app")
		ref := v1alpha1.VaultKeyRef{Name: vs.Name + "-id"}
		vs.Spec.Address, vs.Spec.Auth = proxy.address, v1alpha1.VaultAuth{AppRole: &v1alpha1.VaultAppRole{RoleID: "allotment", SecretIDSecretRef: ref}}
		s.Create(harness.Secret(garden, ref.Name, "secret-id="+wrongID), vs)
		objects = append(objects, vs)
	}
	assertSent(1)
	for _, vs := range objects {
		s.awaitReason(vs, v1alpha1.ReasonVaultLoginFailed, "invalid role or secret id", "held back")
	}
	s.Annotate(objects[0], v1alpha1.AnnotationRefresh+"=1")
	s.AwaitTrue("the try that was asked for", func() bool { return proxy.route(login).sent.Load() > 1 })
	assertSent(2)
	s.Must(logIn(s.vault.Write("auth/approle/role/allotment/secret-id", nil).Data["secret_id"].(string)))

	// Once Vault accepts the ID, a refresh of one VaultSecret lets all of them log in.
	s.vault.Write("auth/approle/role/allotment/custom-secret-id", fields{"secret_id": wrongID})
	s.refresh(objects[0])
	for _, vs := range objects {
		s.awaitReason(vs, v1alpha1.ReasonSynced)
	}

	for range 5 {
		if logIn("another client's mistake") == nil {
			t.Fatal("Vault took a wrong secret ID")
		}
	}
	locked := s.vaultSecret("locked", "secret/app")
	locked.Spec.Auth = right
	s.Create(locked)
	s.awaitReason(locked, v1alpha1.ReasonVaultLoginFailed, "user lockout", "sys/locked-users")
	mounts, err := s.vault.Root.Sys().ListAuth()
	s.Must(err)
	s.vault.Write("sys/locked-users/"+mounts["approle/"].Accessor+"/unlock/allotment", nil)
	s.awaitShared(locked)
}
