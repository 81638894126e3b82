package vault_test

import (
	"fmt"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestThousandRefreshesShareOneLogin(t *testing.T) {
	s := newStory(t)
	s.Allow(harness.BulkWork)
	s.vault.Put("app", fields{"password": harness.Value()})
	auth := s.appRole(fields{"token_ttl": "9s", "token_max_ttl": "12s"})
	var objects []*v1alpha1.VaultSecret
	for i := range 60 {
		vs := s.vaultSecret(fmt.Sprint("app-", i), "secret/app")
		vs.Spec.Auth = auth
		s.Create(vs)
		objects = append(objects, vs)
	}
	for _, vs := range objects {
		s.awaitShared(vs)
		s.AwaitDelivery(garden, "secret."+vs.Name, v1alpha1.ReasonDelivered)
	}

	awaitWithOneToken := func(what string, done func() bool) {
		s.AwaitTrue(what, func() bool {
			if live := s.vault.Logins(); len(live) > 1 {
				t.Fatalf("%d tokens are live", len(live))
			}
			return done()
		})
	}
	s.AssertNoWritesDuring(func() {
		reads := s.metric("reads_total")
		// Each hundred has a wait of its own, so that a busy machine may be slow, but the reads may not stop.
		for more := 100; more <= 1000; more += 100 {
			awaitWithOneToken(fmt.Sprint(more, " reads"), func() bool { return s.metric("reads_total") >= reads+more })
		}
		awaitWithOneToken("the token's end", func() bool { return s.metric("logins_total") >= 2 })
	})
	if s.metric("renewals_total", "kind=token") == 0 {
		t.Error("the token was never renewed")
	}
	s.assertMetric(0, "failures_total")
}

func TestLoginIsMadeAgainOnlyWhenItIsGone(t *testing.T) {
	s := newStory(t)
	s.vault.Put("app", fields{"password": harness.Value()})
	vs, denied := s.vaultSecret("app", "secret/app"), s.vaultSecret("denied", "narrow/other")
	vs.Spec.Auth = s.appRole(fields{"token_ttl": "1h"})
	denied.Spec.Auth = vs.Spec.Auth
	s.Create(vs, denied)
	s.awaitShared(vs)
	s.awaitCounterGrows(2, "failures_total", "reason=Forbidden")
	s.assertMetric(1, "logins_total")
	s.Delete(denied)

	s.AssertNoWritesDuring(func() {
		s.Must(s.vault.Root.Auth().Token().RevokeAccessor(s.vault.Logins()[0]))
		s.awaitCounterGrows(2, "reads_total")
	})
	s.assertMetric(2, "logins_total")

	s.Stop()
	if live := s.vault.Logins(); len(live) > 0 {
		t.Errorf("%d tokens outlive the controller", len(live))
	}
	secretID := harness.Secret(garden, "approle")
	s.Get(secretID)
	right := secretID.Data["secret-id"]
	s.Edit(secretID, func() { secretID.Data["secret-id"] = []byte(harness.Value()) })
	s.Start()
	s.awaitReason(vs, v1alpha1.ReasonVaultLoginFailed, "auth/approle")
	s.Edit(secretID, func() { secretID.Data["secret-id"] = right })
	s.awaitReason(vs, v1alpha1.ReasonSynced)

	s.Delete(vs)
	s.AwaitTrue("the unused login to be given back", func() bool { return len(s.vault.Logins()) == 0 })
}

func TestUsersTokenIsRenewedAndNeverRevoked(t *testing.T) {
	s := newStory(t)
	s.vault.Put("app", fields{"password": harness.Value()})
	token := s.vault.Token("9s")
	bare := s.vault.Write("auth/token/create", fields{"policies": []string{"allotment"}, "no_default_policy": true}).Auth.ClientToken
	s.Create(harness.Secret(garden, "tokens", "short="+token, "bare="+bare))
	short, blind := s.vaultSecret("short", "secret/app"), s.vaultSecret("blind", "secret/app")
	short.Spec.Auth.TokenSecretRef = &v1alpha1.VaultKeyRef{Name: "tokens", Key: "short"}
	blind.Spec.Auth.TokenSecretRef = &v1alpha1.VaultKeyRef{Name: "tokens", Key: "bare"}
	s.Create(short, blind)
	s.awaitShared(short)
	s.awaitShared(blind)
	s.AwaitTrue("a renewal", func() bool { return s.metric("renewals_total", "kind=token") > 0 })

	s.Stop()
	for _, value := range []string{token, bare} {
		_, err := s.vault.Root.Auth().Token().Lookup(value)
		s.Must(err)
	}
}

func TestCustomCAAndVaultNamespace(t *testing.T) {
	s := newStory(t)
	s.vault.Put("app", fields{"password": harness.Value()})
	s.Create(harness.Secret(garden, "vault-ca", "ca.crt="+string(s.vault.CA)))
	secure := s.vaultSecret("secure", "secret/app")
	secure.Spec.Address, secure.Spec.CASecretRef = s.vault.HTTPSAddress, &v1alpha1.VaultKeyRef{Name: "vault-ca"}

	// Vault's free edition has no namespaces, so only what is sent can be checked.
	proxy, nested := s.startProxy(), s.vaultSecret("nested", "secret/app")
	nested.Spec.Address, nested.Spec.VaultNamespace = proxy.address, "/org/team/"
	nested.Spec.Auth = s.appRole(fields{})
	s.Create(secure, nested)
	s.awaitShared(secure)
	s.awaitShared(nested)
	for _, path := range []string{"/v1/auth/approle/login", "/v1/sys/internal/ui/mounts/secret/app", "/v1/secret/data/app"} {
		if got, _ := proxy.namespaces.Load(path); got != "org/team" {
			t.Errorf("%s was sent with the namespace %v", path, got)
		}
	}
}

func TestKubernetesAuth(t *testing.T) {
	s := newStory(t)
	s.vault.Put("app", fields{"password": harness.Value()})
	account := harness.ServiceAccount
	s.Create(
		account(garden, "reader"), account(garden, "stranger"), account(garden, "allotment"), account("default", "reviewer"),
		harness.ClusterRoleBinding("system:serviceaccount:default:reviewer", "system:auth-delegator"),
		harness.ClusterRoleBinding("system:serviceaccount:garden:allotment", "cluster-admin"),
	)
	reviewer, err := s.Plane.ServiceAccount(t.Context(), "default", "reviewer")
	s.Must(err)
	s.vault.Write("sys/auth/kubernetes", fields{"type": "kubernetes"})
	s.vault.Write("auth/kubernetes/config", fields{
		"kubernetes_host": reviewer.Host, "kubernetes_ca_cert": string(reviewer.CAData),
		"token_reviewer_jwt": reviewer.BearerToken, "disable_local_ca_jwt": true,
	})
	s.vault.Write("auth/kubernetes/role/allotment", fields{
		"bound_service_account_names": "reader,allotment", "bound_service_account_namespaces": garden,
		"audience": "vault", "token_policies": "allotment",
	})

	// From here on, the controller acts as a ServiceAccount in the garden, which a VaultSecret could therefore name.
	s.Stop()
	s.Proxy = harness.NewProxy(t, s.AsServiceAccount(garden, "allotment").Config)
	s.Start()
	as := func(name string) *v1alpha1.VaultSecret {
		vs := s.vaultSecret(name, "secret/app")
		vs.Spec.Auth = v1alpha1.VaultAuth{Kubernetes: &v1alpha1.VaultKubernetesAuth{Role: "allotment", ServiceAccountName: name}}
		s.Create(vs)
		return vs
	}
	s.awaitShared(as("reader"))
	stranger := as("stranger")
	s.awaitReason(stranger, v1alpha1.ReasonVaultLoginFailed, "service account name not authorized")
	reviewing := as("reviewer")
	s.awaitReason(reviewing, v1alpha1.ReasonVaultInvalidReference, `no ServiceAccount "reviewer" in namespace "garden"`)
	s.Delete(stranger, reviewing)
	s.awaitReason(as("allotment"), v1alpha1.ReasonVaultInvalidReference, "the controller's own")
	s.AssertNoRequests(harness.Match{Resource: "serviceaccounts/token", Name: "allotment"})
	if minted := s.Proxy.Requests(harness.Match{Resource: "serviceaccounts/token", Name: "reader"}); len(minted) != 1 {
		t.Errorf("want one token for reader, got:\n%s", minted)
	}

	legacy := harness.Annotated(harness.Secret(garden, "legacy", "token="+harness.Value()), corev1.ServiceAccountNameKey+"=allotment")
	legacy.Type = corev1.SecretTypeServiceAccountToken
	byReference := s.vaultSecret("by-reference", "secret/app")
	byReference.Spec.Auth.TokenSecretRef.Name = "legacy"
	s.Create(legacy, byReference)
	s.awaitReason(byReference, v1alpha1.ReasonVaultInvalidReference, "never sent")
}
