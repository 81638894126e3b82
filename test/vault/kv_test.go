package vault_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
	"github.com/allotment-dev/allotment/test/harness/vaults"
)

func TestKVReachesTenantsAndFollowsVault(t *testing.T) {
	s := newStory(t)
	values := fields{
		"base64": "c2VjcmV0", "text": " two\r\nlines é <&>\n", "empty": "", "number": 1234567890123456,
		"flag": true, "map": fields{"b": []int{1, 2}, "a": "<x>"}, "data": "not an envelope",
	}
	want := []string{
		"base64=c2VjcmV0", "text= two\r\nlines é <&>\n", "empty=", "number=1234567890123456",
		"flag=true", `map={"a":"<x>","b":[1,2]}`, "data=not an envelope",
	}
	s.vault.Put("team/app", values)
	s.vault.Write("kv1/team/app", values)
	s.Create(harness.Secret(garden, "echoed", "token=\ufeff"+s.vault.Token("1h")+"\r\n"))

	v1, v2 := s.vaultSecret("v1", "kv1/team/app"), s.vaultSecret("v2", "secret/team/app")
	slash, typed := s.vaultSecret("slash", " /secret//team/app/\n"), s.vaultSecret("typed", "secret/data/team/app")
	typed.Spec.Address += "/v1/ "
	typed.Spec.Auth.TokenSecretRef.Name = "echoed"
	s.Create(v1, v2, slash, typed)
	for _, vs := range []*v1alpha1.VaultSecret{v1, v2, slash, typed} {
		copied := s.AwaitData("tenant-acme", vs.Name, want...)
		if marks := fmt.Sprint(copied.Labels, copied.Annotations); strings.Contains(marks, v1alpha1.VaultPrefix) {
			t.Errorf("the copy has the VaultSecret's marks: %s", marks)
		}
		s.awaitReason(vs, v1alpha1.ReasonSynced)
	}
	if got := fmt.Sprint(v1.Status.Engine, " ", v2.Status.Engine, " ", v2.Status.Version, v2.Status.LeaseExpiresAt); got != "kv-v1 kv-v2 1 <nil>" {
		t.Errorf("engines, version and expiry are %s", got)
	}

	s.AssertNoWritesDuring(func() {
		s.Restart()
		s.awaitCounterGrows(8, "reads_total")
	})

	// A new version with the old values shows in status only.
	source := s.secretOf(v2)
	s.vault.Put("team/app", values)
	s.AwaitObject(v2, "version 2", func() bool { return v2.Status.Version == 2 })
	s.AssertUnchanged(source)

	rotated := harness.Value()
	s.vault.Put("team/app", fields{"text": rotated})
	s.AwaitData("tenant-acme", "v2", "text="+rotated)

	s.Delete(v2)
	s.AwaitGone(v2, source)
}

func TestSecretFollowsItsTemplateAndIsRepaired(t *testing.T) {
	s := newStory(t)
	s.vault.Put("app", fields{"username": "one"})
	vs := s.vaultSecret("app", "secret/app")
	vs.Spec.RefreshInterval = harness.Duration(time.Hour)
	vs.Spec.Template.Labels["stale"] = "yes"
	s.Create(vs)
	s.awaitShared(vs)

	s.vault.Put("app", fields{"username": "two"})
	s.refresh(vs)
	secret := s.AwaitData(garden, "app", "username=two")

	s.Edit(secret, func() {
		secret.Data["username"], secret.Labels["theirs"], secret.Immutable = []byte("edited"), "yes", new(true)
		delete(secret.Labels, v1alpha1.LabelVaultManaged)
	})
	s.AwaitData(garden, "app", "username=two")

	s.Edit(vs, func() {
		delete(vs.Spec.Template.Labels, "stale")
		vs.Spec.Template.Type = corev1.SecretTypeBasicAuth
	})
	s.AwaitObject(secret, "the new type", func() bool { return secret.Type == corev1.SecretTypeBasicAuth })
	if want := map[string]string{v1alpha1.LabelRole: "app", v1alpha1.LabelVaultManaged: "true", "theirs": "yes"}; !maps.Equal(secret.Labels, want) {
		t.Errorf("labels are %v, want %v", secret.Labels, want)
	}

	s.Edit(vs, func() { vs.Spec.Template.Type = corev1.SecretTypeTLS })
	s.awaitReason(vs, v1alpha1.ReasonVaultKubernetesError, "tls.crt")
	s.AssertUnchanged(secret)
	s.Edit(vs, func() { vs.Spec.Template.Type = corev1.SecretTypeBasicAuth })

	s.Delete(secret)
	s.AwaitData(garden, "app", "username=two")

	// A restore from backup leaves the Secret with its marks, but with no owner.
	s.awaitReason(vs, v1alpha1.ReasonSynced)
	s.Stop()
	s.Edit(secret, func() { secret.OwnerReferences = nil })
	s.Must(s.Client.Delete(t.Context(), vs, client.PropagationPolicy(metav1.DeletePropagationBackground)))
	s.Start()
	restored, uid := s.vaultSecret("app", "secret/app"), secret.UID
	restored.Spec = vs.Spec
	s.Create(restored)
	s.AwaitObject(secret, "its new owner", func() bool { return metav1.IsControlledBy(secret, restored) })
	if secret.UID != uid {
		t.Error("the restored Secret was replaced")
	}
}

func TestLastGoodSecretStays(t *testing.T) {
	s := newStory(t)
	good := fields{"password": harness.Value()}
	remove := func(path string) {
		_, err := s.vault.Root.Logical().Delete(path)
		s.Must(err)
	}
	faults := []struct {
		name, reason, message string
		cause                 func()
	}{
		{"deleted", v1alpha1.ReasonVaultVersionDeleted, "version 1", func() { remove("secret/data/deleted") }},
		{"destroyed", v1alpha1.ReasonVaultVersionDeleted, "version 1", func() { s.vault.Write("secret/destroy/destroyed", fields{"versions": []int{1}}) }},
		{"missing", v1alpha1.ReasonVaultNotFound, "secret/data/missing", func() { remove("secret/metadata/missing") }},
		{"empty", v1alpha1.ReasonVaultEmpty, "no keys", func() { s.vault.Put("empty", fields{}) }},
		{"large", v1alpha1.ReasonVaultTooLarge, "1 MiB", func() {
			s.vault.Put("large", fields{"a": strings.Repeat("x", 1<<19), "b": strings.Repeat("x", 1<<19+1)})
		}},
		{"key", v1alpha1.ReasonVaultInvalidKey, `"db/pass word"`, func() { s.vault.Put("key", fields{"db/pass word": harness.Value(), "fine": "x"}) }},
		{"denied", v1alpha1.ReasonVaultForbidden, "403", func() {
			s.vault.Write("sys/policy/allotment", fields{"policy": vaults.Policy + "\n" + `path "secret/data/denied" { capabilities = ["deny"] }`})
		}},
	}
	var objects []*v1alpha1.VaultSecret
	var kept []client.Object
	for _, fault := range faults {
		s.vault.Put(fault.name, good)
		vs := s.vaultSecret(fault.name, "secret/"+fault.name)
		s.Create(vs)
		objects, kept = append(objects, vs), append(kept, s.awaitShared(vs), s.secretOf(vs))
	}
	for _, fault := range faults {
		fault.cause()
	}
	for i, fault := range faults {
		s.awaitReason(objects[i], fault.reason, fault.message)
		s.AwaitEvent(fault.name, fault.reason)
	}
	// These faults last long enough for the retries to back off all the way.
	s.Allow(harness.LongestTimer)
	s.AssertNoWritesDuring(func() { s.awaitCounterGrows(1, "failures_total", "reason=Forbidden") })
	s.AssertUnchanged(kept...)

	s.vault.Write("sys/policy/allotment", fields{"policy": vaults.Policy})
	for i, fault := range faults {
		s.vault.Put(fault.name, good)
		s.awaitReason(objects[i], v1alpha1.ReasonSynced)
	}
	s.AssertUnchanged(kept...)
}

func TestSealedVaultStillLetsTheAudienceNarrow(t *testing.T) {
	s := newStory(t)
	s.vault.Put("app", fields{"password": "good"})
	vs := s.vaultSecret("app", "secret/app")
	s.Create(vs)
	copied, source := s.awaitShared(vs), s.secretOf(vs)

	s.vault.Seal()
	s.awaitReason(vs, v1alpha1.ReasonVaultSealed, "is sealed")
	s.AssertUnchanged(copied, source)

	s.Edit(vs, func() { vs.Spec.Template.Annotations = map[string]string{v1alpha1.AnnotationTenants: "tier=gold"} })
	s.AwaitGone(copied)
	s.AwaitData(garden, "app", "password=good")

	s.vault.Unseal()
	s.awaitReason(vs, v1alpha1.ReasonSynced)
}

func TestMountUpgradedFromV1ToV2(t *testing.T) {
	s := newStory(t)
	s.vault.Write("sys/mounts/narrow", fields{"type": "kv"})
	s.vault.Write("narrow/app", fields{"password": harness.Value()})
	vs := s.vaultSecret("app", "narrow/app")
	s.Create(vs)
	copied := s.awaitShared(vs)

	// The policy allows narrow/app, which the upgrade moves to narrow/data/app.
	s.vault.Write("sys/mounts/narrow/tune", fields{"options": fields{"version": "2"}})
	s.awaitReason(vs, v1alpha1.ReasonVaultForbidden, `"narrow/data/app" on a kv-v2 mount`)

	s.vault.Write("sys/policy/allotment", fields{"policy": `path "narrow/data/app" { capabilities = ["read"] }`})
	s.awaitReason(vs, v1alpha1.ReasonSynced)
	if vs.Status.Engine != "kv-v2" {
		t.Errorf("the engine is %q", vs.Status.Engine)
	}
	s.AssertUnchanged(copied)
}

func TestSlowVaultDelaysNothingElse(t *testing.T) {
	s := newStory(t)
	s.vault.Put("app", fields{"password": harness.Value()})
	slow := s.startProxy()
	impatient := s.vaultSecret("impatient", "secret/app")
	impatient.Spec.Address, impatient.Spec.Timeout = slow.address, harness.Duration(time.Second)
	s.Create(impatient)
	copied, source := s.awaitShared(impatient), s.secretOf(impatient)
	slow.hang.Store(true)
	s.awaitReason(impatient, v1alpha1.ReasonVaultTimeout, slow.address)
	s.AssertUnchanged(copied, source)
	s.Delete(impatient)
	s.AwaitGone(impatient, source)

	// The timeout of these VaultSecrets is longer than any wait in the test.
	for i := range 40 {
		vs := s.vaultSecret(fmt.Sprint("patient-", i), "secret/app")
		vs.Spec.Address, vs.Spec.Timeout = slow.address, harness.Duration(2*time.Minute)
		s.Create(vs)
	}
	s.AwaitTrue("a request to hang", func() bool { return slow.hanging.Load() > 0 })
	healthy := s.vaultSecret("healthy", "secret/app")
	s.Create(healthy)
	s.awaitShared(healthy)
}

func TestValueThatDiffersAtEveryReadDoesNotLoop(t *testing.T) {
	s := newStory(t)
	s.vault.Write("sys/policies/password/any", fields{"policy": "length = 20\n" + `rule "charset" { charset = "abcdef" }`})
	s.vault.Write("sys/policy/allotment", fields{"policy": `path "sys/policies/password/any/generate" { capabilities = ["read"] }`})
	vs := s.vaultSecret("random", "sys/policies/password/any/generate")
	vs.Spec.RefreshInterval = harness.Duration(time.Hour)
	s.Create(vs)
	s.awaitShared(vs)
	s.AwaitQuiet()
	s.assertMetric(1, "reads_total")
}
