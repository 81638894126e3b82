package vault_test

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

const renewSelf, lookupSelf, renewLease = "auth/token/renew-self", "auth/token/lookup-self", "sys/leases/renew"

// withToken makes a token by writing to path, and returns a VaultSecret that uses it. The VaultSecret is refreshed once an hour, so
// only the token's own lifetime causes a reconcile.
func (s *story) withToken(name, path string, settings fields) (*v1alpha1.VaultSecret, string) {
	s.T.Helper()
	if settings["policies"] == nil {
		settings["policies"] = []string{"allotment"}
	}
	token := s.vault.Write(path, settings).Auth.ClientToken
	s.Create(harness.Secret(garden, name+"-token", "token="+token))
	vs := s.vaultSecret(name, "secret/app")
	vs.Spec.Auth.TokenSecretRef.Name, vs.Spec.RefreshInterval = name+"-token", harness.Duration(time.Hour)
	return vs, token
}

// awaitTokenExtended waits until a token expires more than life after it was issued. It ends the test if the token expires first.
func (s *story) awaitTokenExtended(name, token string, life time.Duration) {
	s.T.Helper()
	s.AwaitTrue(fmt.Sprintf("the token of %s to be extended past %s", name, life), func() bool {
		reply, err := s.vault.Root.Auth().Token().Lookup(token)
		if err != nil {
			s.T.Fatalf("the token of %s has died: %v", name, err)
		}
		at := func(field string) time.Time {
			moment, err := time.Parse(time.RFC3339Nano, reply.Data[field].(string))
			s.Must(err)
			return moment
		}
		return at("expire_time").Sub(at("issue_time")) > life
	})
}

func TestTokenIsRenewedDespiteLostRequestsAndShortenedLifetimes(t *testing.T) {
	s := newStory(t)
	s.vault.Put("app", fields{"password": harness.Value()})
	tokens := map[string]string{}
	for name, path := range map[string]string{"renewal": renewSelf, "lookup": lookupSelf} {
		proxy := s.startProxy()
		proxy.lose(path, 1)
		vs, token := s.withToken(name, "auth/token/create-orphan", fields{"ttl": "15s"})
		vs.Spec.Address, tokens[name] = proxy.address, token
		s.Create(vs)
	}

	s.vault.Write("auth/token/roles/periodic", fields{"token_period": "12s"})
	lowered, token := s.withToken("lowered", "auth/token/create/periodic", fields{})
	s.vault.Write("auth/token/roles/periodic", fields{"token_period": "9s"})
	s.Create(lowered)

	// This token is due for renewal from the moment that it is handed over.
	late, lateToken := s.withToken("late", "auth/token/create-orphan", fields{"ttl": "1h"})
	s.vault.Write("auth/token/renew", fields{"token": lateToken, "increment": "5m"})
	s.Create(late)

	for name, token := range tokens {
		s.awaitTokenExtended(name, token, 20*time.Second)
	}
	// The first renewal makes it 17 s, and the second 23 s.
	s.awaitTokenExtended("lowered", token, 21*time.Second)
	s.awaitTokenExtended("late", lateToken, 30*time.Minute)
	s.awaitReason(lowered, v1alpha1.ReasonSynced)
}

func TestTokenThatCannotBeExtendedIsReportedBeforeItExpires(t *testing.T) {
	s := newStory(t)
	s.vault.Put("app", fields{"password": "one"})
	capped, _ := s.withToken("capped", "auth/token/create-orphan", fields{"ttl": "12s", "explicit_max_ttl": "12s"})
	s.Create(capped)

	s.vault.Write("sys/policy/stop", fields{"policy": `path "` + renewSelf + `" { capabilities = ["deny"] }`})
	denied, token := s.withToken("denied", "auth/token/create-orphan", fields{"ttl": "1h", "policies": []string{"allotment", "stop"}})
	s.vault.Write("auth/token/renew", fields{"token": token, "increment": "5m"})
	s.Create(denied)
	s.awaitReason(denied, v1alpha1.ReasonVaultTokenExpiring, "expires at", "refused to renew the token (403)")
	s.assertMetric(1, "token_expiring", "vaultsecret=denied")
	s.vault.Put("app", fields{"password": "two"})
	s.refresh(denied)
	s.AwaitData("tenant-acme", "denied", "password=two")
	s.vault.Write("sys/policy/stop", fields{"policy": `path "unused" { capabilities = ["deny"] }`})
	s.awaitReason(denied, v1alpha1.ReasonSynced)
	s.assertMetric(0, "token_expiring", "vaultsecret=denied")
	s.awaitTokenExtended("denied", token, 30*time.Minute)

	harness.AssertContains(t, s.AwaitEvent("capped", v1alpha1.ReasonVaultTokenExpiring).Message, "will not extend it")
	s.awaitReason(capped, v1alpha1.ReasonVaultForbidden, "has expired")
	secret := harness.Secret(garden, "capped-token")
	s.Edit(secret, func() { secret.Data["token"] = []byte(s.vault.Token("1h")) })
	s.awaitReason(capped, v1alpha1.ReasonSynced)
}

func TestLeaseOutlivesOneLostRenewalAndIsReplacedAfterMany(t *testing.T) {
	s := newStory(t)
	db := s.vault.MountDatabase()
	start := func(name string, lost int32) *v1alpha1.VaultSecret {
		proxy, vs := s.startProxy(), s.vaultSecret(name, s.vault.Role(name, "27s", "1h"))
		proxy.lose(renewLease, lost)
		vs.Spec.Address = proxy.address
		s.Create(vs)
		return vs
	}
	once, always := start("once", 1), start("always", math.MaxInt32)
	kept, replaced := s.awaitShared(once), s.awaitShared(always)

	// The waits below have to outlast the leases. The controller revokes only a lease that is still valid, so a revocation shows
	// that it was replaced in time.
	s.Allow(27 * time.Second)
	db.AssertAccepts(s.awaitNewCredential(replaced))
	s.AwaitTrue("a renewal and a revocation", func() bool {
		return s.metric("renewals_total", "kind=lease") > 0 && s.metric("revocations_total") > 0
	})
	s.AssertUnchanged(kept)
	s.endLease(once)
	s.endLease(always)
}
