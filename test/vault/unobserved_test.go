package vault_test

import (
	"testing"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestUnobservedVaultSecretsShowInTheGaugeAndHoldNoTenant(t *testing.T) {
	const resource = "resource=vaultsecrets.allotment.dev"
	s := newStory(t)
	s.vault.Put("app", fields{"password": harness.Value()})
	s.Stop()
	lift := s.Proxy.Blind("vaultsecrets")
	s.Start()
	vs := s.vaultSecret("app", "secret/app")
	s.Create(vs, harness.Tenant("globex"))
	s.AwaitUnobservedGrows(s.Controller, resource)
	s.AwaitReady("acme", "globex")

	lift()
	s.awaitShared(vs)
	s.AwaitTrue("the gauge to be 0", func() bool { return s.Controller.Unobserved(resource) == 0 })
}

func TestVaultNeedsNeitherTenantsNorSecretsOutsideTheGarden(t *testing.T) {
	s := newStory(t)
	s.vault.Put("app", fields{"password": harness.Value()})
	s.Stop()
	lift := s.Proxy.Blind("tenants")
	s.Controller = s.Through(s.Proxy.Config).Launch()
	vs := s.vaultSecret("app", "secret/app")
	s.Create(vs)
	s.awaitReason(vs, v1alpha1.ReasonSynced)
	if writers := s.secretOf(vs).ManagedFields; len(writers) != 1 || writers[0].Manager != "allotment-vault" {
		t.Errorf("the Secret's field managers are %v", writers)
	}
	lift()
	s.awaitShared(vs)

	for _, r := range s.Proxy.Requests(harness.Match{Resource: "secrets"}) {
		if r.Query.Get("labelSelector") == v1alpha1.LabelVaultManaged && r.Namespace != garden {
			t.Errorf("asked for managed Secrets outside the garden: %s", r)
		}
	}
}
